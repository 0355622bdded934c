"""One column's cells, sorted by shape, in which "$2,450.75" and "$9,999.99" are both "$1,111.11".

A million cells have only a few shapes, so each rule runs only a few times a column.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..english import listing
from . import dates
from .missing import is_marker
from .notes import Notes, quote
from .numerals import Cells, numeral, shapes
from .options import Name

Mask = NDArray[np.bool_]


class Column:
    def __init__(self, name: Name, cells: Cells, lines: list[int], notes: Notes) -> None:
        self.name, self.cells, self.lines, self.notes = name, cells, lines, notes
        self.codes, distinct = pd.factorize(np.array(shapes(cells.tolist()), dtype=object))
        self.counts = Counter(dict(zip(distinct, np.bincount(self.codes).tolist(), strict=True)))
        self.blanks = {shape for shape in self.counts if not shape.strip()}
        self.markers = set(filter(is_marker, self.counts))
        self.numerals = {shape: form for shape in self.counts if (form := numeral(shape))}
        self.dates = {shape: found for shape in self.counts if (found := dates.spelling(shape))}
        self.words = self.counts.keys() - {*self.blanks, *self.markers, *self.numerals}

    def note(self, finding: str, purpose: str = "", warn: bool = False, **options: Any) -> None:
        """The options serve the purpose. A warning that names none offers to keep the text."""
        if warn and not options:
            purpose, options = "keep the column as text", {"text_columns": [self.name]}
        choices = {purpose: options} if options else {}
        self.notes.add(f"Column {quote(self.name)}{finding}.", choices, warn=warn)

    def with_cells(self, where: Mask, cells: Iterable[str] | str) -> "Column":
        changed = self.cells.copy()
        changed[where] = cells if isinstance(cells, str) else np.fromiter(cells, dtype=object)
        return Column(self.name, changed, self.lines, self.notes)

    def share(self, among: Iterable[str]) -> float:
        """Of the cells that are not missing."""
        present = sum(self.counts[shape] for shape in {*self.words, *self.numerals})
        return sum(self.counts[shape] for shape in among) / max(present, 1)

    def where(self, among: Iterable[str]) -> Mask:
        wanted = set(among)
        return np.array([shape in wanted for shape in self.counts])[self.codes]

    def groups(self, among: Iterable[str]) -> list[tuple[str, NDArray[np.intp]]]:
        """Each of these shapes, with the positions of its cells."""
        wanted, order = set(among), np.argsort(self.codes, kind="stable")
        pieces = np.split(order, np.cumsum(list(self.counts.values()))[:-1])
        return [pair for pair in zip(self.counts, pieces, strict=True) if pair[0] in wanted]

    def examples(self, mask: Mask) -> str:
        """The first few different cells, with their places."""
        positions = np.flatnonzero(mask)
        first = positions[~pd.Series(self.cells[positions]).duplicated().to_numpy()]
        shown = [
            f"{quote(self.cells[i], 30)} ({self.notes.at([self.lines[i]])})" for i in first[:3]
        ]
        return listing(shown + ["others"] * (len(first) > 3))
