"""One sheet, as LibreOffice 7.4 really saves it in each locale."""

import pandas as pd
import pytest

from export_tables import FOLDER, SAVED, SHEET
from saved_tables import columns, read


@pytest.mark.parametrize("file", [*(f"{locale}.csv" for locale in SAVED), "de-DE.xlsx"])
def test_it_reads_back_as_it_was_typed(file):
    table, warning = read((FOLDER / file).read_bytes())
    typed = {name: values for name, (_, values) in SHEET.items()}
    assert columns(table) == typed | {"sold": list(map(pd.Timestamp, typed["sold"]))}
    assert "as a total" in warning
