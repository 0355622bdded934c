"""Real course data, as people saved it, gives the expected fit with no options."""

import json
import os
from pathlib import Path

import pytest

from normaleq import fit, read_table

REFERENCE = os.environ.get("NORMALEQ_REFERENCE")
FOLDER = Path(REFERENCE or "") / "tables"
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8")) if REFERENCE else [None]


@pytest.mark.skipif(not REFERENCE, reason="NORMALEQ_REFERENCE is not set")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case and case["file"])
def test_reference_table_gives_its_fit(case):
    table = read_table(FOLDER / case["file"])
    used = table[[*case["x_columns"], case["y_column"]]].dropna()
    assert len(used) == len(used.select_dtypes("number").dropna(axis=1)) == case["rows_used"]
    theta = fit(used[case["x_columns"]], used[case["y_column"]]).theta
    assert list(theta) == pytest.approx(list(case["coefficients"].values()), rel=1e-9)
