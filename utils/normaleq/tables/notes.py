"""The record of what reading a file decided, skipped or could not read."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field


class TableWarning(UserWarning):
    """`read_table` lost or changed data, or made a choice that deserves a look."""

    __module__ = "normaleq"


@dataclass
class Notes:
    place: str = "line"  # Text has lines; a sheet has rows.
    everything: list[str] = field(default_factory=list)
    serious: list[str] = field(default_factory=list)

    def add(self, note: str, *, warn: bool = False) -> None:
        self.everything.append(note)
        if warn:
            self.serious.append(note)

    def at(self, lines: Sequence[int]) -> str:
        return f"{self.place}{'s' * (len(lines) > 1)} {listing(lines)}"

    def raise_warning(self) -> None:
        """Warn once, with no path in the text, and again each time the file is read."""
        if self.serious:
            shown, others = self.serious[:10], len(self.serious) - 10
            shown += [f'{others:,} more are in table.attrs["notes"].'] * (others > 0)
            warnings.warn_explicit("\n".join(shown), TableWarning, "read_table", 1, "normaleq")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[object], limit: int = 5) -> str:
    words = [str(item) for item in items[:limit]]
    if len(items) > limit:
        words.append(f"{len(items) - limit:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def quote(text: object, limit: int = 50) -> str:
    """The user's text on one short line."""
    if isinstance(text, int):
        return str(text)
    words = " ".join(str(text).split())
    return f'"{words[: limit - 1]}…"' if len(words) > limit else f'"{words}"'
