"""What an answer on the site may use of the answers above it."""

import json

import pytest

from normaleq.in_page.requests import lesson_of, reply_to

LESSON = [[0, "import numpy as np\nX = np.array([180.0])"], [4, "later = first()"]]
CALL = 'check("first_prediction", guess)'


@pytest.fixture(autouse=True)
def afresh():
    lesson_of.cache_clear()


def reply(code, *answers):
    context = {"cells": LESSON, "edited": [], "labs": [], "answers": list(enumerate(answers, 1))}
    details = {"cell": 9, "code": code, "call": CALL}
    return json.loads(reply_to(json.dumps({"action": "answer", "details": details, **context})))


@pytest.mark.parametrize(
    ("code", "answers"),
    [
        ("guess = first()", ["def first(): return X[0] + 30"]),
        ("guess = first()", ["def first(): return helper()\ndef helper(): return 210"]),
        ("guess = second()", ["def first(): return 200", "def second(): return first() + 10"]),
        ("guess = later", ["first = lambda: 210"]),
        ("guess = sum(parts)", ["parts = []\nparts.append(210)\nprint('mine')\nparts"]),
        ("guess = sqrt(210**2)", ["from math import sqrt"]),
        ("guess = a", ["a = 1", "a = 210\n1 / 0"]),
        ("guess = first() + X[0]", ["X = np.zeros(1)\ndef first(): return X[0] + 30"]),
        ("guess = first + X[0]", ["X -= 150\nfirst = X[0]"]),
        ("guess = X", ['X = 210\n\ncheck("earlier", X)']),
    ],
    ids=[
        "a function", "its helper", "through another", "through the lesson", "the whole box",
        "an import", "the latest", "the lesson's X stays", "and unchanged", "unless asked for",
    ],
)  # fmt: skip
def test_an_answer_has_the_names_of_those_above(code, answers):
    said = reply(code, *answers)
    assert (said["status"], said["printed"]) == ("correct", ""), said


def test_an_answer_that_changes_an_array_is_judged_alike_twice():
    assert [reply("X += 30\nguess = X")["status"] for _ in range(2)] == ["correct"] * 2


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ([], "or in an answer above this one"),
        (["def first(): return 1"], "`first`, which you gave in an answer above"),
        (["def first():\n    return 1 / 0"], "Line 2 of your code above, `return 1 / 0`"),
    ],
)
def test_a_fault_is_traced_to_the_answer_that_it_comes_from(answers, words):
    assert words in reply("guess = first()", *answers)["message"]
