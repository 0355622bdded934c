import numpy as np
import pytest
import sympy as sp

from normaleq import solvers
from verdicts import assert_right, assert_wrong

low, high = sp.symbols("lambda_min lambda_max")
THREE_X, THREE_Y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([2.0, 1, 6])
START = np.array([2.0, 0])


def library_step(X, y, theta, rate):
    return solvers.gradient_descent(X, y, rate=rate, steps=1, start=theta, path=True)[-1]


def in_turn(X, y, theta, rate):
    theta = theta.copy()
    for j, column in enumerate(X.T):
        theta[j] += rate * np.mean(column * (y - X @ theta))
    return theta


def in_place(X, y, theta, rate):
    theta[:] = library_step(X, y, theta, rate)
    return theta


def squares(XtX, Xty, yty):
    theta = np.linalg.inv(XtX) @ Xty
    return theta @ XtX @ theta - 2 * Xty @ theta + yty


RIGHT = [
    ("one_step_by_hand", library_step(THREE_X, THREE_Y, START, 0.3)),
    ("rate_limit", sp.Rational(1, 2)),
    ("descent_claims", ["d", "c", "a"]),
    ("mend_the_step", library_step),
    ("best_rate", "α = 2 / (λ_max + λ_min)"),
    ("best_rate", 1 / (low / 2 + high / 2)),
    ("cost_from_sums", lambda XtX, Xty, yty, m: 0.5 * squares(XtX, Xty, yty) / m),
]
WRONG = [
    ("one_step_by_hand", library_step(THREE_X, THREE_Y, START, 3 * 0.3), "1/m"),
    ("one_step_by_hand", in_turn(THREE_X, THREE_Y, START, 0.3), "Measure them all first"),
    ("rate_limit", 2 / (5**2 / 100), "flattest"),
    ("rate_limit", 2 / 20**2, "XᵀX/m"),
    ("descent_claims", "ac", "targets are not in"),
    ("descent_claims", "acde", "steeper"),
    ("mend_the_step", in_turn, "Measure them all first"),
    ("mend_the_step", lambda X, y, t, rate: in_turn(X, y, t, rate * len(y)), "Both mistakes"),
    ("mend_the_step", lambda X, y, t, rate: library_step(X, y, t, rate * len(y)), "1/m"),
    ("mend_the_step", lambda X, y, t, rate: 2 * t - library_step(X, y, t, rate), "uphill"),
    ("mend_the_step", in_place, "changes an array"),
    ("best_rate", [2 / (low + high)], "returns a list"),
    ("best_rate", "1 / lambda_max", "steep part alone"),
    ("best_rate", 2 / high, "the limit"),
    ("best_rate", 1 / (low + high), "its own 1"),
    ("cost_from_sums", lambda XtX, Xty, yty, m: squares(XtX, Xty, yty) / m, "half"),
    ("cost_from_sums", lambda XtX, Xty, yty, m: squares(XtX, Xty, yty), "divides it by 2m"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_other_right_answers_pass(name, answer):
    assert_right(name, answer)


@pytest.mark.parametrize(("name", "answer", "words"), WRONG)
def test_usual_mistakes_get_their_own_words(name, answer, words):
    assert_wrong(name, answer, words)
