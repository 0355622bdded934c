"""Counts and lists, as a sentence has them."""

from collections.abc import Sequence


def count(how_many: int, noun: str) -> str:
    return f"{how_many:,} {noun}{'' if how_many == 1 else 's'}"


def listing(items: Sequence[object], limit: int = 6, last: str = "and") -> str:
    """As in "a, b and c", or "a, b and 98 more"."""
    words = [str(item) for item in items[:limit]]
    if len(items) > limit:
        words[-1] = f"{len(items) - limit + 1:,} more"
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
