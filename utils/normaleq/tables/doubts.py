"""Settle what 1,234 and 03/04/2020 mean: from the column, then the file, or else by asking."""

from collections import Counter
from functools import cached_property

from . import dates
from .column import Column
from .notes import Notes, quote
from .options import Options

MARK_NAMES = {".": "point", ",": "comma"}


class Conventions:
    def __init__(
        self, columns: list[Column], separator: str | None, options: Options, notes: Notes
    ) -> None:
        self.columns, self.separator, self.options, self.notes = columns, separator, options, notes

    def decimal_mark(self, column: Column) -> str:
        if self.options.decimal:
            return self.options.decimal
        own = _marks_shown(column)
        doubtful = [shape for shape, form in column.numerals.items() if form.doubtful]
        if len(own) == 2:
            rarer = min(own, key=own.__getitem__)
            odd = column.where(s for s, form in column.numerals.items() if form.marks == rarer)
            self.notes.add(
                f"{column.title} mixes decimal points and commas. Read a decimal "
                f"{MARK_NAMES[rarer]} in {column.examples(odd, self.notes)}.",
                warn=True,
            )
        if not doubtful:
            return max(own, key=own.__getitem__, default=".")

        position = int(column.where(doubtful[:1]).argmax())
        cell = column.cells[position]
        mark, reason, unsure = self._weigh(column, own, doubtful[0])
        if not mark:
            written = "," if "," in cell else "."
            other = "." if written == "," else ","
            raise ValueError(
                f"{column.title}, {self.notes.at([column.lines[position]])}: is the "
                f"{MARK_NAMES[written]} in {quote(cell)} a decimal mark or a thousands mark? "
                f'Nothing in the file settles it. Pass decimal="{written}" for the first, or '
                f'decimal="{other}" for the second.'
            )
        is_ordinary = mark == "." and "." in cell and (own or self.separator == ",")
        if unsure or not is_ordinary:
            role = "decimal" if mark in cell else "thousands"
            self.notes.add(
                f"{column.title}: read {quote(cell)} with a {role} mark, going by {reason}. "
                "If that is wrong, pass decimal=.",
                warn=unsure,
            )
        return mark

    def _weigh(self, column: Column, own: Counter[str], shape: str) -> tuple[str, str, bool]:
        """The mark if there is evidence for one, the evidence, and whether it is thin."""
        elsewhere = self._marks_in_file - own
        if own["."] != own[","]:
            mark = max(own, key=own.__getitem__)
            return mark, "the rest of the column", bool(elsewhere) and mark not in elsewhere
        if own:
            return "", "", True
        if self.separator == "," and "." in shape and "," not in elsewhere:
            return ".", "the commas between columns", False
        if len(elsewhere) == 1:
            return next(iter(elsewhere)), "the other columns", False
        if column.numerals[shape].unit in ("$", "US$", "£", "¥", "₹") and "," in shape:
            return ".", "the currency", False
        if self.separator == ",":
            return ".", "the commas between columns", "," in shape
        # Programs write such files, with a point. Thousands would come with some 950 or 12.
        uniform = not any(form.is_whole(".") for form in column.numerals.values())
        if self.separator in ("", " ") and "." in shape and uniform and not elsewhere:
            return ".", "the three decimals in every row", False
        return "", "", True

    @cached_property
    def _marks_in_file(self) -> Counter[str]:
        numeric = (column for column in self.columns if column.holds == "numbers")
        return sum(map(_marks_shown, numeric), Counter[str]())

    def day_first(self, column: Column) -> bool:
        if self.options.day_first is not None:
            return self.options.day_first
        own = self._orders[column.name]
        if not own:
            return True
        if True in own and False in own:
            raise ValueError(
                f"{column.title} has the day first in {quote(own[True])} but the month first in "
                f"{quote(own[False])}. Mend the file, or pass day_first=True or day_first=False."
            )
        shown = {order: cell for order, cell in own.items() if order is not None} or {
            order: cell
            for orders in self._orders.values()
            for order, cell in orders.items()
            if order is not None
        }
        if len(shown) == 1:
            [(first, cell)] = shown.items()
            reason = f"as {quote(cell)} shows"
        elif not shown and "." in own[None][:3]:
            first, reason = True, "as is usual with dots. If that is wrong, pass day_first=False"
        else:
            line = column.lines[int((column.cells == own[None]).argmax())]
            raise ValueError(
                f"{column.title}, {self.notes.at([line])}: does {quote(own[None])} start with "
                "the day or the month? Nothing in the file settles it. Pass day_first=True or "
                f"day_first=False, or keep the text with text_columns=[{column.name!r}]."
            )
        self.notes.add(f"{column.title} has the {'day' if first else 'month'} first, {reason}.")
        return first

    @cached_property
    def _orders(self) -> dict[str | int, dict[bool | None, str]]:
        orders = {}
        for column in (column for column in self.columns if column.holds == "dates"):
            either = (
                shape for shape, match in column.dates.items() if "first" in match.re.groupindex
            )
            orders[column.name] = dates.orders_shown(
                dict.fromkeys(column.cells[column.where(either)])
            )
        return orders


def _marks_shown(column: Column) -> Counter[str]:
    """For each decimal mark, the number of cells that can be read with it alone."""
    shown: Counter[str] = Counter()
    for shape, form in column.numerals.items():
        if len(form.marks) == 1:
            shown[form.marks] += column.counts[shape]
    return shown
