from fractions import Fraction

import numpy as np
import pytest
import sympy

from normaleq import solvers

DIRECT = [solvers.inverse, solvers.cholesky, solvers.qr, solvers.svd, solvers.exact]
X, Y = [[1, 1], [1, 2], [1, 3]], [1, 2, 2]


@pytest.mark.parametrize("solve", [*DIRECT, solvers.gradient_descent])
def test_three_points(solve):
    assert solve(X, Y) == pytest.approx([2 / 3, 1 / 2])
    with pytest.raises(ValueError, match="row 1"):
        solve(X, [1, np.nan, 2])


@pytest.mark.parametrize("solve", DIRECT)
def test_integers_do_not_overflow(solve):
    design = np.array([[1, 50_000], [1, 60_000], [1, 80_000]], dtype=np.int32)
    assert solve(design, design @ [7, 2]) == pytest.approx([7, 2])


def test_exact_keeps_fractions_on_request():
    assert solvers.exact(X, Y, fractions=True).tolist() == [Fraction(2, 3), Fraction(1, 2)]


@pytest.mark.parametrize(("m", "rank", "size"), [(6, 3, 3), (6, 2, 4), (2, 2, 5), (3, 0, 2)])
def test_exact_and_svd_agree_with_sympys_pseudoinverse(m, rank, size):
    rng = np.random.default_rng(0)
    design = rng.integers(-5, 6, (m, rank)) @ rng.integers(-5, 6, (rank, size))
    y = rng.integers(-9, 9, m)
    expected = list(sympy.Matrix(design).pinv() @ sympy.Matrix(y))
    assert list(map(sympy.Rational, solvers.exact(design, y, fractions=True))) == expected
    assert solvers.svd(design, y) == pytest.approx(np.array(expected, dtype=float))


def test_forming_the_gram_matrix_loses_more_digits_than_qr():
    design = np.vander(np.linspace(0, 1, 30), 9)
    y = design @ np.ones(9)
    errors = {solve: np.abs(solve(design, y) - 1).max() for solve in DIRECT}
    assert max(errors[solvers.qr], errors[solvers.svd]) < 1e-9
    assert min(errors[solvers.inverse], errors[solvers.cholesky]) > 1e-8


def test_qr_refuses_wide_input():
    with pytest.raises(np.linalg.LinAlgError, match="more columns than rows"):
        solvers.qr([[1, 2]], [3])


def test_gradient_descent_refuses_to_diverge_unless_watched():
    with pytest.raises(ValueError, match=r"must be below 0\.361"):
        solvers.gradient_descent(X, Y, rate=0.4)
    path = solvers.gradient_descent(X, Y, rate=0.4, steps=50, start=[1, 0], path=True)
    assert path.shape == (51, 2)
    assert path[0].tolist() == [1, 0]
    assert np.abs(path[-1]).max() > 1000


@pytest.mark.parametrize("options", [{"rate": 0}, {"steps": -1}, {"start": [1, 2, 3]}])
def test_gradient_descent_checks_its_options(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        solvers.gradient_descent(X, Y, **options)
