import sys

import numpy as np
import pytest

from normaleq import check, exercises
from normaleq.exercises import Formula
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


@pytest.mark.parametrize("name", ["residual_maker", "mean_squared_error", "no_solution"])
def test_an_exercise_that_is_gone_gets_a_plain_message(name):
    verdict = check(name, 1)
    assert verdict.status == "not yet"
    assert "no longer counts" in verdict.message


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


@pytest.mark.parametrize(
    ("right", "given", "is_close"),
    [
        (0.04, 0.1, False),
        (0.19, 0.1, False),
        (-0.04, 0.01, False),
        ((5, 0.04), (5, 0.1), False),
        (0.123, 0.1, True),
        (0.0417, 0.04, True),
        (1.86, 1.8, True),
        ((0, 0.67), (0, 0.7), True),
    ],
)
def test_close_is_said_only_of_what_is_close(right, given, is_close):
    assert ("That is close" in exercises.Value(right, "")(given).message) == is_close


def test_the_learners_text_stays_text():
    page = check("read_an_entry", "<img src=x> $a$")._repr_html_()
    assert "<img" not in page
    assert "&lt;img src=x&gt;" in page


def ones(features):
    return np.column_stack([np.ones(len(features)), features])


def squared_cut_off(X, y, cutoff):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    kept = s**2 > cutoff * s[0] ** 2
    return Vt[kept].T @ (U[:, kept].T @ y / s[kept])


def full_rank_or_still_short(X, x):
    rank, p = np.linalg.matrix_rank, X.shape[1]
    return rank(X) == p or rank(np.vstack([X, x])) < p


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("svd_solve", squared_cut_off, "compares the squares"),
        ("is_determined", full_rank_or_still_short, "you return `True`"),
        ("predict", lambda theta, features: ones(features) @ theta, "another order"),
        ("predict", lambda t, f: ones(f) @ t, "another order"),
        ("gradient", lambda t, X, y: X.T @ (X @ t - y) / len(y), "another order"),
        ("predict", lambda f, t: t @ ones(f), "Check the order"),
        ("predict", lambda f, t: (np.matrix(ones(f)) @ t).ravel(), "np.asarray"),
        ("cost_in_dollars", 10 ^ 6, "`**`"),
        ("cost_in_dollars", 1000 ^ 2, "`**`"),
        ("cost", lambda X, y, t: np.sum((X @ t - y) ^ 2), "`**`"),
        ("line_by_hand", (1.4, 0.9), "more digits"),
        ("cost_by_hand", 1.8, "more digits"),
        ("shape_of_X", 200, "should be 2 numbers, but you gave 1"),
        ("cost_by_hand", (1, 2), "should be 1 number, but you gave 2"),
        ("cost_by_hand", "11/6", "quotes"),
        ("cost_by_hand", 11, "RSS"),
        ("cost", lambda X, y, t: np.sum((X @ t - y) ** 2), "RSS"),
        ("cost", lambda X, y, t: np.mean((X @ t - y) ** 2), "MSE"),
        ("gradient", lambda X, y, t: 2 * X.T @ (X @ t - y), "RSS"),
        ("gradient_by_hand", (-6, -10), "RSS"),
        ("gradient_by_hand", (-2, -3.33), "MSE"),
        ("weighted_gradient", "2X'W(Xθ - y)", "RSS"),
        ("one_step_by_hand", (2.6, 1.4), "MSE"),
        ("mend_the_step", lambda X, y, t, a: t - 2 * a * X.T @ (X @ t - y), "RSS"),
        ("cost_from_sums", lambda A, b, c, m: (c - np.linalg.solve(A, b) @ b) / 2, "half the RSS"),
        ("cost", lambda *_: sys.exit(), "SystemExit"),
        ("indicators", lambda *_: sys.exit(), "SystemExit"),
    ],
)
@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_advice_names_the_real_cause(name, answer, words):
    assert_wrong(name, answer, words)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("indicators_for_new_rows", lambda L, C: np.column_stack([c == L for c in C[1:]])),
        ("indicators_for_new_rows", lambda L, C: np.eye(len(C))[[C.index(x) for x in L], 1:]),
        ("recoded_theta", "((XA)'(XA))^-1 (XA)'y"),
        ("recoded_theta", "(A'X'XA)^-1 A'X'X theta"),
    ],
)
def test_a_right_answer_by_another_road_passes(name, answer):
    assert check(name, answer)


@pytest.mark.parametrize("name", ["cost", "indicators", "bootstrap_errors"])
def test_a_learners_prints_are_shown_once(name, capsys):
    check(name, lambda *_: print("here") or 1)
    assert capsys.readouterr().out == "here\n"


@pytest.mark.parametrize(
    "kind",
    [
        exercises.Choice("a", "Yes.", {"b": "No."}),
        exercises.Selection("a", "Yes.", {"b": "No."}),
        exercises.Value(1, "Yes."),
        exercises.Function(abs, [(-1,)], "Yes."),
        exercises.Property(lambda *_: None, [(1,)], "Yes."),
        exercises.Formula("y: m", "y'y", "Yes."),
        exercises.Chain("y: m", "y'(y + y)", "2y'y", "Yes."),
    ],
    ids=lambda kind: type(kind).__name__,
)
def test_each_public_kind_says_not_yet_to_a_blank(kind):
    assert {kind(blank).status for blank in (..., None, "...", "", [1, ...])} == {"not yet"}


def test_a_function_may_give_text():
    exercise = exercises.Function(lambda x: ("low", "high")[x > 1], [(0,), (2,)], "Yes.")
    assert exercise(lambda x: "high" if x else "low")
    assert not exercise(lambda _: "low")


FORMULAS = {n: j for n in exercises.names() if isinstance(j := exercises.checker(n), Formula)}


@pytest.mark.parametrize("formula", FORMULAS.values(), ids=FORMULAS)
def test_each_listed_mistake_in_a_formula_is_named_when_it_is_typed(formula):
    assert [formula(wrong).message for wrong, _ in formula.mistakes] == [
        why for _, why in formula.mistakes
    ]


@pytest.mark.parametrize(
    ("answer", "is_named"),
    [
        ("X'θ - r = y", True),
        ("y = X.T @ theta − r.", True),
        (r"X^\top \beta - r = y  # my try", True),
        ("X'θ + r = y", False),
        ("X'θ - y = r", False),
        ("X'θ - r", False),
        ("X'θ - (r = y", False),
    ],
)
def test_a_mistake_whose_shapes_do_not_fit_is_known_in_any_spelling(answer, is_named):
    formula = Formula("X: m x p; y, r: m; θ: p", "Xθ = y", "Yes.", [("Xᵀθ - r = y", "Named.")])
    assert formula(answer).status == "not quite"
    assert (formula(answer).message == "Named.") == is_named


def test_a_formula_knows_every_letter_that_it_declares():
    assert Formula("y, r: m", "y'y", "Yes.")("y'(y + r) - r'y")


def test_a_slip_is_pointed_to_unless_it_is_the_whole_answer():
    formula = Formula("y: m", "y'y", "Yes.")
    assert formula("y'y + y y").message.endswith("Look at `y y`.")
    assert "Look at" not in formula("y y").message
