"""Form a normal equation, and solve it by hand."""

from fractions import Fraction
from typing import Any

import numpy as np

from ..elimination import Exact, solve
from ..inputs import Array
from .cost import BIAS_FIRST
from .problem import Dice, Form, Posed, in_numbers, points, products, with_ones, written
from .reading import coefficients_in, in_plain_signs, numbers_in, unlabelled

NO_ONES = "The ones column is missing from X. It comes first, and gives the bias."


def a_few_points(dice: Dice) -> tuple[Exact, Exact]:
    x = np.sort(dice.different(dice.between(3, 4), 0, 4))
    return x, dice.some(len(x), 0, 6)


def line_in(answer: Any, wanted: int) -> Array | None:
    """(1, 2), or y = 1 + 2x."""
    if (numbers := numbers_in(answer, wanted)) is not None:
        return numbers
    return coefficients_in(unlabelled(in_plain_signs(str(answer))), "x")


def left_side(dice: Dice) -> Posed | None:
    x, y = a_few_points(dice)
    X, m, s = with_ones(x), len(x), sum(x)
    mistakes = [
        (X @ X.T, "That is XXᵀ, which pairs the rows. XᵀX pairs the columns."),
        (x @ x, NO_ONES),
        ([[m, s], [s, s * s]], "The last entry is the sum of the squares. Square each x first."),
        ([[1, s], [s, x @ x]], "The ones column with itself gives 1 for each example, so m."),
        ((X.T @ X)[::-1, ::-1], "The ones column comes first in X, so m is at the top left."),
        ([[x @ x, x @ y], [x @ y, y @ y]], "The columns of X are the ones and x. y is not in it."),
    ]
    working = [
        f"Each entry is the inner product of two columns of $X = {written(X)}$.",
        f"The ones with themselves give $m = {m}$, and with $x$ they give $Σx = {s}$.",
        f"$x$ with itself gives ${products(x, x)}$. So $XᵀX = {written(X.T @ X)}$.",
    ]
    question = f"A line is to be fitted to {points(x, y)}. Find $XᵀX$."
    return in_numbers(question, X.T @ X, "XᵀX knows nothing of the targets.", mistakes, working)


def best_line(dice: Dice) -> Posed | None:
    x, y = a_few_points(dice)
    X = with_ones(x)
    theta = solve(A := X.T @ X, b := X.T @ y)[0]
    if max(entry.denominator for entry in theta) > 10:
        return None
    mistakes = [
        (theta[::-1], BIAS_FIRST),
        (solve(X[[0, -1]], y[[0, -1]])[0], "That joins the end points. Every point has a vote."),
        ((0, Fraction(b[1], A[1, 1])), NO_ONES),
        (list(map(Fraction, b, A.diagonal())), "Each equation has both unknowns in it."),
        (b, "That is Xᵀy. Now solve XᵀXθ = Xᵀy."),
    ]
    question = f"Find the least squares line for {points(x, y)}, as $θ = (θ₀, θ₁)$."
    (m, s), (_, q) = A
    working = [
        f"Here $XᵀX = {written(A)}$ and $Xᵀy = {written(b)}$.",
        f"So the normal equation says ${m}θ₀ + {s}θ₁ = {b[0]}$ and ${s}θ₀ + {q}θ₁ = {b[1]}$.",
        f"Take {s} times the first from {m} times the second, and "
        f"${m * q - s * s}θ₁ = {written(m * b[1] - s * b[0])}$.",
        f"So $θ₁ = {written(theta[1])}$, and then the first gives $θ₀ = {written(theta[0])}$.",
    ]
    lesson = "As a check, the residuals add up to zero."
    return in_numbers(question, theta, lesson, mistakes, working, line_in)


def through_the_origin(dice: Dice) -> Posed | None:
    x, y = np.sort(dice.different(3, 1, 4)), np.sort(dice.some(3, 1, 8))
    question = f"Fit $h(x) = θx$, with no bias, to {points(x, y)} by least squares. What is $θ$?"
    X, theta = with_ones(x), Fraction(x @ y, x @ x)
    mistakes = [
        (
            solve(X.T @ X, X.T @ y)[0][1],
            "That has a bias. Here X has no ones column.",
        ),
        (Fraction(sum(y), sum(x)), "That makes the residuals add up to 0. We need xᵀr = 0."),
        (sum(map(Fraction, y, x)) / 3, "That is the mean of y/x. Form XᵀX and Xᵀy instead."),
        (1 / theta, "That is upside down: XᵀX multiplies θ, so divide by it."),
    ]
    working = [
        "With no ones column, $X$ is the one column $x$, and $XᵀX$ is a single number.",
        f"$XᵀX = {products(x, x)}$",
        f"$Xᵀy = {products(x, y)}$",
        f"So ${x @ x}θ = {x @ y}$, and $θ = {theta}$.",
    ]
    return in_numbers(question, theta, "One parameter needs one equation.", mistakes, working)


def smudged_residuals(dice: Dice) -> Posed | None:
    X, known = with_ones(x := np.sort(dice.different(4, 1, 6))), dice.some(2, -3, 3)
    lost = solve(X[2:].T, -known @ X[:2])[0]
    if lost[0].denominator > 1 or max(abs(lost)) > 6:
        return None
    question = (
        f"A line was fitted by least squares at $x = {written(x)}$. The first two residuals are "
        f"${written(known[0])}$ and ${written(known[1])}$. Use $Xᵀr = 0$ to find the other two."
    )
    mistakes = [
        (-lost, "The known residuals change sign when they cross to the other side."),
        (-known, "Those add up to zero, but the x column must give zero as well."),
        (lost[::-1], "Those are the two, in the wrong order."),
    ]
    total, moment = map(written, -known @ X[:2])
    working = [
        f"Call them $a$ and $b$. The ones column says $Σr = 0$, so $a + b = {total}$.",
        f"The other column says $Σxr = 0$, so ${x[2]}a + {x[3]}b = {moment}$.",
        f"Take {x[2]} times the first from the second, and $b = {written(lost[1])}$. "
        f"Then $a = {written(lost[0])}$.",
    ]
    lesson = "Xᵀr = 0 is the normal equation, and it ties down one residual for each parameter."
    return in_numbers(question, lost, lesson, mistakes, working)


FORMS: list[Form] = [smudged_residuals, best_line, left_side, through_the_origin]
