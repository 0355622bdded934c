"""The reader's own solver: run it safely."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..inputs import Array

Solver = Callable[[Array, Array], Any]


def outcome(solver: Solver, X: Array, y: Array) -> dict[str, Any]:
    """The solver's θ, or a message in its place. Nothing that it does may stop the lab."""
    try:
        with np.errstate(all="ignore"):
            result = solver(X, y)
    except KeyboardInterrupt:
        return {"message": "Your solver was interrupted. Does it loop for ever?"}
    except (Exception, SystemExit) as error:
        return {"message": f"Your solver raised {type(error).__name__}: {str(error)[:200]}"}
    if result is None or result is ...:
        return {"message": "Your solver returns nothing yet. It should return θ."}
    try:
        theta = np.array(result, dtype=float)
    except (TypeError, ValueError):
        return {"message": f"Your solver returned a {type(result).__name__}, not a vector θ."}
    if theta.shape != X.shape[1:]:
        wanted = f"θ has shape {X.shape[1:]}, one entry for each column of X"
        return {"message": f"Your solver returned shape {theta.shape}, but {wanted}."}
    if not np.isfinite(theta).all():
        return {"message": "Your solver's θ is not finite. Did it divide by zero?"}
    return {"theta": theta.tolist()}


def solved(solver: Solver, degree: int, points: Any) -> dict[str, Any]:
    """The outcome on a lab's points. With its problem, the browser can tell a stale answer."""
    x, y = np.array(points, dtype=float).reshape(-1, 2).T.copy()
    X = np.vander(x, degree + 1, increasing=True)
    return outcome(solver, X, y) | {"problem": [degree, points]}
