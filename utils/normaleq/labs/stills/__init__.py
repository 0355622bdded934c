"""Each lab as a Matplotlib picture, for readers without a kernel."""

from .bowls import draw_cost_lab, draw_singular_lab
from .scatter import draw_fit_lab
from .space import draw_projection_lab

__all__ = ["draw_cost_lab", "draw_fit_lab", "draw_projection_lab", "draw_singular_lab"]
