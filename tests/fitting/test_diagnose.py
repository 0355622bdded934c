"""`diagnose` finds each cause, says it in the user's terms, and offers the repair that suits."""

import numpy as np
import pandas as pd
import pytest

from normaleq import datasets, diagnose

A = np.array([12.5, 7.1, 9.3, 20.2, 14.8, 3.3, 11.9])
B = np.array([3.2, 8.8, 1.4, 6.1, 9.7, 5.5, 2.6])


def statements(**columns):
    text = repr(diagnose(pd.DataFrame(columns))).split("\nRepairs:")[0]
    return [line.strip() for line in text.splitlines()[2:]]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"a": A, "b": B, "total": A + B}, ["total = a + b"]),
        ({"total": A + B, "a": A, "b": B}, ["total = a + b"]),
        ({"area": A, "b": B * 1e-12, "area_m2": A * 0.092903}, ["area_m2 = 0.092903 × area"]),
        ({"c": A, "f": 1.8 * A + 32}, ["f = 1.8 × c + 32"]),
        ({"built": A, "age": 2010 - A}, ["built + age = 2010"]),
        ({"a": A, "b": B, "c": 2 * A - 3 * B - 1}, ["c = 2 × a − 3 × b − 1"]),
        ({"a": A, "minus": -A}, ["minus = −a"]),
        ({"a": A, "k": 0.7}, ["k is constant: it is 0.7 in every row"]),
        ({"a": A * 1e11, "b": B, "total": A * 1e11 + B}, ["total = a + b"]),
        ({"a": A, "a2": 2 * A, "b": B, "b2": B / 4}, ["a2 = 2 × a", "b2 = 0.25 × b"]),
        ({"a": np.float32(A), "b": B, "total": np.float32(A + B)}, ["total = a + b"]),
        (
            {"a": A[:3], "twice": 2 * A[:3], "b": B[:3], "c": B[3:6]},
            ["Too few rows: 3 rows cannot determine 5 parameters.", "twice = 2 × a"],
        ),
    ],
)
def test_each_dependency_is_an_equation(columns, expected):
    assert statements(**columns) == expected


def test_ames_floors():
    floors = ["area", "bedrooms", "first_floor", "second_floor", "low_quality_area"]
    found = diagnose(datasets.load("ames")[floors])
    assert "area = first_floor + second_floor + low_quality_area" in repr(found)
    assert (found.rank, found.dependent_columns) == (5, [1, 3, 4, 5])
    assert found.null_space.tolist() == [[0], [-1], [0], [1], [1], [1]]
    assert found.condition_number == np.inf


def test_indicators_are_not_cured_by_more_rows():
    indicators = pd.get_dummies(pd.Series(list("abcabca")))
    text = repr(diagnose(indicators))
    assert "a + b + c = 1: these indicators add up to the ones column" in text
    assert "More rows will not help" in text
    assert diagnose(indicators).dependent_columns == [0, 1, 2, 3]
    assert diagnose(indicators, intercept=False).dependent_columns == []


def test_shares_are_not_called_indicators():
    assert statements(p=A / 25, q=1 - A / 25) == ["p + q = 1"]


def test_repairs_suit_the_cause():
    assert "Collect more rows (at least 3 in all)" in repr(diagnose([[1, 5], [2, 3]]))
    assert "intercept=False" in repr(diagnose(np.column_stack([np.ones(7), A])))
    assert "never if one column is computed" in repr(diagnose(np.column_stack([A, 2 * A])))


def test_repeated_rows_in_wide_data_do_not_bury_the_cause():
    rows = np.random.default_rng(0).normal(size=(10, 30))
    found = diagnose(np.vstack([rows, rows[:2]]))
    assert found.rank == 10
    assert " = " not in repr(found)


def test_many_dependencies_are_cut_short():
    x = np.arange(50.0)
    found = diagnose(np.outer(x, np.arange(1, 21)))
    assert "and 13 more" in repr(found)
    assert found.null_space.shape == (21, 19)


def test_near_dependence_is_not_called_singular():
    features = pd.DataFrame({"area": 100 * A, "b": B, "area_m2": np.round(9.2903 * A, 1)})
    found = diagnose(features)
    assert (found.rank, found.dependent_columns, found.null_space.shape) == (4, [], (4, 0))
    assert "area_m2 ≈ 0.0929 × area\n" in repr(found)
    assert "nearly dependent" in repr(found)
    assert "singular" not in repr(found)


def test_an_offset_is_cured_by_centring():
    assert "Centre x1" in repr(diagnose(1.7e9 + A))
    assert "condition number is over 1e+12" in repr(diagnose(1e13 + A))
    assert "nearly" not in repr(diagnose(A - A.mean()))


def test_the_condition_number_is_that_of_unit_columns():
    X = np.column_stack([np.ones(7), A, B])
    expected = np.linalg.cond(X / np.linalg.norm(X, axis=0))
    assert diagnose(X[:, 1:] * [1e200, 1e-200]).condition_number == pytest.approx(expected)


def test_the_tolerance_follows_the_dtype():
    rounded = np.column_stack([A, B, A + B]).astype(np.float32)
    assert diagnose(rounded).rank == diagnose(list(rounded)).rank == 3
    assert diagnose(rounded.astype(np.float64)).rank == 4


def test_numbered_columns_get_names():
    assert "column 1 = 2 × column 0" in repr(diagnose(pd.DataFrame(np.column_stack([A, 2 * A]))))


def test_html_keeps_names_as_text():
    html = diagnose(pd.DataFrame({"<i>$a$": A, "<script>": 2 * A}))._repr_html_()
    assert "&lt;script&gt; = 2 × &lt;i&gt;$a$" in html
    assert "<script" not in html


def test_missing_values_are_located():
    with pytest.raises(ValueError, match=r"row 1, column 1 \('b'\)"):
        diagnose(pd.DataFrame({"a": [1, 2], "b": [3, None]}))
