"""What a typical row of the table looks like, and how a given row compares."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass

from .cells import Grid, Row, filled, kind

COMMENT = re.compile(r"\s*(#(?![A-Z/0]+[!?]|N/A|#{3,}\s*$)|//|%(?=\s|%))")
RULE = re.compile(r"[-=_+:| ]*[-=_]{3}[-=_+:| ]*|```\w*")


@dataclass(frozen=True)
class Profile:
    size: int  # The usual number of filled cells.
    length: int  # The usual number of cells, filled or not.
    margin: int  # The number of empty columns to the left.
    value_columns: list[int]  # Those that hold mostly numbers or dates.

    @classmethod
    def of(cls, grid: Grid, from_line: int) -> "Profile":
        first = min(bisect_left(grid.lines, from_line), len(grid.rows) - 1)
        rows = grid.rows[first : first + 5000]
        plain = [row for row in rows if not COMMENT.match(row[0])]
        rows = plain if len(plain) > 1 else rows
        rows = rows[: max(20, min(1000, 50_000 // max(map(len, rows[:1000]))))]
        with_values = [row for row in rows if "value" in map(kind, row)]
        rows_of_data = with_values if 3 * len(with_values) >= len(rows) else rows
        size = _usual([len(filled(row)) for row in rows_of_data])
        wide = [row for row in rows if 2 * len(filled(row)) > size]
        # Titles and names come before the first value, and must not outvote a short table.
        start = next((i for i, row in enumerate(wide) if "value" in map(kind, row)), 0)
        body = wide[start:] if start <= max(3, len(wide) // 2) else wide[1:]
        votes = Counter((j, kind(cell)) for row in body for j, cell in enumerate(row))
        columns = sorted({j for j, found in votes if found != "blank"})
        values = [j for j in columns if votes[j, "value"] >= max(votes[j, "text"], 1)]
        return cls(size, _usual([len(row) for row in body]), columns[0], values)

    def tally(self, row: Row) -> Counter[str]:
        """The kinds of cell that the row has where values are expected."""
        return Counter(kind(row[j]) for j in self.value_columns if j < len(row))

    def is_wide(self, row: Row) -> bool:
        return 2 * len(filled(row)) > self.size

    def is_plain_data(self, row: Row) -> bool:
        tally = self.tally(row)
        labelled = filled(row)[0].endswith(":")
        return self.is_wide(row) and tally["value"] > 4 * tally["text"] and not labelled

    def could_be_names(self, row: Row) -> bool:
        if RULE.fullmatch("".join(row)):
            return False
        corner_is_empty = len(row) > self.margin + 1 and not row[self.margin].strip()
        return 2 * (len(filled(row)) + corner_is_empty) > self.size

    def is_comment(self, row: Row) -> bool:
        """Whether the row starts with a comment sign, other than in a name such as #1."""
        if not COMMENT.match(row[0]):
            return False
        is_name = 0 not in self.value_columns and re.match(r"#\w", row[0])
        return not (is_name and len(row) == self.length and self.is_plain_data(row))


def reads_as_prose(row: Row) -> bool:
    """Whether the row is a sentence that was split at its commas."""
    return any(cell.startswith(" ") and cell.strip() for cell in row[1:])


def _usual(sizes: list[int]) -> int:
    """The size that accounts for the most cells. Among three rows, a title cannot win."""
    tally = Counter(sizes)
    return max(tally, key=lambda size: (tally[size] * min(size, 3), -size))
