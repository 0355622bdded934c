"""The RSS, t, p and F against statsmodels and NIST's certified analyses of variance."""

import os
import re
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from benchmarks.accuracy import NIST, correct_digits, read_nist, with_ones

from normaleq import RankWarning, fit
from normaleq.fitting import UndefinedError

FOLDER = os.environ.get("NORMALEQ_REFERENCE", "")
rng = np.random.default_rng(13)
a, b, c, noise = rng.normal(size=(4, 25))
y = 2 + a + 0.3 * b + noise
ab, abc = np.column_stack([a, b]), np.column_stack([a, b, c])


@pytest.mark.parametrize(("rows", "route"), [(30, "qr"), (40_000, "cholesky")])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
def test_agrees_with_statsmodels(rows, route, intercept, weighted):
    rng = np.random.default_rng(rows)
    features = rng.normal(size=(rows, 5))
    y = features @ [9, 3, 2, 1, 0] / rows**0.5 + rng.normal(size=rows)
    w = rng.uniform(0.1, 30, rows) if weighted else np.ones(rows)
    parts = features, features[:, :2]
    ours, less = (fit(f, y, intercept=intercept, weights=w if weighted else None) for f in parts)
    theirs, fewer = (sm.WLS(y, with_ones(f, intercept), weights=w).fit() for f in parts)
    overall, nested = ours.f_test(), ours.f_test(less)
    assert ours.route == route
    assert overall.degrees_of_freedom == (theirs.df_model, theirs.df_resid)
    for found, expected in [
        (ours.rss, theirs.ssr),
        (ours.t_values, theirs.tvalues),
        (ours.p_values, theirs.pvalues),
        ((overall.statistic, overall.p_value), (theirs.fvalue, theirs.f_pvalue)),
        ((nested.statistic, nested.p_value, 3), theirs.compare_f_test(fewer)),
    ]:
        np.testing.assert_allclose(found, expected, rtol=1e-8)


@pytest.mark.skipif(not FOLDER, reason="NORMALEQ_REFERENCE is not set")
@pytest.mark.parametrize("name", NIST)
def test_nist_analysis_of_variance(name):
    text = (Path(FOLDER) / "nist" / f"{name}.dat").read_text()
    added, F = re.search(r"^Regression +(\d+) +\S+ +\S+ +(\S+)", text, re.M).groups()
    spare, rss = re.search(r"^Residual +(\d+) +(\S+)", text, re.M).groups()
    features, y, intercept, _ = read_nist(FOLDER, name)
    result = fit(features, y, intercept=intercept)
    if F == "Infinity":
        assert result.rss < (1e-14 * y.max()) ** 2
        with pytest.raises(UndefinedError, match="exact"):
            result.f_test()
    else:
        test, certified = result.f_test(), np.array([rss, F], dtype=float)
        assert test.degrees_of_freedom == (int(added), int(spare))
        found = np.array([result.rss, test.statistic])
        assert correct_digits(found, certified) > (7 if name == "Filip" else 13)


@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (1e9, 1), (0, 1e150), (0, 1e-150)])
def test_f_for_one_column_is_t_squared(offset, unit):
    larger, smaller = (fit(f, (y + offset) * unit) for f in (abc, ab))
    test = larger.f_test(smaller)
    assert test.statistic == pytest.approx(larger.t_values[-1] ** 2, rel=1e-9)
    assert test.p_value == pytest.approx(larger.p_values[-1], rel=1e-9)


def test_a_tiny_gain_keeps_its_digits():
    idle = fit(np.column_stack([ab, y]), c).residuals  # at right angles to y and the rest
    larger = fit(np.column_stack([ab, idle]), y + 1e-9 * idle)
    test = larger.f_test(fit(ab, y + 1e-9 * idle))
    assert test.statistic == pytest.approx(larger.t_values[-1] ** 2, rel=1e-4, abs=0)


def test_nesting_is_of_column_spaces_and_rows_of_no_weight_do_not_count():
    expected = fit(abc[5:], y[5:]).f_test(fit((a - b)[5:], y[5:]))
    weights = np.arange(25) >= 5
    with pytest.warns(RankWarning):
        redundant = fit(np.column_stack([abc, a + c]), y, weights=weights)
    found = redundant.f_test(fit(a - b, y, weights=weights))
    assert found.degrees_of_freedom == expected.degrees_of_freedom == (2, 16)
    assert found.statistic == pytest.approx(expected.statistic)
    assert redundant.rss == pytest.approx(fit(abc[5:], y[5:]).rss)


@pytest.mark.parametrize(
    ("larger", "smaller", "words"),
    [
        (fit(ab, y), fit(c, y), "not nested"),
        (fit(ab, y), fit(a.round(1), y), "not nested"),
        (fit(abc, y, intercept=False), fit(a, y), "not nested"),
        (fit(a, y), fit(ab, y), r"larger\.f_test\(smaller\)"),
        (fit(a, y), fit(2 * a, y), "nothing has been added"),
        (fit(ab, y), fit(a[1:], y[1:]), "different y"),
        (fit(ab, y), fit(a, y, weights=c**2), "different weights"),
        (fit(ab, y), a, "Pass what fit"),
        (fit(ab, y), fit(a, y, ridge=1), "ridge=0"),
        (fit(ab, y, ridge=1), None, "ridge=0"),
        (fit(ab[:3], y[:3]), None, "no degrees of freedom"),
        (fit(ab, a + b), None, "exact"),
    ],
)
def test_a_comparison_that_means_nothing_is_refused(larger, smaller, words):
    with pytest.raises(ValueError, match=words):
        larger.f_test(smaller)


def test_an_exact_fit_has_no_t():
    with pytest.raises(UndefinedError, match="t and p-values are undefined"):
        _ = fit(ab, a + b).p_values


def test_how_it_prints():
    test = fit([0, 1, 2, 3], [0, 2, 1, 3]).f_test()
    assert repr(test) == "F = 3.55556 on 1 and 2 degrees of freedom, p = 0.2"
    assert repr(fit(np.tile(a, 999), np.tile(y, 999)).f_test()).endswith("p < 1e-300")


def test_changing_the_residuals_in_place_changes_no_statistic():
    result, untouched = fit(ab, y), fit(ab, y)
    result.residuals[:] = 0
    assert result.f_test() == untouched.f_test()
    assert result.cooks_distance.tolist() == untouched.cooks_distance.tolist()


def test_weighted_r_squared_does_not_depend_on_the_order_of_the_rows():
    far, weights = np.append(1e15, y[1:]), np.append(1e-40, np.ones(24))
    for order in (slice(None), slice(None, None, -1)):
        result = fit(a[order], far[order], weights=weights[order])
        assert result.r_squared == pytest.approx(fit(a[1:], y[1:]).r_squared, rel=1e-9)
