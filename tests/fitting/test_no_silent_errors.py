"""Inputs that could give a wrong number with no sign of it."""

import numpy as np
import pandas as pd
import pytest
from benchmarks.accuracy import correct_digits

from normaleq import diagnose, fit
from normaleq.fitting import accurate
from normaleq.fitting.problem import read_problem
from normaleq.fitting.result import Fit

rng = np.random.default_rng(14)
table = pd.DataFrame(rng.normal(size=(12, 2)), columns=["a", "b"])
y = 5 + table["a"] + rng.normal(size=12)
LARGE = rng.normal(size=(40_000, 3))
LARGE_Y = 1 + LARGE @ [2, 3, 4] + rng.normal(size=40_000)
LIGHT = np.arange(40_000) % 4 > 0


def by_the_accurate_route(features, y, weights=None):
    problem = read_problem(features, y, True, 0.0, weights)
    return Fit(problem, accurate.solve(problem))


@pytest.mark.parametrize(
    ("features", "y", "weights"),
    [
        (LARGE, np.where(LIGHT, 1e12, LARGE_Y), np.where(LIGHT, 1e-30, 1)),
        (LARGE, np.where(LIGHT, 1e4, LARGE_Y), np.where(LIGHT, 1e-30, 1)),
        (np.where(LIGHT[:, None], 500, LARGE), LARGE_Y, np.where(LIGHT, 1e-30, 1)),
        (LARGE + 1e12, LARGE_Y, None),
        (LARGE + 1e7, LARGE_Y, None),
        (LARGE, 1 + LARGE @ [2, 3, 4] + 1e-13 * LARGE_Y**2, None),
        (LARGE, 1 + LARGE @ [2, 3, 4] + 1e-8 * LARGE_Y**2, None),
    ],
)
def test_large_data_keep_the_digits_of_the_accurate_route(features, y, weights):
    found, expected = fit(features, y, weights=weights), by_the_accurate_route(features, y, weights)
    for name in ("theta", "standard_errors", "leverage"):
        assert correct_digits(getattr(found, name), getattr(expected, name)) > 12, name


@pytest.mark.parametrize("wrap", [lambda c: c, pd.Series, lambda c: table.assign(c=c)])
def test_numbered_categories_are_not_taken_for_amounts_in_silence(wrap):
    with pytest.warns(UserWarning, match=r"categories.*get_dummies"):
        fit(wrap(pd.Categorical([1, 2, 3] * 4)), y)


@pytest.mark.parametrize(
    ("features", "new", "words"),
    [
        (table["a"], table["b"], "no column for 'a'"),
        (table, table["a"].head(2), "no column for 'b'"),
        (table, table["a"].head(2).set_axis(["x", "z"]), "no column for 'b'"),
        (table.to_numpy(), table["a"].head(2), "1 column, but the fit has 2"),
    ],
)
def test_predict_refuses_a_column_that_is_not_the_features(features, new, words):
    with pytest.raises(ValueError, match=words):
        fit(features, y).predict(new)


def test_predict_takes_a_row_in_any_order_and_a_series_with_no_name():
    both, one = fit(table, y), fit(table["a"], y)
    assert both.predict(table.loc[3, ["b", "a"]]) == pytest.approx([both.fitted[3]])
    assert one.predict(table.loc[3]) == pytest.approx([one.fitted[3]])
    assert one.predict(table["a"].rename(None)) == pytest.approx(one.fitted)


def test_the_weights_of_new_rows_must_line_up_with_them():
    weights = pd.Series(np.arange(1.0, 13))
    assert fit(table, y).predict_intervals(table, weights=weights).shape == (12, 2)
    with pytest.raises(ValueError, match="index"):
        fit(table, y).predict_intervals(table, weights=weights[::-1])


@pytest.mark.parametrize("constant", [1, 42])
def test_a_ones_column_of_your_own_gives_the_centred_r_squared(constant):
    own, usual = fit(table.assign(ones=constant), y, intercept=False), fit(table, y)
    assert own.r_squared == pytest.approx(usual.r_squared)
    assert own.f_test().statistic == pytest.approx(usual.f_test().statistic)
    assert "uncentred" not in repr(own)
    assert "uncentred" in repr(fit(table, y, intercept=False))


@pytest.mark.parametrize(("origin", "warns"), [(0, True), (2010, False)])
def test_printed_coefficients_reproduce_the_fit_or_say_that_they_do_not(origin, warns):
    year = np.arange(2000.0, 2021)
    result = fit(np.c_[year - origin, (year - origin) ** 2], np.cos(year / 7) + np.sin(year) / 50)
    for shown in (repr(result), repr(result.summary())):
        assert ("do not reproduce" in shown) == warns


@pytest.mark.parametrize("places", [0, 2])
def test_a_total_that_was_rounded_apart_from_its_parts_is_named(places):
    parts = rng.uniform(1, 12, size=(40, 3))
    sums = pd.DataFrame(np.c_[parts.sum(axis=1), parts].round(places), columns=[*"tabc"])
    assert "dependent but for rounding" in repr(diagnose(sums))
    assert "t ≈ a + b + c" in repr(diagnose(sums))
    shares = (100 * parts / parts.sum(axis=1, keepdims=True)).round(places)
    assert "x3 ≈ −x1 − x2 + 100" in repr(diagnose(shares))


def test_small_counts_are_not_taken_for_a_rounded_total():
    for _ in range(200):
        assert "rounding" not in repr(diagnose(rng.integers(0, 3, size=(15, 4))))
