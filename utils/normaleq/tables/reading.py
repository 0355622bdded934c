"""`read_table`, step by step: contents, cells, layout, columns, values."""

from collections.abc import Iterable

import pandas as pd

from .body import find_body, join_last_words
from .cells import Grid, wording
from .column import Column
from .conversion import Converter
from .delimited import split_text
from .doubts import Conventions
from .header import find_start, uncommented
from .names import named_columns
from .notes import Notes, listing, quote
from .options import Options, as_list
from .profile import Profile
from .source import ZIP, Source, as_text, contents
from .totals import ends_in_sums
from .workbook import split_workbook


def read_table(
    path_or_file: Source,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    header: bool | int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    missing: Iterable[str | float] | float | None = None,
    text_columns: Iterable[str | int] = (),
) -> pd.DataFrame:
    """Read a table from CSV, TSV, space-separated text or an .xlsx workbook, up to 128 MB.

    `table.attrs["notes"]` lists what was decided, skipped or could not be read. Whatever lost or
    changed data is also shown as a `TableWarning`. A doubt that the file cannot settle raises a
    ValueError that names the option for it. An option left at None is worked out from the file.

    separator: one character; " " for runs of spaces and tabs; "" for a single column.
    decimal: "." or ",".
    day_first: whether 03/04/2020 is the third of April.
    header: whether the table starts with names, or the line that they are on, counted from 1.
    sheet: a sheet's name, or its number counted from 1.
    encoding: needed for text that is not UTF-8, UTF-16 or Windows-1252.
    missing: the texts and numbers that mean "missing", in place of the usual ones.
    text_columns: the names of columns to keep as text.
    """
    markers = None if missing is None else as_list(missing)
    options = Options(
        separator, decimal, day_first, header, sheet, encoding, markers, as_list(text_columns)
    )
    notes = Notes()
    table = _table(_grid(path_or_file, options, notes), options, notes)
    table.attrs["notes"] = notes.everything
    notes.raise_warning()
    return table


def _grid(source: Source, options: Options, notes: Notes) -> Grid:
    data = contents(source)
    if isinstance(data, bytes) and data.startswith(ZIP):
        return split_workbook(data, options.sheet, notes)
    if options.sheet is not None:
        raise ValueError("The file is not a workbook, so it has no sheets. Leave out sheet=.")
    data = as_text(data, options.encoding, notes)
    grid = split_text(data, options.separator, notes)
    if not grid.rows:
        raise ValueError("The file is empty.")
    return grid


def _table(grid: Grid, options: Options, notes: Notes) -> pd.DataFrame:
    # Given the line of the names, nothing above it has a say.
    profile = Profile.of(grid, from_line=options.header or 1)
    start = find_start(grid, profile, options.header, notes)
    if join_last_words(grid, profile, start, notes):
        profile = Profile.of(grid, from_line=grid.lines[start.data])
    body, remarks = find_body(grid, profile, start, notes)
    header = None if start.header is None else uncommented(grid.rows[start.header], grid.separator)
    if not body.rows:
        raise ValueError(
            f"Found no rows of data below {quote(wording(header or grid.rows[0]))}. "
            "If that is data, pass header=False."
        )
    cells = named_columns(body, header, profile, notes)
    if unknown := [quote(name) for name in options.text_columns if name not in cells]:
        raise ValueError(
            f"text_columns names {listing(unknown)}, but the columns are "
            f"{listing([quote(name) for name in cells], 20)}."
        )
    columns = [Column(name, column, body, options) for name, column in cells.items()]
    converter = Converter(Conventions(columns, body.separator, options, notes), remarks)
    table = pd.DataFrame({column.name: converter.convert(column) for column in columns})
    if ends_in_sums(table):
        notes.add(f"Skipped {notes.at(body.lines[-1:])} as the sum of the rows above.", warn=True)
        return table.iloc[:-1]
    return table
