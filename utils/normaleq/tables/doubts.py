"""Settle what 1,234 and 03/04/2020 mean: from the column, then the file, or else by asking."""

from collections import Counter
from typing import Any

from .notes import Choices, DoubtError, Question, quote
from .shapes import Column

Verdict = tuple[str, str, bool]  # a mark or none, the evidence for it, and whether that is thin
OTHER = {".": ",", ",": "."}
DOLLARS = ("$", "US$", "£", "¥", "₹")  # Where these are used, people write 1,234.5.
ORDERS: Choices = {"put the day first": {"day_first": True}, "put it second": {"day_first": False}}


def marks_shown(column: Column) -> Counter[str]:
    """For each decimal mark, the number of cells that can be read with it alone."""
    shown = Counter[str]()
    for shape, form in column.numerals.items() if column.share(column.numerals) >= 0.5 else ():
        shown[form.marks] += column.counts[shape] * (len(form.marks) == 1)
    return +shown


def decimal_mark(column: Column, in_file: Counter[str], separator: str | None) -> str:
    def option(mark: str) -> Any:
        return {column.name: mark} if OTHER[mark] in elsewhere else mark

    elsewhere = in_file - (own := marks_shown(column))
    usual = max(own, key=own.__getitem__, default=".")
    if len(own) == 2:
        odd = column.where(s for s, form in column.numerals.items() if form.marks == OTHER[usual])
        finding = f" mixes decimal points and commas. Read both, as in {column.examples(odd)}"
        column.note(finding, "leave those missing", True, decimal=option(usual))
    if not (shape := next((s for s, form in column.numerals.items() if form.doubtful), "")):
        return usual

    written = "," if "," in shape else "."
    roles = {written: "decimal", OTHER[written]: "thousands"}
    if own:
        mark, reason = usual * (own["."] != own[","]), "the rest of the column"
        is_thin = bool(elsewhere) and mark not in elsewhere
    else:
        mark, reason, is_thin = _weigh(column, shape, elsewhere, separator)
    cell = column.cells[(position := int(column.where([shape]).argmax()))]
    if not mark:
        choices = {f"read a {role} mark": {"decimal": option(m)} for m, role in roles.items()}
        raise _doubt(column, position, "have a decimal mark or a thousands mark", choices)
    if is_thin or not (mark == written == "." and (own or separator == ",")):
        finding = f": read {quote(cell)} with a {roles[mark]} mark, going by {reason}"
        other = OTHER[mark]
        column.note(finding, f"read a {roles[other]} mark", is_thin, decimal=option(other))
    return mark


def _weigh(column: Column, shape: str, others: Counter[str], sep: str | None) -> Verdict:
    written, unit = "," if "," in shape else ".", column.numerals[shape].unit
    # A program writes three decimals in every row. Thousands come with some 950, or as money.
    whole = {len(form.digits) for form in column.numerals.values() if form.is_whole(written)}
    like_thousands = unit not in ("", "%", *DOLLARS) or 3 in whole
    if len(others) == 1:
        return min(others), "the other columns", written in others and like_thousands
    if unit in DOLLARS:
        return ".", "the currency", written == "." and sep != ","
    if sep == "," and written == "." and like_thousands:
        return ",", "the size of the amounts", True
    if sep == ",":
        return ".", "the commas between columns", written == "," or bool(whole or others)
    if written == "." and sep != ";" and not (whole or like_thousands or others):
        return ".", "the three decimals in every row", sep not in ("", " ")
    return "", "", True


def day_first(column: Column, columns: list[Column]) -> bool:
    own = _orders_shown(column)
    if True in own and False in own:
        clash = f"belong with {quote(column.cells[own[False]])}, which has the month first"
        raise _doubt(column, own[True], clash, ORDERS)
    shown = {*own} - {None} or {order for c in columns for order in _orders_shown(c)} - {None}
    if not own or len(shown) == 1:
        return False not in shown
    if shown or "." not in column.cells[own[None]][:3]:
        raise _doubt(column, own[None], "start with the day or the month", ORDERS)
    column.note(" has the day first, as is usual with dots", "put it second", True, day_first=False)
    return True


def _orders_shown(column: Column) -> dict[bool | None, int]:
    """Where each kind of 03/04/2020 is found: day first (True), month first, or either (None)."""
    places: dict[bool | None, int] = {}
    either = (shape for shape, match in column.dates.items() if "first" in match.re.groupindex)
    for shape, positions in column.groups(either):
        for cell, position in dict(zip(column.cells[positions], positions, strict=True)).items():
            match = column.dates[shape].re.fullmatch(cell)
            a, b = map(int, match.group("first", "next")) if match else (0, 0)
            if a != b and 1 <= min(a, b) <= 12 and max(a, b) <= 31:
                places.setdefault(None if max(a, b) <= 12 else a > 12, position)
    return places


def _doubt(column: Column, i: int, question: str, choices: Choices) -> DoubtError:
    place = f"Column {quote(column.name)}, {column.notes.at([column.lines[i]])}"
    asked = f"{place}: does {quote(column.cells[i])} {question}? Nothing in the file settles it."
    return DoubtError(Question(asked, choices | {"keep the text": {"text_columns": [column.name]}}))
