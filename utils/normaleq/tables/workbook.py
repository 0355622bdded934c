"""Choose a workbook's sheet and turn it into rows of cells."""

import datetime
import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl

from .cells import Grid, Row, extent, kind
from .notes import Notes, count, listing, quote
from .numerals import StoredNumber
from .source import SAVE_AS, check_size

DAMAGE = (zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, OSError, EOFError, RuntimeError)


def split_workbook(data: bytes, wanted: str | int | None, notes: Notes) -> Grid:
    notes.place = "row"
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # About styles that it drops.
            sheets = _sheets(data, results=False)
            name = _choose(sheets, notes) if wanted is None else _find(list(sheets), wanted)
            rows = list(_rows(sheets[name]))
            if any(cell.startswith("=") for row in rows for cell in row):
                rows = _with_results(rows, _sheets(data, results=True)[name], notes)
    except DAMAGE as error:
        raise ValueError(f"The workbook is damaged or incomplete. {SAVE_AS}") from error
    lines = [line for line, row in enumerate(rows, 1) if extent(row)]
    if not lines:
        raise ValueError(f"The sheet {quote(name)} is empty. Choose another with sheet=.")
    return Grid([rows[line - 1] for line in lines], lines, None, lines[-1] - len(lines))


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise ValueError(
                "The file is a zip archive but not an .xlsx workbook. If it holds your table, "
                "unpack it. If it is another kind of spreadsheet, save it as CSV or .xlsx."
            )
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")


def _sheets(data: bytes, *, results: bool) -> dict[str, Any]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows off.
    return {sheet.title: sheet for sheet in book.worksheets}


def _find(names: list[str], wanted: str | int) -> str:
    for position, name in enumerate(names, 1):
        if wanted == position or str(wanted).casefold() == name.casefold():
            return name
    choices = listing([f"{position} {quote(name)}" for position, name in enumerate(names, 1)], 20)
    raise ValueError(f"There is no sheet {quote(wanted)}. For sheet=, the workbook has {choices}.")


def _choose(sheets: dict[str, Any], notes: Notes) -> str:
    """The first visible sheet with a fair share of values, so as to pass over a cover sheet."""
    visible = [name for name, sheet in sheets.items() if sheet.sheet_state == "visible"]
    kinds = {
        name: [kind(cell) for row in islice(filter(None, _rows(sheet)), 30) for cell in row]
        for name, sheet in sheets.items()
    }
    values = {name: found.count("value") for name, found in kinds.items()}
    candidates = [name for name in visible if kinds[name]] or list(sheets)
    most = max(values[name] for name in candidates)
    chosen = next(name for name in candidates if values[name] >= min(most / 2, 10))
    others = [name for name in sheets if name != chosen and kinds[name]]
    note = f"Read the sheet {quote(chosen)}."
    if others:
        note += f" To read {listing([quote(name) for name in others])}, pass sheet=."
    notes.add(note, warn=any(values[name] > 1 for name in others))
    return chosen


def _rows(sheet: Any) -> Iterator[Row]:
    for values in sheet.iter_rows(values_only=True):
        row = tuple(map(_text, values))
        yield row[: extent(row)]


def _with_results(formulas: list[Row], sheet: Any, notes: Notes) -> list[Row]:
    rows, unknown = [], []
    for written, cells in zip(formulas, sheet.iter_rows(), strict=True):
        rows.append(tuple(_text(cell.value) for cell in cells[: len(written)]))
        for formula, cell in zip(written, cells, strict=False):
            if formula.startswith("=") and cell.value is None and cell.data_type == "n":
                unknown.append(cell.coordinate)
    if unknown:
        notes.add(
            f"{count(len(unknown), 'formula')} with no saved result became missing: "
            f"{listing(unknown)}. Open the workbook in a spreadsheet program and save it again.",
            warn=True,
        )
    return rows


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 2**53 else StoredNumber(value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, str | int | datetime.date | datetime.time | datetime.timedelta):
        return str(value)
    return "="  # An array formula.
