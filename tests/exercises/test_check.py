import numpy as np
import pytest

from normaleq import check, exercises
from verdicts import assert_wrong


def unfinished(*_):
    raise NotImplementedError


@pytest.mark.parametrize("answer", [..., None, (1, ...)])
def test_a_blank_is_not_yet(answer):
    feedback = check("shape_of_X", answer)
    assert (feedback.status, bool(feedback)) == ("not yet", False)


@pytest.mark.parametrize("function", [lambda *_: ..., lambda *_: None, unfinished])
def test_an_unfinished_function_is_not_yet(function):
    assert check("cost", function).status == "not yet"


@pytest.mark.parametrize("name", exercises.names())
def test_nonsense_gets_words_and_never_a_traceback(name):
    nonsense = ["seven", {}, [[1], [2, 3]], np.nan, -987.6, np.zeros((7, 3)), object(), print, 1j]
    nonsense += [lambda *_: 1 / 0, lambda *_: "text", lambda *_: np.full(2, np.nan)]
    assert [answer for answer in nonsense if check(name, answer)] == []


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(ValueError, match="Did you mean 'gradient'"):
        check("gradeint", 1)


def test_a_function_that_is_right_on_one_input_only_fails():
    assert_wrong("predict", lambda features, theta: np.array([4.0, 7.0, 13.0]), "shape")


def test_an_exception_is_quoted():
    assert_wrong("cost", lambda X, y, theta: 1 / 0, "ZeroDivisionError")


def test_changing_an_argument_is_pointed_out():
    def misses(X, y, theta):
        y = y.ravel()
        y -= X @ theta
        return y

    assert_wrong("misses", misses, "changes an array")


def test_the_learners_text_stays_text():
    page = check("read_an_entry", "<img src=x> $a$")._repr_html_()
    assert "<img" not in page
    assert "&lt;img src=x&gt;" in page
