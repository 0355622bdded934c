"""`read_table`, stage by stage: text, cells, the table's extent, names, each column's type."""

from collections.abc import Iterable, Mapping

import pandas as pd

from .cells import Grid
from .columns import Columns
from .delimited import split_text
from .extent import Extent
from .names import named_columns
from .notes import Notes
from .options import Name, Options, as_lines, as_list
from .source import ZIP, Source, as_text, contents
from .workbook import split_workbook


def read_table(
    path_or_file: Source,
    *,
    separator: str | None = None,
    decimal: str | Mapping[Name, str] | None = None,
    day_first: bool | None = None,
    header: bool | int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    missing: Iterable[str | float] | float | None = None,
    text_columns: Iterable[Name] = (),
    keep_lines: Iterable[int | str] = (),
    skip_lines: Iterable[int | str] = (),
    fill_merged: bool | None = None,
) -> pd.DataFrame:
    """Read a table from CSV, TSV, space-separated text or an .xlsx workbook, up to 128 MB.

    `table.attrs["notes"]` lists what was decided, skipped or could not be read. Whatever lost or
    changed data, or was a close call, is also shown as a `TableWarning` that names the option to
    undo it. A doubt that the file cannot settle raises a ValueError that names its option. An
    option left at None is worked out from the file.

    separator: one character; " " for runs of spaces and tabs; "" for a single column.
    decimal: "." or ","; or a dict of those, by column.
    day_first: whether 03/04/2020 is the third of April.
    header: whether the table starts with names, or the line that they are on, counted from 1.
    sheet: a sheet's name, or its number counted from 1.
    encoding: needed for text that is not UTF-8, UTF-16 or Windows-1252.
    missing: the texts and numbers that mean "missing", in place of the usual ones.
    text_columns: the names of columns to keep as text.
    keep_lines, skip_lines: lines that are data, or are not, whatever they look like: [3, "7-9"].
    fill_merged: whether a workbook's merged cell counts in every row that it spans.
    """
    markers = None if missing is None else as_list(missing)
    options = Options(
        separator, decimal, day_first, header, sheet, encoding, markers, as_list(text_columns),
        as_lines(keep_lines, "keep_lines"), as_lines(skip_lines, "skip_lines"), fill_merged,
    )  # fmt: skip
    notes = Notes()
    extent = Extent(_cells(contents(path_or_file), options, notes), options, notes)
    table = Columns(named_columns(extent), extent).table()
    table.attrs["notes"] = notes.everything
    notes.raise_warning()
    return table


def _cells(data: bytes | str, options: Options, notes: Notes) -> Grid:
    if isinstance(data, bytes) and data.startswith(ZIP):
        return split_workbook(data, options, notes)
    if options.sheet is not None:
        raise ValueError("The file is not a workbook, so it has no sheets. Leave out sheet=.")
    return split_text(as_text(data, options.encoding, notes), options.separator, notes)
