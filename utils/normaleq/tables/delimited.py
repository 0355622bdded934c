"""Split text into rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Any

import clevercsv

from .cells import Grid, Row, extent, kind
from .notes import Notes, quote

WIDE_GAPS = "  "  # Aligned columns whose names have single spaces inside them.
NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
NAMES |= {" ": "runs of spaces", WIDE_GAPS: "two or more spaces"}
EXCEL_HINT = re.compile(r'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
SNIFFED_LENGTH = 3000  # The sniffer slows down sharply on long lines.
SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 100_000

Dialect = dict[str, Any]


def split_text(text: str, separator: str | None, notes: Notes) -> Grid:
    if hint := EXCEL_HINT.match(text):
        text = text[hint.end() :]
        separator = hint[1] if separator is None else separator
    sample = _sample(text)
    dialect = _sniff(sample)
    if separator is None:
        separator = _separator(sample, dialect, notes)
    if separator:
        notes.add(f"Columns are separated by {NAMES.get(separator) or quote(separator)}.")
    else:
        notes.add("Read each line as one cell. If there are more columns, pass separator=.")

    grid = Grid([], [], separator[:1])
    reader = _reader(io.StringIO(text, newline=None), separator, dialect)
    line = 1
    long_rows: list[range] = []
    try:
        for row in reader:
            if "".join(row).strip():
                grid.rows.append(tuple(row))
                grid.lines.append(line)
            else:
                grid.empty_rows += line > 1 or not hint
            if reader.line_num > line:
                long_rows.append(range(line - 1, reader.line_num))
            line = reader.line_num + 1
    except csv.Error:
        raise _open_quote(line) from None
    if long_rows:
        _check_quotes(text, long_rows, separator, dialect)
    return grid


def _reader(lines: Iterable[str], separator: str, dialect: Dialect) -> Any:
    if separator == WIDE_GAPS:
        lines = (re.sub(r"[ \t]{2,}", "\t", line.strip()) + "\n" for line in lines)
        separator = "\t"
    elif separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        dialect = dialect | {"skipinitialspace": True}
    dialect = dialect | {"delimiter": separator or "\0"}
    return csv.reader(lines, **dialect)


def _sample(text: str) -> list[str]:
    """The first lines that may belong to the table."""
    lines = list(islice(filter(str.strip, io.StringIO(text[:2_000_000], newline=None)), 5000))
    plain = [line for line in lines if not line.lstrip('" ').startswith("#")]
    lines = (plain if len(plain) > 1 else lines)[:SAMPLE_LINES]
    longest = max(map(len, lines), default=1)
    return lines[: max(5, SAMPLE_CHARACTERS // longest)]


def _sniff(sample: list[str]) -> Dialect:
    text = "".join(sample)
    masked = (_mask_values(line[:SNIFFED_LENGTH].rstrip("\n")) for line in sample)
    found = clevercsv.Detector().detect("\n".join(masked), delimiters=",;\t|")
    delimiter = (found and found.delimiter) or ""
    spaced = sum(f"{delimiter} " in line for line in sample)
    return {
        "delimiter": delimiter,
        "quotechar": "'" if found and found.quotechar == "'" and '"' not in text else '"',
        "escapechar": "\\" if found and found.escapechar == "\\" else None,
        # Otherwise the space stays, and tells a title such as "Sales, by region" from a header.
        "skipinitialspace": 2 * spaced > len(sample) or f'{delimiter} "' in text,
    }


def _mask_values(line: str) -> str:
    """Hide the commas and apostrophes of numbers, as in 1'234,5;6,7, from the sniffer."""
    if not re.search(r"[;\t|]", line):
        return line
    return re.sub(r"[^;\t|\n]+", lambda cell: "0" if kind(cell[0]) == "value" else cell[0], line)


def _separator(sample: list[str], dialect: Dialect, notes: Notes) -> str:
    """The sniffer's choice, unless the table is one that it has no dialect for."""
    splits = {
        mark: _split(sample, mark, dialect) for mark in (dialect["delimiter"], " ", WIDE_GAPS)
    }
    scores = {mark: _regularity(rows) for mark, rows in splits.items()}
    # A title can make spaces look regular by chance, but then they break values up.
    rivals = [mark for mark in scores if scores[mark][1] >= scores[dialect["delimiter"]][1]]
    separator = max(rivals, key=scores.__getitem__)
    rows = splits[separator]
    if separator not in (",", " ") or len(sample) < 2:
        return separator
    return "" if _is_one_column(sample, rows, separator, notes) else separator


def _is_one_column(sample: list[str], rows: list[Row], separator: str, notes: Notes) -> bool:
    """Whether lines such as 1,5 or 1 200 are whole values: below one name, or among others."""
    kinds = [kind(line) for line in sample]
    if "value" not in kinds or len(rows) != len(sample):
        return False
    first = kinds.index("value")
    numbers, texts = kinds.count("value"), kinds[first:].count("text")
    named = first > 0 and len(rows[first - 1]) == 1
    named &= not any("value" in map(kind, row) for row in rows[1:first])
    uneven = not first and not texts and len(set(map(len, rows))) > 1
    if not (named or uneven) or numbers <= 9 * texts:
        return False
    if example := next((line for line in sample[first:] if separator in line.strip()), ""):
        notes.add(
            f'Read {quote(example)} as one value. If it is two, pass separator="{separator}".',
            warn=uneven or all(len(row) > 1 for row in rows[first:]),
        )
    return True


def _split(sample: list[str], separator: str, dialect: Dialect) -> list[Row]:
    try:
        return list(map(tuple, _reader(sample, separator, dialect)))
    except csv.Error:
        return []


def _regularity(rows: list[Row]) -> tuple[int, float]:
    """How many rows agree on a width of two or more, and how much of them is values."""
    if not rows:
        return 0, 0.0
    tallies = [Counter(map(measure, rows)).most_common(1)[0] for measure in (len, extent)]
    width, agreeing = max(tallies, key=lambda tally: tally[1])
    data = (row for row in rows if width in (len(row), extent(row)) and "value" in map(kind, row))
    kinds = Counter(kind(cell) for row in data for cell in row)
    if width < 2 or (not kinds["value"] and agreeing < len(rows)):
        return 0, 0.0
    return agreeing, kinds["value"] / (kinds["value"] + kinds["text"] or 1)


def _check_quotes(text: str, long_rows: list[range], separator: str, dialect: Dialect) -> None:
    """A row may span lines, but not because a stray quotation mark swallowed the rows below."""
    lines = io.StringIO(text, newline=None).readlines()
    for span in long_rows:
        rows = _reader(lines[span.start : span.stop], separator, dialect | {"strict": True})
        try:
            list(rows)
        except csv.Error:
            raise _open_quote(span.start + 1) from None


def _open_quote(line: int) -> ValueError:
    return ValueError(
        f"A quotation mark on line {line} is not closed, or a cell there has more than "
        f"{csv.field_size_limit():,} characters. Mend that line."
    )
