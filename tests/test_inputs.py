from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import sympy

from normaleq.inputs import as_numbers, as_system, as_vector


def test_float64_is_not_copied():
    X, y = np.ones((3, 2)), np.ones((3, 1))
    assert all(map(np.shares_memory, as_system(X, y), (X, y)))


@pytest.mark.parametrize(
    "values",
    [
        [True, False],
        [Fraction(1), Decimal(0)],
        [sympy.Integer(1), np.float32(0)],
        np.array([1, 0], dtype=object),
        np.array([1 + 0j, 0j]),
        np.ma.array([1, 0], mask=False),
        pd.Series([True, False], dtype="boolean"),
        pd.Series([1, 0], dtype="category"),
        pd.DataFrame({"a": pd.array([1, 0], dtype="UInt8")}),
    ],
)
@pytest.mark.filterwarnings("ignore:y is categorical")
def test_numbers_of_any_kind_become_float64(values):
    vector = as_vector(values, "y")
    assert (type(vector), vector.dtype, vector.tolist()) == (np.ndarray, np.float64, [1, 0])


def test_a_vector_may_be_empty():
    assert as_vector([], "x").shape == (0,)


def frame(column):
    return pd.DataFrame({"a": [1, 2], "b": column})


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([[1, 2], [np.nan, 4]], r"NaN\) at row 1, column 0\. Drop that row"),
        ([1, -np.inf], r"infinite value \(-inf\) at row 1\. Drop"),
        ([1, None], r"missing value \(None\) at row 1"),
        ([[1, 2], [3, "4"]], "text '4' at row 1, column 1.*to_numeric"),
        (["23.4 kmpl", "17 kmpl"], r"'23.4 kmpl' at row 0.*removesuffix\(' kmpl'\)"),
        (["21°C"], r"removesuffix\('°C'\)"),
        (["$1,200"], "read_table"),
        (["1,5"], "read_table"),
        (["4", "5", "?"], r"'\?' at row 2.*get_dummies.*coerce"),
        ([[1, 2], [3]], "length 1 in row 1 but 2 in row 0"),
        ([[1, 2], 3], "length 1 in row 1 but 2 in row 0"),
        ([[1, 2], [3, [4, 5]]], "a list at row 1, column 1"),
        ([1, 2 + 1j], r"complex number \(2\+1j\) at row 1.*real part"),
        ([1, 10**400], "too large for float64 at row 1"),
        ({"a": [1, 2]}, "a dict. Give numbers"),
        ([1, sympy.Symbol("x")], "a Symbol at row 1"),
        (np.ma.array([[1, 2], [3, 4]], mask=[[0, 0], [0, 1]]), "masked entry at row 1, column 1"),
        (np.array(["2020-01-01"], dtype="datetime64[ns]"), "date or time 2020.*row 0.*days since"),
        (np.array([5], dtype="timedelta64[ns]"), "date or time 5 nanoseconds at row 0"),
        (scipy.sparse.eye(2), "toarray"),
        (frame(pd.array([1, None], dtype="Int64")), r"missing .* row 1, column 1 \('b'\)"),
        (frame(pd.array([True, None], dtype="boolean")), r"missing .* row 1, column 1 \('b'\)"),
        (frame([1, pd.NA]), r"missing .* row 1, column 1 \('b'\)"),
        (frame(["x", "y"]), r"text 'x' at row 0, column 1 \('b'\).*get_dummies"),
        (frame(pd.to_datetime(["2020-01-01"] * 2)), r"date or time .* row 0, column 1 \('b'\)"),
        (pd.Series([1, np.nan], index=[7, 9], name="price"), r"at row 1 \('price'\)"),
    ],
)
def test_a_bad_entry_is_located_and_a_remedy_given(values, message):
    with pytest.raises(ValueError, match=f"^data .*{message}"):
        as_numbers(values, "data")


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([1, 2], [1, 2], r"X has shape \(2,\)"),
        (np.ones((0, 2)), [], r"X has shape \(0, 2\)"),
        ([[1], [2]], [1], "X has 2 rows but y has 1"),
        ([[1], [2]], [[1, 2], [3, 4]], r"y has shape \(2, 2\)"),
        (frame([3, 4]), pd.Series([1, 2], index=[1, 0]), "Row 0 has the index 0 in X but 1 in y"),
    ],
)
def test_a_system_must_have_matching_rows(X, y, message):
    with pytest.raises(ValueError, match=message):
        as_system(X, y)
