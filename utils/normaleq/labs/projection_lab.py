"""Three examples, seen as vectors in three dimensions."""

from typing import Any

import traitlets
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..inputs import Array
from .assets import script
from .base import checks
from .points import PointsLab
from .stills.projection import draw_projection_lab


class ProjectionLab(PointsLab):
    """A scatter plot of three points, beside y, the columns of X, their plane, ŷ and r.

    x_label, y_label  Axis titles. A pandas Series brings its own.
    trial             Your (θ₀, θ₁), drawn as Xθ in the plane. True is the level line at the mean;
                      False leaves it out.

    The vectors are drawn to one scale, so x and y should be of about the size of the ones column.
    `.points`, `.x`, `.y`, `.theta` and `.cost` are as in FitLab; `.fitted` is ŷ, and `.residuals`
    is r.
    """

    _script = "projection_lab"
    _esm = script(_script)

    trial = traitlets.Any(None).tag(sync=True)
    _view = traitlets.List([0.5, 0.45]).tag(sync=True)  # yaw and pitch, in radians

    def __init__(
        self,
        x: ArrayLike = (-1, 0, 1),
        y: ArrayLike = (2, 0, 4),
        *,
        x_label: str | None = None,
        y_label: str | None = None,
        trial: bool | ArrayLike = True,
    ):
        super().__init__(x, y, x_label, y_label)
        self._start_with(points=self.points, trial=trial)

    @property
    def fitted(self) -> Array:
        return self._best().predict(self.x)

    @property
    def residuals(self) -> Array:
        return self.y - self.fitted

    def _check_count(self, count: int) -> None:
        if count != 3:
            raise ValueError(
                f"ProjectionLab draws one dimension for each point, so it takes exactly 3, not "
                f"{count:,}. Pass a sample, such as table.sample(3, random_state=0), or use FitLab."
            )

    @checks("trial")
    def _check_trial(self, proposal: Any) -> tuple[float, float] | None:
        return self._line_from(proposal.value, "trial")

    def _draw(self, figure: Figure) -> None:
        draw_projection_lab(figure, self._plain_state(), self._best())
