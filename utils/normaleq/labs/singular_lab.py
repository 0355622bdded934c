"""Two features that slide from independent to identical."""

from typing import Any

import numpy as np
import traitlets
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from .. import solvers
from ..inputs import Array
from .assets import script
from .base import Lab, checks, pair, within, words
from .curves import ridge_fit
from .stills.singular import Solved, draw_singular_lab

# Synthetic. The three vectors sum to zero and are at right angles to one another, so there is no
# bias term to entangle, and the noise leaves θ̂ on the planted value until y is nudged.
RECIPE: dict[str, Any] = {
    "first": [-3, -2, -1, 1, 2, 3],
    "independent": [3, -1, -2, -2, -1, 3],
    "noise": [0.5, -0.5, -0.5, 0.5, 0.5, -0.5],
    "planted": [3, 1],
    "nudged": 0,
}
LIMITS = {"dependence": (0, 1), "nudge": (-0.1, 0.1), "along": (-1e6, 1e6), "ridge": (0, 1e3)}


class SingularLab(Lab):
    """Six synthetic examples with y = 3x₁ + x₂ + noise, and no bias term.

    dependence   From 0 (x₂ at right angles to x₁) to 1 (x₂ = x₁, and XᵀX is singular).
    nudge        Added to the first y: from −0.1 to 0.1.
    along        Your θ is θ̂ + along·(1, −1).
    ridge        λ, from 0 to 1000. Above 0, the ridge path is drawn.
    new_example  The (x₁, x₂) of an example to predict.

    Each can be assigned and observed. `.X`, `.y`, `.theta`, `.ridge_theta`, `.trial`, `.rank`,
    `.singular_values` and `.condition_number` (of X) follow them.
    """

    _script = "singular_lab"
    _esm = script(_script)

    dependence = traitlets.Any(0.0).tag(sync=True)
    nudge = traitlets.Any(0.0).tag(sync=True)
    along = traitlets.Any(0.0).tag(sync=True)
    ridge = traitlets.Any(0.0).tag(sync=True)
    new_example = traitlets.Any((0.0, 0.0)).tag(sync=True)
    _recipe = traitlets.Dict(RECIPE).tag(sync=True)

    def __init__(
        self,
        *,
        dependence: float = 0.0,
        nudge: float = 0.0,
        along: float = 0.0,
        ridge: float = 0.0,
        new_example: ArrayLike = (2.0, -1.0),
    ):
        super().__init__()
        self._start_with(
            dependence=dependence, nudge=nudge, along=along, ridge=ridge, new_example=new_example
        )

    @property
    def X(self) -> Array:
        first, independent = np.array([RECIPE["first"], RECIPE["independent"]], dtype=float)
        second = self.dependence * first + (1 - self.dependence) * independent
        return np.column_stack([first, second])

    @property
    def y(self) -> Array:
        y = self.X @ RECIPE["planted"] + RECIPE["noise"]
        y[RECIPE["nudged"]] += self.nudge
        return y

    @property
    def theta(self) -> Array:
        """The best θ. At dependence 1 there are many, and this is the shortest."""
        return solvers.exact(self.X, self.y)

    @property
    def ridge_theta(self) -> Array:
        return ridge_fit(self.X, self.y, self.ridge)

    @property
    def trial(self) -> Array:
        return self.theta + self.along * np.array([1, -1])

    @property
    def rank(self) -> int:
        return 1 if self.dependence == 1 else 2

    @property
    def singular_values(self) -> Array:
        return np.linalg.svd(self.X, compute_uv=False) * [1, self.rank - 1]

    @property
    def condition_number(self) -> float:
        large, small = self.singular_values
        return float(large / small) if small else np.inf

    @checks(*LIMITS)
    def _check_control(self, proposal: Any) -> float:
        return within(proposal.value, proposal.trait.name, *LIMITS[proposal.trait.name])

    @checks("new_example")
    def _check_new_example(self, proposal: Any) -> tuple[float, float]:
        return pair(proposal.value, "new_example")

    def _summary(self) -> str:
        return (
            f"dependence {self.dependence:g}; rank {self.rank}; "
            f"singular values {words(self.singular_values)}; best θ = {words(self.theta)}"
        )

    def _draw(self, figure: Figure) -> None:
        conditioning = self.rank, self.singular_values, self.condition_number
        solved = Solved(self.X, self.y, self.theta, self.trial, self.ridge_theta, *conditioning)
        draw_singular_lab(figure, self._plain_state(), solved)
