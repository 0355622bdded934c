"""Points to drag, and the best line through them."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import traitlets
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..inputs import Array
from .assets import script
from .base import among, whole
from .curves import Curve, best_curve, curve_of, huber_curve
from .points import PointsLab
from .stills import draw_fit_lab

PANELS = ("theta", "cost", "X", "y", "XtX", "Xty", "degree")
RESIDUAL_STYLES = ("sticks", "squares", "none")
MAX_DEGREE = 9

Solver = Callable[[Array, Array], Any]


class FitLab(PointsLab):
    """Drag, add and remove points, and watch least squares follow.

    x_label, y_label  Axis titles. A pandas Series brings its own.
    x_range, y_range  (low, high) to show, while the points stay inside it.
    panels            Any of "theta", "cost", "X", "y", "XtX", "Xty", and "degree" for a slider.
    residuals         "sticks", "squares" or "none".
    guess             True or (θ₀, θ₁): a line of your own. The best one hides until `revealed`.
    solver            Your function (X, y) -> θ, X with its ones column. Its line is drawn too.
    degree            Fit a polynomial of this degree, from 1 to 9.
    leverage          Size each point by its leverage.
    huber             Draw Huber's fit beside least squares.
    bands             Draw the 95% confidence and prediction bands.

    `.points` is a list of (x, y) pairs that can be read, assigned and observed; `.x`, `.y`,
    `.theta` and `.cost` follow it. The options from `residuals` on can be assigned as well.
    """

    _script = "fit_lab"
    _esm = script(_script)

    residuals = traitlets.Any("sticks").tag(sync=True)
    guess = traitlets.Any(None).tag(sync=True)
    revealed = traitlets.Bool(False).tag(sync=True)
    solver = traitlets.Any(None)
    degree = traitlets.Any(1).tag(sync=True)
    leverage = traitlets.Bool(False).tag(sync=True)
    huber = traitlets.Bool(False).tag(sync=True)
    bands = traitlets.Bool(False).tag(sync=True)
    _panels = traitlets.List[str]().tag(sync=True)
    _max_degree = traitlets.Int(MAX_DEGREE).tag(sync=True)
    _solved = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        x_label: str | None = None,
        y_label: str | None = None,
        x_range: ArrayLike | None = None,
        y_range: ArrayLike | None = None,
        panels: Iterable[str] = ("theta", "cost"),
        residuals: str = "sticks",
        guess: bool | ArrayLike = False,
        solver: Solver | None = None,
        degree: int = 1,
        leverage: bool = False,
        huber: bool = False,
        bands: bool = False,
    ):
        super().__init__(x, y, x_label, y_label)
        self._show(x_range, y_range)
        self._panels = among(panels, "A panel", PANELS)
        self._start_with(
            points=self.points, residuals=residuals, guess=guess, revealed=False, degree=degree
        )
        self.leverage, self.huber, self.bands = leverage, huber, bands
        self.solver = solver

    @property
    def huber_theta(self) -> Array:
        """Huber's fit, with its corner at 1.345 robust standard deviations of the residuals."""
        curve = huber_curve(self.x, self.y, self.degree)
        if curve.unsettled:
            cause = "most points lie almost exactly on one line, or are very few"
            warnings.warn(f"Huber's fit is only approximate: {cause}.", RuntimeWarning, 2)
        return curve.theta

    @traitlets.validate("residuals")
    def _check_residuals(self, proposal: Any) -> str:
        return among([proposal.value], "residuals", RESIDUAL_STYLES)[0]

    @traitlets.validate("guess")
    def _check_guess(self, proposal: Any) -> tuple[float, float] | None:
        return self._line_from(proposal.value, "guess")

    @traitlets.validate("degree")
    def _check_degree(self, proposal: Any) -> int:
        return whole(proposal.value, "degree", 1, MAX_DEGREE)

    @traitlets.validate("solver")
    def _check_solver(self, proposal: Any) -> Solver | None:
        if not (proposal.value is None or callable(proposal.value)):
            raise ValueError("solver must be a function (X, y). Pass its name, without brackets.")
        return proposal.value

    @traitlets.observe("points", "degree", "solver")
    def _run_solver(self, _change: Any) -> None:
        X = np.vander(self.x, self.degree + 1, increasing=True)
        self._solved = {} if self.solver is None else _outcome(self.solver, X, self.y)

    def _best(self) -> Curve:
        return best_curve(self.x, self.y, self.degree)

    def _summary(self) -> str:
        parts = [super()._summary()]
        if self.guess:
            parts.append(f"your line has {self._describe(curve_of(self.guess))}")
        if "theta" in self._solved:
            parts.append(f"your solver gives {self._describe(curve_of(self._solved['theta']))}")
        if "message" in self._solved:
            parts.append(self._solved["message"])
        return "; ".join(parts)

    def _draw(self, figure: Figure) -> None:
        draw_fit_lab(figure, self)


def _outcome(solver: Solver, X: Array, y: Array) -> dict[str, Any]:
    """The solver's θ, or a message in its place. Nothing that it does may stop the lab."""
    try:
        with np.errstate(all="ignore"):
            result = solver(X, y)
    except Exception as error:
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
