"""Fresh problems, one after another."""

import textwrap
from typing import Any

import traitlets
from matplotlib.figure import Figure

from ..practising.box import Box
from ..practising.problem import plain
from .assets import script
from .base import Lab
from .keeping import keep, recall, running_cell


class PracticeLab(Lab):
    """A box that sets a problem, checks the answer, and sets another.

    `topic` and `seed` choose the first problem, as they do for `practice`.
    """

    _script = "practice_lab"
    _esm = script(_script)

    lines = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the work, as `Box` describes it
    _problem = traitlets.Dict().tag(sync=True)
    _shown = traitlets.Dict().tag(sync=True)

    def __init__(self, topic: str | None = None, *, seed: int | None = None) -> None:
        self._box, self._cell = Box(topic, seed=seed), running_cell().get("cellId", "")
        super().__init__(_problem={"key": self._box.key}, **self._box.respond({}))
        self._start_with(lines=[])
        self.lines = recall(self._box.key)

    @traitlets.observe("lines")
    def _respond(self, _change: Any) -> None:
        keep(self._cell, self._box.key, self.lines)
        self._shown = self._box.respond({"lines": self.lines})["_shown"]

    def _summary(self) -> str:
        return plain(self._shown["question"])

    def _draw(self, figure: Figure) -> None:
        lines = [part for line in self._summary().splitlines() for part in textwrap.wrap(line, 88)]
        lines += ["", "Run this cell to answer, and for more problems."]
        figure.set_size_inches(8.6, 0.3 * len(lines) + 0.2)
        figure.text(0.01, 0.5, "\n".join(lines), size=12, va="center", linespacing=1.6)
