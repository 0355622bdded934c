"""Points to drag, and the best line through them."""

import warnings
from collections.abc import Iterable
from typing import Any

import traitlets
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..inputs import Array
from .assets import script
from .base import among, checks, whole
from .curves import WHY_UNSETTLED, Curve, best_curve, curve_of, huber_curve
from .follower import Follower
from .points import PointsLab
from .solver import Solver, solved
from .stills.fit import draw_fit_lab

PANELS = ("theta", "cost", "X", "y", "XtX", "Xty", "degree")
RESIDUAL_STYLES = ("sticks", "squares", "none")
MAX_DEGREE = 9


class FitLab(PointsLab):
    """Drag, add, remove or paste points, and watch least squares follow.

    x_label, y_label  Axis titles. A pandas Series brings its own.
    x_range, y_range  (low, high) to show, while the points stay inside it.
    panels            Any of "theta", "cost", "X", "y", "XtX", "Xty", and "degree" for a slider.
    residuals         "sticks", "squares" or "none".
    guess             True or (θ₀, θ₁): a line of your own. The best one hides until `revealed`.
    solver            Your function (X, y) -> θ, X with its ones column. Its line is drawn too,
                      and follows the function when its cell is edited and run again.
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
        self._follower = Follower(self._adopt)
        super().__init__(x, y, x_label, y_label)
        self._show(x_range, y_range)
        self._panels = among(panels, "A panel", PANELS)
        data = {"points": self.points, "_labels": self._labels}  # A paste replaces both.
        self._start_with(**data, residuals=residuals, guess=guess, revealed=False, degree=degree)
        self.leverage, self.huber, self.bands = leverage, huber, bands
        self.solver = solver

    @property
    def huber_theta(self) -> Array:
        """Huber's fit, with its corner at 1.345 robust standard deviations of the residuals."""
        curve = huber_curve(self.x, self.y, self.degree)
        if curve.unsettled:
            warnings.warn(f"Huber's fit is only approximate: {WHY_UNSETTLED}.", RuntimeWarning, 2)
        return curve.theta

    @checks("residuals")
    def _check_residuals(self, proposal: Any) -> str:
        return among([proposal.value], "residuals", RESIDUAL_STYLES)[0]

    @checks("guess")
    def _check_guess(self, proposal: Any) -> tuple[float, float] | None:
        return self._line_from(proposal.value, "guess")

    @checks("degree")
    def _check_degree(self, proposal: Any) -> int:
        return whole(proposal.value, "degree", 1, MAX_DEGREE)

    @checks("solver")
    def _check_solver(self, proposal: Any) -> Solver | None:
        if not (proposal.value is None or callable(proposal.value)):
            raise ValueError("solver must be a function (X, y). Pass its name, without brackets.")
        return proposal.value

    @traitlets.observe("solver")
    def _take_solver(self, _change: Any = None) -> None:
        self._follower.follow(self.solver)
        if self._solved:
            self._solved = {"problem": None}  # The old answer must not stand while this one runs.
        self._run_solver()

    @traitlets.observe("points", "degree")
    def _run_solver(self, _change: Any = None) -> None:
        self._solved = {} if self.solver is None else solved(self.solver, self.degree, self.points)

    def _adopt(self, solver: Solver) -> None:
        if solver is self.solver:
            self._take_solver()
        else:
            self.solver = solver

    @traitlets.observe("comm")
    def _let_go(self, _change: Any) -> None:
        if self.comm is None:  # closed
            self._follower.follow(None)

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
        draw_fit_lab(figure, self._plain_state(), self._best())
