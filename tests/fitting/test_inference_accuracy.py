"""The statistics against statsmodels, exact arithmetic and NIST's certified values."""

import os
import re
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
import sympy as sp
from benchmarks.accuracy import NIST, correct_digits, planted, read_nist, with_ones

from normaleq import datasets, fit

FOLDER = os.environ.get("NORMALEQ_REFERENCE", "")
needs_reference = pytest.mark.skipif(not FOLDER, reason="NORMALEQ_REFERENCE is not set")


@pytest.mark.parametrize(("rows", "route"), [(30, "qr"), (30_000, "cholesky")])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
def test_agrees_with_statsmodels(rows, route, intercept, weighted):
    rng = np.random.default_rng(rows)
    features, y = planted(rng, 20, rows=rows, units=1)
    weights = rng.uniform(0.1, 30, rows) if weighted else np.ones(rows)
    ours = fit(features, y, intercept=intercept, weights=weights if weighted else None)
    X, roots = with_ones(features, intercept), np.sqrt(weights)
    theirs = sm.WLS(y, X, weights=weights).fit()
    influence = sm.OLS(y * roots, X * roots[:, None]).fit().get_influence()
    new, new_weights = 3 * features[:4], [1, 2, 0.5, 9]
    prediction = theirs.get_prediction(with_ones(new, intercept), weights=np.array(new_weights))

    assert ours.route == route
    assert ours.degrees_of_freedom == theirs.df_resid
    for found, expected in [
        (ours.sigma, np.sqrt(theirs.scale)),
        (ours.standard_errors, theirs.bse),
        (ours.confidence_intervals(), theirs.conf_int()),
        (ours.confidence_intervals(0.5), theirs.conf_int(0.5)),
        (ours.predict_intervals(new, 0.9, "confidence"), prediction.conf_int(alpha=0.1)),
        (ours.predict_intervals(new, weights=new_weights), prediction.conf_int(obs=True)),
        (ours.leverage, influence.hat_matrix_diag),
    ]:
        np.testing.assert_allclose(found, expected, rtol=1e-8)
    np.testing.assert_allclose(ours.cooks_distance, influence.cooks_distance[0], 1e-6, 1e-13)


def exact_statistics(X, y):
    X, y = (sp.Matrix(a).applyfunc(sp.Rational).to_DM() for a in (X, y))
    X, y = X.to_field(), y.to_field()
    inverse = (X.transpose() * X).inv()
    H = X * inverse * X.transpose()
    r = (y - H * y).to_Matrix()
    variance = r.dot(r) / (X.shape[0] - X.shape[1])
    squares = np.array(inverse.to_Matrix().diagonal() * variance, dtype=float)[0]
    return np.sqrt(squares), np.array(H.to_Matrix().diagonal(), dtype=float)[0]


def hard_problems():
    rng = np.random.default_rng(0)
    x, longley = np.linspace(-9, -3, 25), datasets.load("longley").to_numpy(float)
    yield np.column_stack([x**k for k in range(1, 11)]), rng.normal(size=25)
    yield 1.7e12 + rng.uniform(0, 100, (12, 1)), rng.normal(size=12)
    yield longley[:, 1:], longley[:, 0]
    yield planted(rng, 1e11, rows=15)


@pytest.mark.parametrize(("features", "y"), list(hard_problems()))
def test_ill_conditioning_costs_no_digits(features, y):
    errors, leverage = exact_statistics(with_ones(features), y)
    result = fit(features, y)
    assert correct_digits(result.standard_errors, errors) > 13.5
    assert correct_digits(result.leverage, leverage) > 13.5


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e200, 1e200), (1e-200, 1e-200), (1e-200, 1)])
def test_extreme_units_only_rescale(x_unit, y_unit):
    x, y = np.array([0.0, 1, 2, 4, 7]), np.array([1.0, 4, 3, 9, 11])
    plain, scaled = fit(x, y), fit(x * x_unit, y * y_unit)
    errors = plain.standard_errors * [y_unit, y_unit / x_unit]
    np.testing.assert_allclose(scaled.standard_errors, errors, rtol=1e-13)
    np.testing.assert_allclose(scaled.cooks_distance, plain.cooks_distance, rtol=1e-12)
    intervals = scaled.predict_intervals(90 * x_unit)
    np.testing.assert_allclose(intervals, plain.predict_intervals(90) * y_unit, rtol=1e-13)


def certified_deviations(name):
    head = "\n".join((Path(FOLDER) / "nist" / f"{name}.dat").read_text().splitlines()[:60])
    errors = re.findall(r"^\s*B\d+\s+\S+\s+(\S+)\s*$", head, re.M)
    sigma = re.search(r"Residual\s+Standard Deviation\s+(\S+)", head)[1]
    return np.array([*errors, sigma], dtype=float)


@needs_reference
@pytest.mark.parametrize("name", NIST)
@pytest.mark.parametrize("large", [False, True])
def test_nist_standard_deviations(name, large):
    """Repeating every row changes the certified values by known factors, and the route with it."""
    features, y, intercept, theta = read_nist(FOLDER, name)
    m, size = len(y), len(theta)
    copies = 100_000 // (m * size) + 1 if large else 1
    result = fit(np.tile(features, (copies, 1)), np.tile(y, copies), intercept=intercept)
    found = np.append(result.standard_errors, result.sigma / np.sqrt(copies))
    found *= np.sqrt((copies * m - size) / (m - size))
    certified = certified_deviations(name)
    if large and name in ("Norris", "Pontius", "NoInt1", "NoInt2", "Longley"):
        assert result.route == "cholesky"
    if not certified.any():
        assert found.max() < 1e-14 * np.abs(y).max()
    else:  # Rounding Filip's powers to float64 has already changed the eighth digit.
        digits = 7 if name == "Filip" else 13 if result.route == "qr" else 9
        assert correct_digits(found, certified) > digits
