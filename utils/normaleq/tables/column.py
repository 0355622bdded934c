"""One column's cells, sorted by shape, and the vote on what the column holds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import dates
from .cells import Grid
from .missing import is_marker
from .names import Name
from .notes import Notes, listing, quote
from .numerals import Cells, StoredNumber, numeral, shapes
from .options import Options

Mask = NDArray[np.bool_]
CODE_NAME = re.compile(r"(?i)(\b|_)(id|code|zip|fips)(\b|_)")


class Column:
    def __init__(self, name: Name, cells: Cells, body: Grid, options: Options) -> None:
        self.name, self.cells, self.lines = name, cells, body.lines
        self.title = f"Column {quote(name)}"
        outlines = np.array(shapes(cells.tolist()), dtype=object)
        if body.separator is None:
            outlines[[isinstance(cell, StoredNumber) for cell in cells]] = "1e1"
        self.chosen_markers = np.zeros(len(cells), dtype=bool)
        if words := {
            word.strip().lower() for word in options.missing or [] if isinstance(word, str)
        }:
            self.chosen_markers[:] = [cell.strip().lower() in words for cell in cells]
            outlines[self.chosen_markers] = ""
        codes, distinct = pd.factorize(outlines)
        self._codes = codes.astype(np.int32)
        self.counts = Counter(dict(zip(distinct, np.bincount(codes).tolist(), strict=True)))

        self.blanks = {shape for shape in self.counts if not shape.strip()}
        self.markers = set(filter(is_marker, self.counts))
        self.numerals = {shape: form for shape in self.counts if (form := numeral(shape))}
        self.dates = {shape: found for shape in self.counts if (found := dates.spelling(shape))}
        self.holds: Literal["numbers", "dates", "identifiers", "text"] = self._vote()
        if name in options.text_columns:
            self.holds = "text"

    def size(self, among: Iterable[str]) -> int:
        return sum(self.counts[shape] for shape in among)

    def where(self, among: Iterable[str]) -> Mask:
        wanted = set(among)
        return np.array([shape in wanted for shape in self.counts])[self._codes]

    def groups(self, among: Iterable[str]) -> Iterator[tuple[str, NDArray[np.intp]]]:
        """Each of these shapes, with the positions of its cells."""
        wanted = set(among)
        order = np.argsort(self._codes, kind="stable")
        pieces = np.split(order, np.cumsum(list(self.counts.values()))[:-1])
        return (pair for pair in zip(self.counts, pieces, strict=True) if pair[0] in wanted)

    def examples(self, mask: Mask, notes: Notes) -> str:
        """The first few different cells, with their places."""
        positions = np.flatnonzero(mask)
        first = positions[~pd.Series(self.cells[positions]).duplicated().to_numpy()]
        shown = [f"{quote(self.cells[i], 30)} ({notes.at([self.lines[i]])})" for i in first[:3]]
        return listing(shown + ["others"] * (len(first) > 3))

    def _vote(self) -> Literal["numbers", "dates", "identifiers", "text"]:
        present = len(self.cells) - self.size(self.blanks | self.markers)
        numbers, calendar = self.size(self.numerals), self.size(self.dates)
        if calendar and 2 * calendar >= present and calendar >= numbers:
            return "dates"
        words_only = not numbers and any(shape.strip().lower() == "none" for shape in self.markers)
        if 2 * numbers < present or words_only:
            return "text"
        return "identifiers" if self._are_identifiers() else "numbers"

    def _are_identifiers(self) -> bool:
        """Whether these are runs of digits that would lose something as numbers."""
        runs = [shape.strip() for shape in self.numerals]
        if not all(map(str.isdigit, runs)):
            return False
        # Two digits, as in 08, are more often a month or an hour.
        shortest = 2 if CODE_NAME.search(str(self.name)) else 3
        if any(run[0] == "0" and len(run) >= shortest for run in runs):
            return True
        long = self.where(shape for shape in self.numerals if len(shape.strip()) > 15)
        return any(float(cell) >= 2**53 for cell in self.cells[long])
