import numpy as np
import pytest
import sympy as sp

from normaleq import fit
from verdicts import assert_right, assert_wrong

m, n = sp.symbols("m n", positive=True, integer=True)
X, W = sp.MatrixSymbol("X", m, n + 1), sp.MatrixSymbol("W", m, m)


def residual_growth():
    return fit([0, 1, 2, 9], [4, 1, 5, 12]).residuals - fit([0, 1, 2, 9], [4, 1, 5, 2]).residuals


def by_normal_equation(X, y, weights):
    return np.linalg.inv(X.T @ np.diag(weights) @ X) @ X.T @ (weights * y)


def power_fit(inputs, targets, undo):
    slope, bias = np.polyfit(inputs, targets, 1)
    return undo(bias), slope


def search(x, y, score):
    lines = []
    for x1, y1 in zip(x, y, strict=True):
        for x2, y2 in zip(x[x > x1], y[x > x1], strict=True):
            slope = (y2 - y1) / (x2 - x1)
            lines.append((score(y - y1 - slope * (x - x1)), y1 - slope * x1, slope))
    return min(lines)[1:]


RIGHT = [
    ("hidden_slip", residual_growth()[-1]),
    ("linear_in_theta", "e, a and b"),
    ("mend_the_weights", by_normal_equation),
    ("mend_the_weights", lambda X, y, w: fit(X[:, 1:], y, weights=w).theta),
    ("weighted_hat_matrix", (W * X * (X.T * W * X).I * X.T).T),
    ("power_law", lambda x, y: power_fit(np.log2(x), np.log2(y), np.exp2)),
    ("least_median_line", lambda x, y: search(x, y, lambda r: np.median(r**2))),
]
WRONG = [
    ("hidden_slip", 10, "stood still"),
    ("hidden_slip", 10 * (1 / 4 + 36 / 50), "prediction rises"),
    ("hidden_slip", 10 * (1 - 36 / 50), "left out 1/m"),
    ("outlier_advice", "b", "residual of zero"),
    ("linear_in_theta", "ab", "two known columns"),
    ("linear_in_theta", "abce", "inside the exponential"),
    ("mend_the_weights", lambda X, y, w: np.linalg.lstsq(np.diag(w) @ X, w * y)[0], "w²"),
    ("mend_the_weights", lambda X, y, w: np.linalg.pinv(np.diag(w**0.5) @ X) @ y, "Scale y"),
    ("mend_the_weights", lambda X, y, w: by_normal_equation(X, y, w**0.5), "w itself"),
    ("weighted_hat_matrix", X * (X.T * W * X).inv() * X.T, "right side"),
    ("weighted_hat_matrix", (X.T * W * X).inv() * X.T * W, "turns y into θ"),
    ("power_law", lambda x, y: power_fit(np.log(x), np.log(y), float), "Undo the logarithm"),
    ("power_law", lambda x, y: power_fit(x, np.log(y), np.exp), "log of x too"),
    ("power_law", lambda x, y: power_fit(np.log10(x), np.log10(y), np.exp), "raise 10"),
    ("least_median_line", lambda x, y: search(x, y, lambda r: abs(r).sum()), "every point"),
    ("least_median_line", lambda x, y: fit(x, y).theta, "least squares line"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_other_right_answers_pass(name, answer):
    assert_right(name, answer)


@pytest.mark.parametrize(("name", "answer", "words"), WRONG)
def test_usual_mistakes_get_their_own_words(name, answer, words):
    assert_wrong(name, answer, words)
