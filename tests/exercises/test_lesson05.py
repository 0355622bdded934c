import numpy as np
import pandas as pd
import pytest
from scipy.linalg import null_space

from verdicts import assert_right, assert_wrong

RIGHT = [
    ("which_are_singular", "E, a and d"),
    ("which_are_singular", ["a", "d", "e"]),
    ("null_vector", [-2, -2, 2, -2]),
    ("indicators", lambda labels: pd.get_dummies(labels, drop_first=True)),
    ("indicators", lambda labels: labels[:, None] == np.unique(labels)[:-1]),
    ("shortest_solution", (1, 1 / 5, 3 / 5)),
    ("is_determined", lambda X, new: np.allclose(new @ null_space(X), 0)),
    (
        "solutions_predict_alike",
        "X'X theta = X'X theta_hat\nX'X(theta - theta_hat) = 0\n||X(theta - theta_hat)||^2 = 0\n"
        "X theta_hat = X theta",
    ),
    ("solutions_predict_alike", "XᵀX(θ̂ − θ) = 0\n‖Xθ̂ − Xθ‖² = 0\nXθ̂ − Xθ = 0\nXθ = Xθ̂"),
]
WRONG = [
    ("which_are_singular", "abde", "ill-conditioned"),
    ("which_are_singular", "ae", "21 columns"),
    ("which_are_singular", "xyz", "letters from"),
    ("null_vector", [0, 0, 0, 0], "not zero"),
    ("null_vector", [0, 1, -1, 1], "ones column"),
    ("indicators", pd.get_dummies, "the trap"),
    ("indicators", lambda labels: np.unique(labels, return_inverse=True)[1], "in an order"),
    ("indicators", lambda labels: labels == labels[0], "Each category but one"),
    ("indicators", lambda labels: labels.missing, "AttributeError"),
    ("shortest_solution", (1, 2, 0), "drops the feet"),
    ("is_determined", lambda X, new: null_space(X).size == 0, "whether θ is unique"),
    ("solutions_predict_alike", "Xθ = Xθ̂", "3 steps or more"),
    ("solutions_predict_alike", "X'X(θ - θ̂) = 0", "Carry on"),
    ("solutions_predict_alike", "X'Xθ = X'Xθ̂\nX'X(θ - θ̂) = 0\nXθ̂ = Xθ", "cancelling Xᵀ"),
    ("solutions_predict_alike", "X'Xθ = X'Xθ̂\nθ = θ̂", "does not follow"),
    ("solutions_predict_alike", "Xθ = y", "does not follow"),
    ("solutions_predict_alike", "θ = (X'X)^-1 X'y\nθ = θ̂\nXθ = Xθ̂", "needs an inverse"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_other_right_answers_pass(name, answer):
    assert_right(name, answer)


@pytest.mark.parametrize(("name", "answer", "words"), WRONG)
def test_usual_mistakes_get_their_own_words(name, answer, words):
    assert_wrong(name, answer, words)
