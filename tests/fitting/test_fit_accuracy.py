"""`fit` against exact rational arithmetic."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from benchmarks.accuracy import correct_digits, planted, with_ones
from hypothesis import given, settings
from hypothesis import strategies as st

from normaleq import RankWarning, diagnose, fit, solvers
from normaleq.fitting.doubled import SlicedMatrix, two_product

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
generators = st.integers(0, 2**32).map(np.random.default_rng)
fractions = np.frompyfunc(Fraction, 1, 1)


def error(theta, truth, X, y):
    """Relative, except that a coefficient that contributes little is judged against y."""
    lengths = np.linalg.norm(X, axis=0)
    scale = np.maximum(np.abs(truth) * lengths, 1e-3 * np.linalg.norm(y))
    return np.max(np.abs(theta - truth) * lengths / scale)


def exact_ridge(X, y, ridge, weights, intercept=True):
    """Solves (XᵀWX + λD)θ = XᵀWy in fractions."""
    X, weighted = fractions(X), fractions(X).T * fractions(weights)
    D = np.diag([0] * intercept + [Fraction(ridge)] * (X.shape[1] - intercept))
    A, b = sympy.Matrix(weighted @ X + D), sympy.Matrix(weighted @ fractions(y))
    return np.array(A.LUsolve(b), dtype=float)[:, 0]


def dependent_features(rng):
    """Exact dependencies, often through the ones column, in units up to 1e12 apart."""
    m, free, made = rng.integers(2, 15), rng.integers(1, 5), rng.integers(1, 4)
    base = rng.integers(-50, 50, (m, free)) * 2.0 ** rng.integers(-5, 5, free)
    recipes = rng.integers(-3, 4, (free + 1, made)) * (rng.random((free + 1, made)) < 0.6)
    features = rng.permutation(np.column_stack([base, with_ones(base) @ recipes]), axis=1)
    return features * 2.0 ** rng.integers(-20, 21, free + made), rng.normal(size=m)


@seeded
@given(generators, st.floats(0, 11), st.booleans())
def test_every_digit_is_right_whatever_the_condition_and_units(rng, power, intercept):
    features, y = planted(rng, 10**power)
    truth = solvers.exact(with_ones(features, intercept), y)
    assert correct_digits(fit(features, y, intercept=intercept).theta, truth) > 14.5


@seeded
@given(generators, st.floats(0, 11))
def test_offsets_cost_no_digits_in_theta_or_residuals(rng, power):
    features = rng.normal(size=(12, 3)) + 10**power * rng.uniform(0.5, 1, 3)
    X, y = with_ones(features), rng.normal(size=12)
    result, truth = fit(features, y), solvers.exact(X, y, fractions=True)
    assert correct_digits(result.theta, truth.astype(float)) > 14.5
    residuals = (fractions(y) - fractions(X) @ truth).astype(float)
    assert result.residuals == pytest.approx(residuals, rel=0, abs=1e-14)


@seeded
@given(generators, st.floats(0, 9), st.sampled_from([0, 1e-20, 1e-6, 1, 1e9]), st.booleans())
def test_weights_and_ridge_solve_their_normal_equation(rng, power, ridge, intercept):
    features, y = planted(rng, 10**power, rows=12, columns=3, units=4)
    X, weights = with_ones(features, intercept), 10 ** rng.uniform(-2, 4, 12)
    weights[0] = 0
    result = fit(features, y, intercept=intercept, ridge=ridge, weights=weights)
    assert error(result.theta, exact_ridge(X, y, ridge, weights, intercept), X, y) < 1e-13


@seeded
@given(generators)
def test_dependent_columns_get_the_shortest_solution_in_their_own_units(rng):
    features, y = dependent_features(rng)
    with pytest.warns(RankWarning):
        result = fit(features, y)
    X = with_ones(features)
    assert result.rank == sympy.Matrix(fractions(X)).to_DM().rank()
    assert result.theta == pytest.approx(solvers.exact(X, y), rel=1e-12, abs=1e-40)


@seeded
@given(generators, st.sampled_from([1e-30, 1e-8, 1, 1e5]), st.booleans())
def test_ridge_on_dependent_columns_is_exact_however_small(rng, ridge, intercept):
    features, y = dependent_features(rng)
    X, weights = with_ones(features, intercept), rng.uniform(1, 3, len(y))
    result = fit(features, y, intercept=intercept, ridge=ridge, weights=weights)
    assert error(result.theta, exact_ridge(X, y, ridge, weights, intercept), X, y) < 1e-11


@seeded
@given(generators, st.sampled_from([np.float32, np.float64]), st.integers(-12, 12))
def test_a_dependency_in_decimals_is_found_and_spares_a_tiny_column(rng, dtype, power):
    a, b, other = rng.integers(1, 9999, (3, 20)) / 100
    features = np.column_stack([a, other * 10.0**power, b, np.round(a + b, 2)]).astype(dtype)
    y = rng.normal(size=20)
    assert diagnose(features).dependent_columns == [1, 3, 4]
    with pytest.warns(RankWarning, match="x4 = x1 [+] x3"):
        theta = fit(features, y).theta
    t0, ta, t_other, tb = solvers.exact(with_ones(features[:, :3]), y)
    share = (ta + tb) / 3
    expected = np.array([t0, ta - share, t_other, tb - share, share])
    assert error(theta, expected, with_ones(features), y) < 1e4 * np.finfo(dtype).eps


@pytest.mark.parametrize("degree", [5, 10, 14])
def test_a_polynomial_keeps_every_column(degree):
    x = np.linspace(0, 1, 40)
    features, y = np.vander(x, degree + 1, increasing=True)[:, 1:], np.sin(9 * x)
    result = fit(features, y)
    assert result.rank == degree + 1
    assert correct_digits(result.theta, solvers.exact(with_ones(features), y)) > 14.5


def test_an_exact_fit_has_exact_zeros():
    result = fit([[1, 7], [2, 3], [4, 4], [9, 1]], [3, 6, 12, 27])
    assert result.theta.tolist() == [0, 3, 0]
    assert result.residuals.tolist() == [0, 0, 0, 0]
    assert (result.cost, result.r_squared) == (0, 1)


@pytest.mark.parametrize(
    ("x_unit", "y_unit"), [(1e200, 1e200), (1e-200, 1e-200), (1e200, 1), (1, 1e-300)]
)
@pytest.mark.filterwarnings("error")
def test_extreme_magnitudes(x_unit, y_unit):
    x, y = np.array([1.0, 2, 4, 7]), np.array([2.0, 3, 9, 11])
    plain, scaled = fit(x, y), fit(x * x_unit, y * y_unit)
    assert scaled.theta / [y_unit, y_unit / x_unit] == pytest.approx(plain.theta, rel=1e-13)
    assert scaled.r_squared == pytest.approx(plain.r_squared, rel=1e-13)
    assert "Rank 2 of 2" in repr(scaled)
    assert diagnose(np.column_stack([x, 3 * x]) * x_unit).dependent_columns == [1, 2]


@pytest.mark.parametrize("unit", [1e200, 1e-200])
def test_a_coefficient_beyond_float64_is_refused(unit):
    with pytest.raises(ValueError, match=r"coefficient of x1 is beyond.*Change the units"):
        fit(np.array([1, 2, 4]) * unit, np.array([2, 3, 9]) / unit)


@seeded
@given(generators, st.booleans())
def test_doubled_products_keep_30_digits(rng, transposed):
    A, B = rng.uniform(-1, 1, (2, 9, 9))
    high, low = SlicedMatrix(A).times((B, np.zeros_like(B)), transposed=transposed)
    exact = fractions(A.T if transposed else A) @ fractions(B)
    assert np.abs(fractions(high) + fractions(low) - exact).max() < 1e-30
    assert np.array_equal(sum(map(fractions, two_product(A, B))), fractions(A) * fractions(B))
