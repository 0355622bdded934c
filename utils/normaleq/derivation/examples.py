"""Build small exact matrices that satisfy the facts, and evaluate expressions on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import add, mul
from random import Random

import sympy
from sympy import Expr, Identity, MatMul, MatPow, Matrix, MatrixSymbol, Transpose, ZeroMatrix
from sympy.core.assumptions import check_assumptions
from sympy.matrices.exceptions import NonInvertibleMatrixError

from .facts import Facts
from .notation import plain, plain_name
from .reading import Equation

Example = dict[Expr, Expr | Matrix]

LARGEST = 24  # rows or columns; exact arithmetic on more is too slow to wait for
MOST_SIZES, TRIES_A_SIZE = 60, 6
SCALARS = [*map(sympy.Rational, (2, 3, 0, 1, 5, -1, -2, -3, "1/2", "-3/2"))]


@dataclass(frozen=True, repr=False)
class Counterexample:
    """Exact values, by symbol name, that satisfy the givens and make the two sides differ."""

    values: dict[str, Expr | Matrix]
    left: Matrix
    right: Matrix

    def setting(self) -> str:
        values = [f"{plain_name(k)} = {plain_value(v)}" for k, v in self.values.items()]
        return ", ".join(values) or "nothing to choose"

    def __repr__(self) -> str:
        sides = f"{plain_value(self.left)} against {plain_value(self.right)}"
        return f"With {self.setting()}: {sides}."


def plain_value(value: Expr | Matrix) -> str:
    if not value.is_Matrix:
        return plain(value)
    rows = [f"[{', '.join(map(plain, row))}]" for row in value.tolist()]
    if value.cols == 1:
        return plain(value[0]) if value.rows == 1 else f"{plain_value(value.T)}ᵀ"
    return rows[0] if value.rows == 1 else f"[{', '.join(rows)}]"


def evaluate(expr: Expr, example: Example) -> Expr | Matrix:
    if isinstance(expr, MatrixSymbol):
        return example[expr]
    if not expr.is_Matrix:
        return expr.xreplace(example)
    if isinstance(expr, Identity | ZeroMatrix):
        return (sympy.eye if isinstance(expr, Identity) else sympy.zeros)(*shape_in(expr, example))
    if isinstance(expr, Transpose):
        return evaluate(expr.arg, example).T
    if isinstance(expr, MatPow):
        base = evaluate(expr.base, example)
        return (base.inv() if expr.exp < 0 else base) ** abs(expr.exp)
    parts = (evaluate(part, example) for part in expr.args)
    return reduce(mul if isinstance(expr, MatMul) else add, parts)


def shape_in(matrix: Expr, example: Example) -> tuple[int, ...]:
    return tuple(int(sympy.sympify(size).xreplace(example)) for size in matrix.shape)


def agree(a: Matrix, b: Matrix) -> bool | None:
    """None if SymPy cannot decide, which takes an irrational scalar."""
    return a == b or (a - b).applyfunc(sympy.simplify).is_zero_matrix


def examples(facts: Facts) -> Iterator[Example]:
    """The same examples on every run, the small and rectangular first."""
    random = Random(0)
    choices = size_choices(facts, random)
    tries = max(TRIES_A_SIZE, 60 // max(len(choices), 1))
    for sizes in choices:
        for attempt in range(tries):
            entries = range(1, 4) if attempt < 2 else range(-2, 4) if attempt % 2 else range(-9, 10)
            try:
                example = build(facts, sizes, entries, random)
            except NonInvertibleMatrixError:
                continue
            if example is not None:
                yield example


def size_choices(facts: Facts, random: Random) -> list[Example]:
    symbols = [symbol for symbol in facts.scalars if any(s.has(symbol) for s in facts.sizes)]
    options = [allowed(symbol, [*map(sympy.Integer, range(1, 6))]) for symbol in symbols]
    if len(symbols) <= 3:
        picks = list(product(*options))
    else:
        picks = [tuple(map(random.choice, options)) for _ in range(200 * all(options))]
    picks += [(sympy.Integer(3),) * len(symbols)] * all(3 in values for values in options)

    def sizes(choice: Example) -> list[Expr]:
        return [size.xreplace(choice) for size in facts.sizes]

    def awkwardness(choice: Example) -> tuple[int, ...]:
        found, shapes = sizes(choice), [shape_in(matrix, choice) for matrix in facts.matrices]
        return found.count(1), -len(set(found)), sum(found), sum(r < c for r, c in shapes)

    choices = [dict(zip(symbols, pick, strict=True)) for pick in dict.fromkeys(picks)]
    usable = [c for c in choices if all(s.is_Integer and 1 <= s <= LARGEST for s in sizes(c))]
    usable.sort(key=awkwardness)
    # Inverses may force sizes to be equal, so the choices with the most ties are always kept.
    rest = sorted(usable[MOST_SIZES:], key=lambda choice: len(set(sizes(choice))))
    return usable[:MOST_SIZES] + rest[:MOST_SIZES]


def allowed(symbol: Expr, values: list[Expr]) -> list[Expr]:
    return [value for value in values if check_assumptions(value, symbol)]


def build(facts: Facts, sizes: Example, entries: range, random: Random) -> Example | None:
    """Choose the matrices in a random order; the last in each constraint must satisfy it."""
    example = dict(sizes)
    for symbol in facts.scalars:
        if symbol not in sizes:
            values = allowed(symbol, SCALARS[:2] if entries.start > 0 else SCALARS)
            if not values:
                return None
            example[symbol] = random.choice(values)
    if any(divisor.xreplace(example) == 0 for divisor in facts.divisors):
        return None
    free = [matrix for matrix in facts.matrices if matrix not in facts.definitions]
    random.shuffle(free)
    for i, matrix in enumerate(free):
        due = [
            fact
            for fact in facts.constraints
            if sympy.Tuple(*fact).has(matrix) and not sympy.Tuple(*fact).has(*free[i + 1 :])
        ]
        for value in candidates(matrix, due, example, entries, random):
            example[matrix] = value
            if satisfied(due, example):
                break
        else:
            return None
    for symbol, meaning in facts.definitions.items():
        example[symbol] = evaluate(meaning, example)
    invertible = all(evaluate(matrix, example).det() != 0 for matrix in facts.inverted)
    return example if invertible and satisfied(list(facts.given), example) else None


def satisfied(equations: list[Equation], example: Example) -> bool:
    return all(agree(evaluate(a, example), evaluate(b, example)) for a, b in equations)


def candidates(
    matrix: Expr, due: list[Equation], example: Example, entries: range, random: Random
) -> Iterator[Matrix]:
    """A random matrix; else a solution of linear equations; else a rotation or a projection."""
    rows, cols = shape_in(matrix, example)

    def drawn(rows: int, cols: int) -> Matrix:
        return Matrix(rows, cols, [random.choice(entries) for _ in range(rows * cols)])

    guess = drawn(rows, cols)
    yield guess
    if rows * cols <= 2 * LARGEST:
        yield from linear_solution(matrix, guess, due, example)
    size = max(rows, cols)
    skew = (square := drawn(size, size)) - square.T
    rotation = (sympy.eye(size) - skew) * (sympy.eye(size) + skew).inv()  # Cayley's, so rational
    yield rotation[:rows, :cols]
    if rows == cols:
        basis = rotation[:, : random.randint(1, max(size - 1, 1))]
        yield basis * basis.T


def linear_solution(
    matrix: Expr, guess: Matrix, due: list[Equation], example: Example
) -> Iterator[Matrix]:
    """One exact Newton step from the guess, which solves equations linear in this matrix."""

    def miss(value: Matrix) -> Matrix:
        trial = example | {matrix: value}
        return Matrix([x for a, b in due for x in evaluate(a, trial) - evaluate(b, trial)])

    start, units = miss(guess), sympy.eye(len(guess))
    slopes = [miss(guess + units[:, i].reshape(*guess.shape)) - start for i in range(len(guess))]
    echelon, pivots = Matrix.hstack(*slopes, -start).rref()
    if len(guess) not in pivots:
        solution = guess.copy()
        for row, entry in enumerate(pivots):
            solution[entry] += echelon[row, -1]
        yield solution
