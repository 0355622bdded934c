import numpy as np
import pandas as pd
import pytest
import sympy as sp
from sklearn.preprocessing import OneHotEncoder

from normaleq.explorer import Explorer
from verdicts import assert_right, assert_wrong

n = sp.Symbol("n", positive=True, integer=True)
A, theta = sp.MatrixSymbol("A", n + 1, n + 1), sp.MatrixSymbol("theta", n + 1, 1)


def dummies(labels, categories, **options):
    return pd.get_dummies(pd.Categorical(labels, categories), **options)


def one_hot(labels, categories):
    encoder = OneHotEncoder(categories=[categories], drop="first", sparse_output=False)
    return encoder.fit_transform(np.array(labels, dtype=object)[:, None])


def errors(x, y, test, line_from, mean_from):
    line = np.polyval(np.polyfit(x[line_from], y[line_from], 1), x[test])
    guesses = line, y[mean_from].mean()
    return tuple(np.linalg.norm(y[test] - guess) / test.sum() ** 0.5 for guess in guesses)


RIGHT = [
    ("complete_rows", 100 - len({*range(10), *range(6, 21)})),
    ("new_baseline", np.array([0, -85]) - 840),
    ("report_claim", "(B)"),
    ("indicators_for_new_rows", lambda new, known: dummies(new, known, drop_first=True)),
    ("indicators_for_new_rows", one_hot),
    ("honest_errors", lambda x, y, test: errors(x, y, test, ~test, ~test)),
    ("recoded_theta", (A.T * A).inv() * A.T * theta),
    ("explore_countries", -4.00),
]
WRONG = [
    ("complete_rows", 100 - 10 - 15, "only once"),
    ("complete_rows", 100 - 60, "garden"),
    ("complete_rows", 100 - 4, "One gap"),
    ("new_baseline", [-840, -85], "Chinstrap from Gentoo"),
    ("new_baseline", [840, 840 + 85], "signs"),
    ("report_claim", "c", "contains 0"),
    ("indicators_for_new_rows", dummies, "baseline"),
    ("indicators_for_new_rows", lambda new, _: pd.get_dummies(new, drop_first=True), "new labels"),
    ("indicators_for_new_rows", lambda new, known: one_hot(new, known).T, "transposed"),
    ("honest_errors", lambda x, y, test: errors(x, y, test, test | ~test, test), "Both"),
    ("honest_errors", lambda x, y, test: errors(x, y, test, ~test, test), "mean still"),
    ("honest_errors", lambda x, y, test: errors(x, y, test, ~test, test | ~test), "all of y"),
    ("honest_errors", lambda x, y, test: errors(x, y, test, test | ~test, ~test), "every row"),
    ("recoded_theta", A * theta, "undo A"),
    ("explore_countries", -4.85, "as well"),
    ("explore_countries", 4.0, "sign"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_other_right_answers_pass(name, answer):
    assert_right(name, answer)


@pytest.mark.parametrize(("name", "answer", "words"), WRONG)
def test_usual_mistakes_get_words_of_their_own(name, answer, words):
    assert_wrong(name, answer, words)


def test_the_explorer_gives_the_answer_that_its_exercise_expects():
    result = Explorer("countries", features=["continent", "fertility_rate"]).result
    assert_right("explore_countries", result.theta[result.names.index("fertility_rate")])
