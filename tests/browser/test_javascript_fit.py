"""The browser's arithmetic, against Python's and against exact fractions."""

import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from normaleq import fit, labs, solvers
from normaleq.labs.assets import script

random = np.random.default_rng(0)
CASES = {
    "no points": ([], []),
    "one point": ([3], [5]),
    "one point at the origin": ([0], [0]),
    "two points": ([1, 2], [5, 3]),
    "all x equal": ([0.1] * 3, [1, 2, 4]),
    "all x zero": ([0, 0], [1, 3]),
    "x equal but for rounding": ([0.1 + 0.2, 0.3, 0.3], [1, 2, 4]),
    "all x equal and large": ([1.7e9] * 3, [1, 2, 4]),
    "x nearly equal": ([1, 1, 1 + 2**-20], [1, 2, 4]),
    "constant y": ([1, 2, 3], [7, 7, 7]),
    "timestamps": (1.7e9 + 60 * np.arange(8), random.normal(20, 1, 8)),
    "tiny x and huge y": (1e-20 * random.normal(size=5), 1e20 * random.normal(size=5)),
    "many": (random.normal(size=2000), random.normal(size=2000)),
}


@pytest.fixture(scope="module")
def call(browser):
    page = browser.new_page()
    address = 'URL.createObjectURL(new Blob([code], { type: "text/javascript" }))'
    page.evaluate(
        f"async (code) => {{ window.module = await import({address}) }}", script("statistics")
    )
    yield lambda expression, *inputs: page.evaluate(
        f"([a, b]) => module.{expression}", list(inputs)
    )
    page.close()


@pytest.mark.parametrize(("x", "y"), CASES.values(), ids=CASES)
def test_a_line(call, x, y):
    lab = labs.FitLab(x, y)
    theta, rank = (call(f"fitPolynomial(a).{name}", lab.points) for name in ("theta", "rank"))
    noise = 1e-13 * np.abs(y).max(initial=0) / np.array([1, np.abs(x).max(initial=0) or 1])
    assert np.all(np.abs(theta - lab.theta) <= 1e-7 * np.abs(lab.theta) + noise)
    if len(x):
        with warnings.catch_warnings(action="ignore"):
            result = fit(x, y)
        assert rank == result.rank
        assert np.all(np.abs(theta - result.theta) <= 1e-9 * np.abs(result.theta) + noise)


@pytest.mark.parametrize("degree", [2, 3, 5, 9])
@pytest.mark.parametrize("x", [np.arange(12), np.arange(12) // 4 - 1, np.arange(12) + 40])
def test_a_polynomial(call, x, degree):
    y = np.cos(np.arange(12))
    lab = labs.FitLab(x, y, degree=degree)
    exact = solvers.exact(np.vander(x, degree + 1, increasing=True), y)
    assert_allclose(call("fitPolynomial(a, b).theta", lab.points, degree), exact, 1e-7, 1e-12)
    assert_allclose(lab.theta, exact, 1e-7, 1e-12)


@pytest.mark.parametrize(("x", "y"), CASES.values(), ids=CASES)
def test_hubers_fit(call, x, y):
    lab = labs.FitLab(x, y)
    theta = np.array(call("fitHuber(a, 1).theta", lab.points), dtype=float)
    assert_allclose(theta, lab.huber_theta, 1e-5, 1e-9)


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 7, 30, 1998])
def test_students_t(call, freedom):
    assert call("student95(a)", freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-9)
