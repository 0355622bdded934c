"""Residuals and the cost, for a few points."""

from fractions import Fraction

import numpy as np

from ..elimination import Exact
from ..exercises.conventions import other_values
from .problem import Dice, Form, Posed, in_numbers, points, with_ones, written

BIAS_FIRST = "The bias comes first in θ, and the slope second."


def cost(r: Exact) -> Fraction:
    return Fraction(sum(r * r), 2 * len(r))


def to_cost(r: Exact) -> list[str]:
    return [
        f"The squares add up to ${' + '.join(map(str, r * r))} = {r @ r}$.",
        f"Divide by $2m = {2 * len(r)}$, and $J = {cost(r)}$.",
    ]


def a_line(dice: Dice) -> tuple[Exact, Exact, Exact, str, list[str]]:
    X = with_ones(x := np.sort(dice.different(dice.between(3, 4), 0, 4)))
    theta = np.array([dice.between(1, 6), dice.pick([-1, 1, 2, 3])], dtype=object)
    y = X @ theta + dice.some(len(x), -3, 3)
    working = [f"Each prediction is $θ₀ + θ₁x$, so $Xθ = {written(X @ theta)}$."]
    working += [f"Take each from its target: $r = y − Xθ = {written(y - X @ theta)}$."]
    return X, y, theta, f"the line $θ = {written(theta)}$ on the points {points(x, y)}", working


def residuals(dice: Dice) -> Posed | None:
    X, y, theta, setting, working = a_line(dice)
    r = y - X @ theta
    mistakes = [
        (-r, "Those are the errors, Xθ − y. A residual is the target minus the prediction."),
        (X @ theta, "Those are the predictions. Now take each one from its target."),
        (y - X @ theta[::-1], BIAS_FIRST),
        (r + theta[0], "The bias θ₀ is left out. Every prediction starts from it."),
        (abs(r), "A residual has a sign. It is negative for a point below the line."),
    ]
    lesson = "A point above the line has a positive residual."
    return in_numbers(f"Find the residuals of {setting}.", r, lesson, mistakes, working)


def cost_of_a_line(dice: Dice) -> Posed | None:
    X, y, theta, setting, working = a_line(dice)
    J, m = cost(r := y - X @ theta), len(y)
    mistakes = [
        *other_values(lambda times: times * J, m, is_gradient=False),
        (Fraction(sum(r) ** 2, 2 * m), "You added and then squared. Square each one first."),
        (Fraction(sum(abs(r)), 2 * m), "You added the sizes of the residuals. Square them."),
        (cost(y - X @ theta[::-1]), BIAS_FIRST),
    ]
    lesson = "J is half the mean of the squared residuals."
    return in_numbers(f"Find $J$ for {setting}.", J, lesson, mistakes, working + to_cost(r))


def one_more_point(dice: Dice) -> Posed | None:
    m, J, x, r = dice.between(3, 9), dice.between(1, 5), dice.between(1, 5), dice.between(-6, 6)
    bias, slope = theta = dice.some(2, 1, 4)
    question = (
        f"On {m} points, the line $θ = {written(theta)}$ has $J = {J}$. The point "
        f"${written((x, bias + slope * x + r))}$ joins them, and the line stays. What is $J$ now?"
    )
    right = Fraction(total := 2 * m * J + r * r, 2 * (m + 1))
    mistakes = [
        (Fraction(total, 2 * m), f"There are now {m + 1} points, so m has changed too."),
        (
            J + Fraction(r * r, 2),
            "J is an average. Go back to the sum of squares first.",
        ),
        (Fraction(m * J + r * r, m + 1), "The old squares add up to 2mJ. Remember the half."),
    ]
    working = [
        f"The old squares add up to $2mJ = {2 * m * J}$.",
        f"The new point is predicted {bias + slope * x}, so its residual is ${written(r)}$.",
        f"Its square brings the sum to {total}. Divide by ${2 * (m + 1)}$, and $J = {right}$.",
    ]
    lesson = "A new point raises J only if its square is above the old mean square."
    return in_numbers(question, right, lesson, mistakes, working)


def best_level_line(dice: Dice) -> Posed | None:
    y = dice.some(dice.pick([3, 5]), 0, 9)
    mean, median = sum(y) // len(y), sorted(y)[len(y) // 2]
    if sum(y) % len(y):
        return None
    question = (
        f"With no features, one number $c$ must predict all of $y = {written(y)}$. "
        "Find the $c$ with the least cost, and then that cost $J$."
    )
    J = cost(r := y - mean)
    mistakes = [
        *other_values(lambda times: (mean, times * J), len(y), is_gradient=False),
        ((median, cost(y - median)), "The median has the least mean distance. J uses squares."),
        ((mean, 0), "The residuals add up to 0, but their squares do not."),
    ]
    working = [f"Squares choose the mean, $c = {mean}$, which leaves $r = {written(r)}$."]
    lesson = "Squares choose the mean. Even the best fit seldom has J = 0."
    return in_numbers(question, (mean, J), lesson, mistakes, working + to_cost(r))


FORMS: list[Form] = [best_level_line, residuals, cost_of_a_line, one_more_point]
