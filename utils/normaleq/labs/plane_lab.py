"""Examples with two features, and the plane that fits them."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import traitlets
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..inputs import Array, as_features, as_vector, require_same_rows
from .assets import script
from .base import Lab, among, checks, pair, whole, within, words
from .planes import Plane, Planes
from .points import LARGEST, MAX_POINTS, SMALLEST, checked_points, label_of
from .stills.plane import draw_plane_lab

PANELS = ("X", "y", "XtX", "Xty", "squeeze", "ridge")
VIEWS = [(0.5, 0.4), (0, 0), (-math.pi / 2, 0)]  # yaw and pitch: the corner, then each `look`


class PlaneLab(Lab):
    """Points in a box with their best plane, beside a plan of the two features.

    labels       Three axis titles. A pandas DataFrame and Series bring their own.
    panels       Any of "X", "y", "XtX", "Xty", "ridge" for a slider, and "squeeze" for a button
                 that brings the points into line.
    look         1 or 2: look along that feature, and set its slope beside its slope alone.
    new_example  The (x₁, x₂) of an example to predict. True picks one, and False leaves it out.
    swing        When XᵀX is singular, how far the slopes have moved from the shortest θ's.
    ridge        λ, as in `fit`. Above 0, the plane on show is ridge's.

    `.points` is a list of (x₁, x₂, y) that can be read, assigned and observed; `.features`, `.y`,
    `.theta`, `.cost`, `.rank` and `.slopes_alone` follow it. The options from `look` on can be
    assigned as well; `.shown_theta` and `.prediction` follow those too.
    """

    _script = "plane_lab"
    _esm = script(_script)

    points = traitlets.Any([]).tag(sync=True)
    look = traitlets.Any(None).tag(sync=True)
    new_example = traitlets.Any(None).tag(sync=True)
    swing = traitlets.Any(0.0).tag(sync=True)
    ridge = traitlets.Any(0.0).tag(sync=True)
    _labels = traitlets.List[str]().tag(sync=True)
    _panels = traitlets.List[str]().tag(sync=True)
    _ridge_powers = traitlets.List[int]().tag(sync=True)  # of ten, at the ends of the slider
    _views = traitlets.List(VIEWS).tag(sync=True)
    _max_points = traitlets.Int(MAX_POINTS).tag(sync=True)

    def __init__(
        self,
        features: ArrayLike,
        y: ArrayLike,
        *,
        labels: Iterable[str] | None = None,
        panels: Iterable[str] = ("XtX", "squeeze", "ridge"),
        look: int | None = None,
        new_example: bool | ArrayLike = True,
        swing: float = 0.0,
        ridge: float = 0.0,
    ):
        table, heights = as_features(features), as_vector(y, "y")
        table.require_finite()
        if len(table.values) and table.values.shape[1] != 2:
            raise ValueError(
                f"features has shape {table.values.shape}. Give two columns and no ones column, "
                "with a row for each example. FitLab takes one feature, and fit takes any number."
            )
        require_same_rows(features=features, y=y)
        super().__init__(points=np.column_stack([table.values.reshape(-1, 2), heights]))
        own = [*(table.labels or ["x₁", "x₂"]), label_of(None, y, "y")]
        self._labels = [str(label) for label in (own if labels is None else labels)]
        if isinstance(labels, str) or len(self._labels) != 3:
            raise ValueError(f"labels is {labels!r}. Give three: one for each feature, then y's.")
        self._panels = among(panels, "A panel", PANELS)
        self._ridge_powers = _ridge_powers(Planes(self.points))
        self._start_with(
            points=self.points, look=look, new_example=new_example, swing=swing, ridge=ridge
        )

    @property
    def features(self) -> Array:
        return np.reshape(self.points, (-1, 3))[:, :2]

    @property
    def y(self) -> Array:
        return np.reshape(self.points, (-1, 3))[:, 2]

    @property
    def theta(self) -> Array:
        """The least squares fit to the points as they are now. Of many, it is the shortest."""
        return Planes(self.points).best.theta

    @property
    def cost(self) -> float | None:
        """J at `theta`. With no points there is none."""
        return Planes(self.points).best.cost

    @property
    def rank(self) -> int:
        return Planes(self.points).rank

    @property
    def slopes_alone(self) -> Array:
        """Each feature's slope when the other is left out. A constant feature's is NaN."""
        planes = Planes(self.points)
        return np.where(planes.varies, [planes.alone(j)[0] for j in (0, 1)], np.nan)

    @property
    def shown_theta(self) -> Array:
        """The plane on show: ridge's, or else the door as it is swung, or else `theta`."""
        return self._shown().theta

    @property
    def prediction(self) -> float | None:
        """The height of the plane on show at `new_example`."""
        has_one = self.points and self.new_example
        return float(self._shown().height(self.new_example)) if has_one else None

    def _shown(self) -> Plane:
        return Planes(self.points).shown(self.swing, self.ridge)[1]

    @checks("points")
    def _check_points(self, proposal: Any) -> list[tuple[float, ...]]:
        return checked_points(proposal.value, ["x₁", "x₂", "y"])

    @checks("look")
    def _check_look(self, proposal: Any) -> int | None:
        return None if proposal.value is None else whole(proposal.value, "look", 1, 2)

    @checks("new_example")
    def _check_new_example(self, proposal: Any) -> tuple[float, ...] | None:
        if proposal.value is None or proposal.value is False:
            return None
        place = _off_the_trend(Planes(self.points)) if proposal.value is True else proposal.value
        return checked_points([pair(place, "new_example")], ["new_example's x₁", "its x₂"])[0]

    @checks("swing")
    def _check_swing(self, proposal: Any) -> float:
        return within(proposal.value, "swing", -1e80, 1e80)

    @checks("ridge")
    def _check_ridge(self, proposal: Any) -> float:
        penalty = within(proposal.value, "ridge", 0, 1e80)
        return penalty and within(penalty, "ridge", 1e-80, 1e80)

    def _summary(self) -> str:
        planes, count = Planes(self.points), len(self.points)
        verdict = (
            "the best fit" if planes.rank == 3 else "XᵀX is singular, and the shortest best fit"
        )
        noise = 1e-10 * planes.sizes[2] / np.array([1, *(size or 1 for size in planes.sizes[:2])])
        best = planes.best
        cost = "" if best.cost is None else f", J = {words(best.cost, noise[0] ** 2)}"
        theta = words(best.theta, noise)
        return f"{count} point{'s' * (count != 1)}; {verdict} has θ = {theta}{cost}"

    def _draw(self, figure: Figure) -> None:
        draw_plane_lab(figure, self._plain_state(), Planes(self.points))


def _ridge_powers(planes: Planes) -> list[int]:
    """From a λ that changes neither slope to one that flattens both."""
    squares = np.sum((planes.points - planes.centre) ** 2, axis=0)[:2][planes.varies]
    powers = np.log10(squares) if len(squares) else np.zeros(1)
    return [max(-80, math.floor(powers.min()) - 4), math.ceil(powers.max()) + 1]


def _off_the_trend(planes: Planes) -> Array:
    """A round place, high in x₁, and in x₂ where the trend would not put it."""
    if not planes.rank:
        return np.array([7.0, 3.0])
    low, spans = planes.points[:, :2].min(axis=0), np.ptp(planes.points[:, :2], axis=0)
    spans = np.where(planes.varies, spans, np.where(low == 0, 1, np.abs(low)))
    are_counts = (planes.points[:, :2] % 1 == 0).all(axis=0)
    steps = np.maximum(10 ** np.floor(np.log10(spans / 5)), are_counts)
    place = low + spans * [0.8, 0.2 if planes.alone(0)[1] >= 0 else 0.8]
    rounded = [float(f"{value:.15g}") for value in np.round(place / steps) * steps]
    return np.where(np.abs(rounded) < SMALLEST, 0, np.clip(rounded, -LARGEST, LARGEST))
