"""Large inputs: which route runs, that both agree, and what they allocate."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from benchmarks.accuracy import correct_digits, planted

from normaleq import RankWarning, diagnose, fit
from normaleq.fitting import accurate
from normaleq.fitting.problem import read_problem

ROWS = 30_000


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(ROWS, 5))
    return features, 2 + features @ [1, -2, 3, 4, 5] + rng.normal(size=ROWS)


def peak_bytes(call):
    tracemalloc.start()
    try:
        return call(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("condition", [1, 8, 50, 300])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("ridge", "weighted"), [(0, False), (0, True), (0.5, False), (0.5, True)])
def test_the_fast_route_agrees_with_the_accurate_one(condition, intercept, ridge, weighted):
    rng = np.random.default_rng(condition)
    features, y = planted(rng, condition, rows=ROWS, units=3)
    weights = rng.uniform(0.1, 3, ROWS) if weighted else None
    result = fit(features, y, intercept=intercept, ridge=ridge, weights=weights)
    truth = accurate.solve(read_problem(features, y, intercept, ridge, weights))
    assert result.route == "cholesky"
    assert correct_digits(result.theta, truth.theta) > 11
    assert result.residuals == pytest.approx(truth.residuals, rel=0, abs=1e-12)
    gram, true_gram = result._R.T @ result._R, truth.R.T @ truth.R
    lengths = np.sqrt(np.diag(true_gram))
    assert np.abs((gram - true_gram) / np.outer(lengths, lengths)).max() < 1e-13


def test_timestamps_take_the_fast_route_and_keep_their_digits(data):
    features, y = data
    features[:, 0] = 1.7e9 + np.arange(ROWS)
    y += 1e6 + np.arange(ROWS) / 100
    result, truth = fit(features, y), accurate.solve(read_problem(features, y, True, 0, None))
    assert result.route == "cholesky"
    assert correct_digits(result.theta, truth.theta) > 12


def test_small_problems_take_the_accurate_route(data):
    assert fit(data[0][:1000], data[1][:1000]).route == "qr"


def test_large_ill_conditioned_data_get_every_digit():
    rng = np.random.default_rng(0)
    features = rng.integers(-(10**10), 10**10, (ROWS, 5))
    features[:, 4] = features[:, 0] + rng.integers(-1, 2, ROWS)
    # Each row comes twice, with opposite errors, so the planted θ is exactly the best.
    y, errors = 7 + features @ [1, 2, 3, 4, 5], rng.integers(-1000, 1000, ROWS)
    result = fit(np.vstack([features, features]), np.append(y + errors, y - errors))
    assert (result.route, result.rank) == ("qr", 6)
    assert result.theta == pytest.approx([7, 1, 2, 3, 4, 5], rel=1e-14)


@pytest.mark.parametrize(
    ("make", "dtype"),
    [
        (lambda f: f[:, 0] + f[:, 1], np.float64),
        (lambda f: f[:, 0] + 1e15, np.float64),
        (lambda f: f[:, 0] + 1e6, np.float32),
        (lambda f: 0.1, np.float64),
        (lambda f: 0, np.float64),
    ],
)
def test_large_dependent_data_are_never_passed_as_full_rank(data, make, dtype):
    features, y = data
    features[:, 4] = make(features)
    with pytest.warns(RankWarning, match="x5"):
        result = fit(features.astype(dtype), y)
    assert (result.route, result.rank) == ("qr", 5)


@pytest.mark.parametrize("rows", [512, 4096, 200_000])
def test_rounding_in_long_sums_does_not_hide_a_dependency(rows):
    groups = np.sort(np.random.default_rng(0).integers(0, 3, rows))
    assert (
        diagnose(np.column_stack([np.eye(3)[groups], 0.1 * groups, np.full(rows, 0.7)])).rank == 3
    )


@pytest.mark.parametrize(
    ("x_unit", "y_unit"), [(1e200, 1), (1e-200, 1), (1e-90, 1e-250), (1, 1e305)]
)
@pytest.mark.filterwarnings("error")
def test_large_data_of_extreme_magnitude(data, x_unit, y_unit):
    features, y = data
    theta = fit(features * x_unit, y * y_unit).theta / y_unit
    assert theta * [1, *[x_unit] * 5] == pytest.approx(fit(features, y).theta, rel=1e-12)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize("intercept", [True, False])
def test_the_fast_route_does_not_miss_a_bad_entry(data, bad, intercept):
    features, y = data
    features[20_001, 3] = bad
    with pytest.raises(ValueError, match="row 20001, column 3"):
        fit(features, y, intercept=intercept)


def test_a_large_exact_fit_prints_no_noise(data):
    text = repr(fit(data[0], data[0] @ [1, 0, 3, 0, 0.1]))
    assert "cholesky" in text
    assert "e-" not in text


@pytest.mark.parametrize("offset", [0, 100])
@pytest.mark.parametrize("wrap", [np.asarray, pd.DataFrame])
def test_tall_data_are_not_copied(offset, wrap):
    rng = np.random.default_rng(0)
    values, y = rng.normal(offset, size=(200_000, 20)), rng.normal(offset, size=200_000)
    features = wrap(values)
    assert peak_bytes(lambda: fit(features, y))[1] < values.nbytes / 2


def test_wide_data_form_no_square_matrix():
    rng = np.random.default_rng(0)
    features, y = rng.normal(size=(20, 8000)), rng.normal(size=20)
    with pytest.warns(RankWarning, match="Too few rows") as caught:
        result, peak = peak_bytes(lambda: fit(features, y))
    assert len(str(caught[0].message)) < 400
    shortest = np.linalg.lstsq(np.column_stack([np.ones(20), features]), y)[0]
    assert result.theta == pytest.approx(shortest, rel=0, abs=1e-15)
    assert len(repr(result).splitlines()) < 20
    others = (lambda: fit(features, y, ridge=1), lambda: repr(diagnose(features)))
    assert max(peak, *(peak_bytes(call)[1] for call in others)) < 8 * 8000**2 / 8
