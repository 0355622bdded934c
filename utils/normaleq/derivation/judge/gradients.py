"""Check a claimed derivative against the change that a small move in the variable makes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import sympy
from sympy import Expr, Identity, MatAdd, MatMul, MatrixSymbol, Symbol, Trace, Transpose, ZeroMatrix

from ..errors import DerivationError, ShapeError
from ..prove.prover import Prover
from ..refute.evaluation import Exact, Example, evaluate, identity, shape_in
from ..terms.arranging import is_negative, plain, plain_shape
from ..terms.differentials import differential
from ..terms.facts import Facts
from ..terms.indices import stacked, unit, unused_index
from ..terms.moments import MOMENTS, is_random
from ..terms.names import MOVE
from ..terms.operations import Entry, RandomMatrix, is_about_chance, unwrapped
from ..terms.statements import Equation, as_matrix, same_sizes
from .verdicts import Verdict, decide


def letter_of(variable: Any) -> Expr:
    """θ for θ and θⱼ, and σ for σ²."""
    if isinstance(variable, Entry) and variable.args[0].is_Matrix:
        return letter_of(variable.args[0])
    if isinstance(variable, sympy.Pow) and variable.base.is_Symbol and variable.exp.is_Integer:
        return variable.base
    if not isinstance(variable, MatrixSymbol | Symbol):
        raise DerivationError(
            "The first argument of gradient must be a MatrixSymbol or a Symbol, "
            "an entry such as θ_j, or a power such as σ^2."
        )
    return variable


def is_number(variable: Expr) -> bool:
    return not variable.is_Matrix or (isinstance(variable, Entry) and variable.rows == 1)


def derivative_of(of: Expr, theta: Any) -> tuple[str, Expr]:
    """What it is called, and a zero of its shape. A gradient has the shape of its variable."""
    letter_of(theta)
    if is_number(theta):
        return "derivative", ZeroMatrix(*of.shape)
    if of.shape == (1, 1):
        return "gradient", ZeroMatrix(*theta.shape)
    if of.cols != 1 or theta.cols != 1:
        able = "a 1 × 1 line or a column" if theta.cols == 1 else "a 1 × 1 line"
        raise DerivationError(
            f"Only {able} can be differentiated with respect to {plain(theta)}, and {plain(of)} "
            f"is {plain_shape(of)}."
        )
    return "Jacobian", ZeroMatrix(of.rows, theta.rows)


def is_derivative(
    claimed: Expr, of: Expr, theta: Expr, given: Sequence[Equation], written: Sequence[Expr]
) -> Verdict:
    kind, shape = derivative_of(of, theta)
    if not same_sizes(claimed.shape, shape.shape):
        flipped = same_sizes(claimed.shape, shape.shape[::-1])
        raise ShapeError(
            f"The {kind} is {plain_shape(shape)}, but {plain(claimed)} is {plain_shape(claimed)}."
            + " Is a transpose missing?" * flipped
        )
    move = Identity(1) if is_number(theta) else MatrixSymbol(MOVE, *theta.shape)
    facts = Facts(given, [*written, of, claimed, theta, move, *rate_of(theta)])
    change = change_in(of, theta, move, facts)
    if kind == "derivative":
        return decide(Equation(change, claimed), facts)

    def sides(example: Example) -> tuple[Exact, Exact]:
        rows, cols = shape_in(theta, example)
        units = (column.reshape(rows, cols) for column in identity(rows * cols))
        jacobian = np.hstack([evaluate(change, example | {move: one}) for one in units])
        true = jacobian.reshape(rows, cols) if kind == "gradient" else jacobian
        return true, evaluate(facts.spelt_out(claimed), example)

    promised = MatMul(claimed if kind == "Jacobian" else Transpose(claimed), move)
    if theta.cols != 1:
        promised = as_matrix(Trace(promised))
    return decide(Equation(change, promised), facts, sides)


def rate_of(variable: Expr) -> list[Expr]:
    """How fast σ moves as σ² does. Other variables need no such factor."""
    return [1 / variable.diff(variable.base)] if variable.is_Pow else []


def change_in(of: Expr, variable: Expr, move: Expr, facts: Facts) -> Expr:
    """What a small move in the variable does to the line, to first order."""
    theta = letter_of(variable)
    if facts.among((RandomMatrix, *MOMENTS)) and not has_moving_mean(of, theta, facts):
        # The data are what they are, however they came about.
        given = [fact for fact in facts.given if not (is_about_chance(*fact) or is_model(fact))]
        facts = Facts(given, [of, variable])
    if any(size.has(theta) for size in facts.sizes):
        raise DerivationError(f"{plain(theta)} is a size, so it cannot move by a small amount.")
    full = facts.spelt_out(of)
    if theta in facts.definitions or any(theta in symbols for symbols in facts.mentions.values()):
        raise DerivationError(
            f"A given pins {plain(theta)} down, but a gradient needs it free to move. "
            "Give the special value a symbol of its own, such as θ̂."
        )
    if not theta.is_Matrix:
        change = differential(full, theta, sympy.S.One)
        return MatMul(*rate_of(variable), change) if variable.is_Pow else change
    while isinstance(variable, Entry):
        variable, at = variable.args
        move = MatMul(unit(at, variable.rows), Transpose(move))
    return differential(full, theta, move)


def has_moving_mean(of: Expr, theta: Expr, facts: Facts) -> bool:
    """Whether the line has an E or a Var, or a letter for one that changes with θ."""
    line = of.xreplace(Facts([f for f in facts.given if not is_about_chance(*f)], ()).definitions)
    moving = (s for s, m in facts.definitions.items() if m.has(theta) and not is_random(m))
    return line.has(*MOMENTS, *moving)


def is_model(fact: Equation) -> bool:
    """Whether this is data = signal + noise, as y = Xθ + ε is, and r = y − Xθ is not."""
    for data, parts in (map(unwrapped, sides) for sides in (fact, fact[::-1])):
        terms = MatAdd.make_args(parts)
        letters = [term.args[0] if isinstance(term, Entry) else term for term in (data, *terms)]
        has_noise = any(isinstance(letter, RandomMatrix) for letter in letters[1:])
        if letters[0].is_symbol and has_noise and not any(map(is_negative, terms)):
            return True
    return False


def derivative(of: Expr, variable: Expr, given: Sequence[Equation]) -> Expr | None:
    """The derivative as an expression, if one can be found and proved."""
    try:
        of = as_matrix(of)
        found = entry_by_entry(of, variable, given)
        prover = Prover(Facts((), [found]))
        tidied = prover.scalars.spell(prover.normal_form(found), found.shape)
        for form in (tidied, found):
            if is_derivative(form, of, variable, given, []).status == "proved":
                return form
    except DerivationError:
        pass
    return None


def entry_by_entry(of: Expr, variable: Expr, given: Sequence[Equation]) -> Expr:
    kind = derivative_of(of, variable)[0]
    if kind == "derivative":
        return change_in(of, variable, Identity(1), Facts(given, [of, variable]))
    at = unused_index(of, variable, *(side for fact in given for side in fact))
    rows = stacked(entry_by_entry(of, Entry(variable, at), given), at, variable.rows)
    return Transpose(rows) if kind == "Jacobian" else rows
