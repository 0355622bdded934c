"""Read text as an upload, and compare the table with plain lists."""

import io
import warnings

import pandas as pd

from normaleq import TableWarning, read_table


def read(contents, **options):
    """The table, and the text of its warning ("" if there was none)."""
    data = contents.encode() if isinstance(contents, str) else contents
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("error")
        warnings.simplefilter("always", TableWarning)
        table = read_table(io.BytesIO(data), **options)
    return table, "".join(str(warning.message) for warning in caught)


def columns(table):
    return {name: [None if pd.isna(cell) else cell for cell in table[name]] for name in table}


def notes(table):
    return "\n".join(table.attrs["notes"])
