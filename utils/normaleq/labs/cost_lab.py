"""The data beside the contours of its cost."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import traitlets
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from .. import solvers
from ..inputs import Array
from .assets import script
from .base import among, checks, whole, within
from .curves import Scaling, curve_of
from .points import PointsLab
from .stills.cost import draw_cost_lab

SWITCHES = ("gradient", "equations", "descent", "scaled")
MAX_STEPS = 5000


class CostLab(PointsLab):
    """A line through the data is a point on the contours of J. Drag either one.

    x_label, y_label  Axis titles. A pandas Series brings its own.
    x_range, y_range  (low, high) to show on the scatter plot, while the points stay inside it.
    trial             Your (θ₀, θ₁), in the data's units. By default, the level line at the mean.
    gradient          Show −∇J at your θ.
    equations         Show the two normal equations as lines.
    descent           Show gradient descent from your θ, for `steps` steps at the rate `rate`.
    rate              By default half the limit 2/λmax, at which descent stops converging.
    scaled            Draw the bowl, and descend, for x centred and scaled.
    switches          Which of those four get a tick box. By default, all.

    `.points`, `.x`, `.y`, `.theta` and `.cost` are as in FitLab. `.path` is the descent, and
    `.rate_limit` the limit. The options from `trial` to `scaled` can be assigned.
    """

    _script = "cost_lab"
    _esm = script(_script)

    trial = traitlets.Any((0.0, 0.0)).tag(sync=True)
    gradient = traitlets.Bool(False).tag(sync=True)
    equations = traitlets.Bool(False).tag(sync=True)
    descent = traitlets.Bool(False).tag(sync=True)
    scaled = traitlets.Bool(False).tag(sync=True)
    rate = traitlets.Any(1.0).tag(sync=True)
    steps = traitlets.Any(0).tag(sync=True)
    _switches = traitlets.List[str]().tag(sync=True)
    _max_steps = traitlets.Int(MAX_STEPS).tag(sync=True)

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        x_label: str | None = None,
        y_label: str | None = None,
        x_range: ArrayLike | None = None,
        y_range: ArrayLike | None = None,
        trial: ArrayLike | None = None,
        gradient: bool = False,
        equations: bool = False,
        descent: bool = False,
        rate: float | None = None,
        steps: int = 0,
        scaled: bool = False,
        switches: Iterable[str] = SWITCHES,
    ):
        super().__init__(x, y, x_label, y_label)
        self._show(x_range, y_range)
        self._switches = among(switches, "A switch", SWITCHES)
        self.scaled = scaled  # The default rate depends on it.
        self._start_with(
            points=self.points,
            trial=self._line_from(True, "trial") if trial is None else trial,
            gradient=gradient,
            equations=equations,
            descent=descent,
            scaled=scaled,
            rate=self.rate_limit / 2 if rate is None else rate,
            steps=steps,
        )

    @property
    def rate_limit(self) -> float:
        """2/λmax of XᵀX/m: descent converges at any smaller rate."""
        X = self._scaling().design(self.x)
        return 2 * len(X) / float(np.linalg.norm(X, 2)) ** 2 if len(X) else 2.0

    @property
    def path(self) -> Array:
        """Each θ that descent visits from `trial`, one to a row, on the axes that are drawn."""
        scaling = self._scaling()
        X, start = scaling.design(self.x), scaling.theta(self.trial)
        if not self.points:
            return np.tile(start, (self.steps + 1, 1))
        with np.errstate(over="ignore", invalid="ignore"):
            return solvers.gradient_descent(
                X, self.y, rate=self.rate, steps=self.steps, start=start, path=True
            )

    def _scaling(self) -> Scaling:
        if not (self.scaled and self.points):
            return Scaling()
        return Scaling(float(self.x.mean()), 1.0 if self._best().singular else float(self.x.std()))

    @checks("trial")
    def _check_trial(self, proposal: Any) -> tuple[float, float]:
        return self._drawable(proposal.value, "trial")

    @checks("rate")
    def _check_rate(self, proposal: Any) -> float:
        return within(proposal.value, "rate", 1e-100, 1e100)

    @checks("steps")
    def _check_steps(self, proposal: Any) -> int:
        return whole(proposal.value, "steps", 0, MAX_STEPS)

    def _summary(self) -> str:
        return f"{super()._summary()}; your line has {self._describe(curve_of(self.trial))}"

    def _draw(self, figure: Figure) -> None:
        state = self._plain_state()
        draw_cost_lab(figure, state, self._best(), self._scaling(), self.path, self.rate_limit)
