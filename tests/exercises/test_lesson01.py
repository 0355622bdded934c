import numpy as np
import pytest
import sympy as sp

from verdicts import assert_right, assert_wrong

m, n = sp.symbols("m n")
A, theta = sp.MatrixSymbol("A", n + 1, m), sp.MatrixSymbol("theta", n + 1, 1)


def ones(features):
    return np.ones((len(features), 1))


RIGHT = [
    ("first_prediction", 210),
    ("shape_of_X", np.zeros((200, 6)).shape),
    ("read_an_entry", 1232),
    ("last_row", " (B) "),
    ("predict", lambda f, t: t[0] + f @ t[1:]),
    ("predict", lambda f, t: [t[0] + sum(t[1:] * row) for row in f]),
    ("misses", lambda X, y, t: np.squeeze(y) - X.dot(t)),
    ("examples_in_columns", (theta.T * A).T),
    ("examples_in_columns", "A.T*theta"),
    ("examples_in_columns", "A.T @ theta"),
    ("examples_in_columns", "A^T theta"),
    ("examples_in_columns", "(theta' A)'"),
]
WRONG = [
    ("first_prediction", 180, "starts from 30"),
    ("shape_of_X", (200, 5), "ones column"),
    ("shape_of_X", (6, 200), "Xᵀ"),
    ("read_an_entry", 2225, "counts from 0"),
    ("last_row", "c", "That is true"),
    ("predict", lambda f, t: f @ t, "no ones column"),
    ("predict", lambda f, t: f.dot(t), "no ones column"),
    ("predict", lambda f, t: np.hstack([f, ones(f)]) @ t, "must come first"),
    ("predict", lambda f, t: t * np.hstack([ones(f), f]), "`@`"),
    ("predict", lambda f, t: t[0] + f * t[1:], "`@`"),
    ("misses", lambda X, y, t: y - X @ t, "broadcasts"),
    ("misses", lambda X, y, t: (y - X @ t).flatten(), "too late"),
    ("misses", lambda X, y, t: X @ t - y.flatten(), "sign"),
    ("examples_in_columns", theta.T * A, "in a row"),
    ("examples_in_columns", A * theta, "does not exist"),
    ("examples_in_columns", "theta' A", "in a row"),
    ("examples_in_columns", "A theta", "does not exist"),
    ("examples_in_columns", "X theta", "A in place of X"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_other_right_answers_pass(name, answer):
    assert_right(name, answer)


@pytest.mark.parametrize(("name", "answer", "words"), WRONG)
def test_usual_mistakes_get_their_own_words(name, answer, words):
    assert_wrong(name, answer, words)
