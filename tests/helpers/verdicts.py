"""Assert what `check` says."""

from normaleq import check


def assert_right(name, answer):
    feedback = check(name, answer)
    assert feedback.status == "correct", feedback


def assert_wrong(name, answer, words):
    feedback = check(name, answer)
    assert feedback.status == "not quite", feedback
    assert words in feedback.message
