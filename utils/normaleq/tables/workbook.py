"""Choose a workbook's sheet and turn it into rows of cells."""

import datetime
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from ..english import count, listing
from .cells import MOST_CELLS, VALUES, Grid, Row, has_value, kind, reach
from .notes import Notes, quote, spans
from .numerals import StoredNumber
from .options import Options
from .source import SAVE_AS, check_size

DAMAGE = (zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, OSError, EOFError, RuntimeError)
MERGED = re.compile(rb"mergeCell +ref=[\"']([A-Z]+\d+:[A-Z]+\d+)")


def split_workbook(data: bytes, options: Options, notes: Notes) -> Grid:
    notes.place, wanted = "row", options.sheet
    with _opened(data) as sheets:
        name = _choose(sheets, notes) if wanted is None else _find(list(sheets), wanted)
        rows = list(_rows(sheets[name]))
        if any(cell.startswith("=") for row in rows for cell in row):
            rows = _with_results(rows, _sheets(data, results=True)[name], notes)
        merged = MERGED.findall(sheets[name]._get_source().read())  # Read-only mode omits them.
    if options.fill_merged is not False:
        _fill_down(rows, [span.decode() for span in merged], notes, options.fill_merged is None)
    lines = [line for line, row in enumerate(rows, 1) if reach(row)]
    if not lines:
        raise ValueError(f"The sheet {quote(name)} is empty. Choose another with sheet=.")
    width, empty = max(map(len, rows)), sorted(set(range(1, lines[-1])) - set(lines))
    if width * len(lines) > MOST_CELLS:
        raise ValueError(f"The sheet spans more than {MOST_CELLS:,} cells. Save a part of it.")
    return Grid([(rows[line - 1] + ("",) * width)[:width] for line in lines], lines, None, empty)


def sheet_names(data: bytes) -> list[str]:
    """The visible sheets that hold something."""
    with _opened(data) as sheets:
        visible = (name for name, sheet in sheets.items() if sheet.sheet_state == "visible")
        return [name for name in visible if any(_rows(sheets[name]))]


@contextmanager
def _opened(data: bytes) -> Iterator[dict[str, Any]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # About styles that it drops.
            yield _sheets(data, results=False)
    except DAMAGE as error:
        raise ValueError(
            "The file is a zip archive but not an .xlsx workbook, or is a damaged one. If it holds "
            f"your table, unpack it. {SAVE_AS}"
        ) from error


def _fill_down(rows: list[Row], merged: list[str], notes: Notes, warn: bool) -> None:
    """A merged cell holds its value only in its first row, but stands beside all of them."""
    filled_in = set[str]()
    for span in merged:
        left, top, _, bottom = range_boundaries(span)
        value = rows[top - 1][left - 1 : left] if top <= len(rows) else ()
        for i in (i for i in range(top, min(bottom, len(rows))) if any(value) and reach(rows[i])):
            rows[i] = (rows[i] + ("",) * left)[: left - 1] + value + rows[i][left:]
            filled_in |= {span} if has_value(rows[i]) else set()
    if filled_in:
        finding = f"Repeated a merged cell in each of its rows: {listing(sorted(filled_in))}."
        notes.add(finding, {"leave gaps": {"fill_merged": False}}, warn=warn)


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
    values = {name: sum(one in VALUES for one in found) for name, found in kinds.items()}
    candidates = [name for name in visible if kinds[name]] or list(sheets)
    most = max(values[name] for name in candidates)
    chosen = next(name for name in candidates if values[name] >= min(most / 2, 10))
    others = [name for name in sheets if name != chosen and kinds[name]]
    choices = {f"read {quote(name)}": {"sheet": name} for name in others[:5]}
    has_rival = any(values[name] > 1 for name in others)
    notes.add(f"Read the sheet {quote(chosen)}.", choices, warn=has_rival)
    return chosen


def _rows(sheet: Any) -> Iterator[Row]:
    for values in sheet.iter_rows(values_only=True):
        row = tuple(map(_text, values))
        yield row[: reach(row)]


def _with_results(formulas: list[Row], sheet: Any, notes: Notes) -> list[Row]:
    rows, unknown = [], []
    for written, cells in zip(formulas, sheet.iter_rows(), strict=True):
        rows.append(tuple(_text(cell.value) for cell in cells[: len(written)]))
        results = (c for text, c in zip(written, cells, strict=False) if text.startswith("="))
        unknown += [cell for cell in results if cell.value is None and cell.data_type == "n"]
    if unknown:
        places, lines = listing([c.coordinate for c in unknown]), sorted({c.row for c in unknown})
        finding = f"{count(len(unknown), 'formula')} with no saved result became missing: {places}."
        remedy = "Open the workbook in a spreadsheet program and save it again."
        notes.warn(f"{finding} {remedy}", {"leave their rows out": {"skip_lines": spans(lines)}})
    return rows


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 2**53 else StoredNumber(value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "=" if hasattr(value, "ref") else str(value)  # An array formula has a range.
