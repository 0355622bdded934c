"""The tree of a SymPy expression: the order and the brackets that a person would choose."""

from dataclasses import replace

import sympy
from sympy import Expr, Identity, MatAdd, MatMul, MatPow, MatrixSymbol, Transpose, ZeroMatrix

from .operations import (
    Beside,
    Entry,
    Expectation,
    Group,
    IndexSum,
    Typed,
    Variance,
    is_sum,
    split_product,
    unwrapped,
)
from .printer import plain_sizes, text
from .tree import Node, node, sign, word


def plain(expr: Expr) -> str:
    return text(tree_of(expr))


def plain_shape(expr: Expr) -> str:
    return plain_sizes(expr.shape)


def tree_of(expr: Expr, regroup: bool = True) -> Node:
    """SymPy turns (a − b)ᵀ into aᵀ − bᵀ as it is typed. `regroup` shows it as it was."""

    def tree(part: Expr, in_brackets: bool = False) -> Node:
        return node("brackets", tree(part)) if in_brackets else tree_of(part, regroup)

    def call(function: str, argument: Expr) -> Node:
        return node("run", Node("function", content=function), tree(argument, True))

    def raised(base: Expr, exponent: str) -> Node:
        is_letter = isinstance(base, MatrixSymbol | Identity | ZeroMatrix)
        is_letter |= isinstance(base, sympy.OneMatrix) and base.cols == 1
        is_letter |= isinstance(base, Beside) or is_stacked(base)
        return node("raised", tree(base, not is_letter), sign(exponent))

    def factor(matrix: Expr, product: list[Expr]) -> Node:
        if regroup and isinstance(matrix, MatAdd) and was_transposed(matrix, product):
            return raised(matrix.T, "⊤")
        return tree(matrix, isinstance(matrix, MatAdd | MatMul | Group | IndexSum))

    def cells(row: Expr) -> Node:
        return Node("run", tuple(map(tree, row.args)), ", ")

    def trace(of: Expr) -> Node:
        return replace(tree(of.arg, True) if of.arg.rows == 1 else call("tr", of.arg), expr=of)

    match expr:
        case _ if not expr.is_Matrix:
            return Node("scalar", tuple(map(trace, expr.atoms(sympy.Trace))), expr=expr)
        case Typed() | MatrixSymbol():
            return Node("typed" if isinstance(expr, Typed) else "symbol", expr=expr)
        case MatAdd() | Group():
            return node("terms", *(tree(t, is_sum(t) and is_sum(expr)) for t in in_order(expr)))
        case MatMul():
            scalar, matrices = split_product(expr)
            scalar = -scalar if (is_minus := is_negative(expr)) else scalar
            whole = tree(scalar, scalar.is_Add)
            if matrices != [Identity(1)]:
                factors = (factor(matrix, matrices) for matrix in matrices)
                whole = node("factors", *[whole] * (scalar != 1), *factors)
            return node("run", sign("−"), whole) if is_minus else whole
        case Transpose() if is_stacked(expr):
            inside = (unwrapped(row.arg) for row in expr.arg.args)
            listed = (cells(row) if isinstance(row, Beside) else tree(row) for row in inside)
            return node("run", sign("["), Node("run", tuple(listed), "; "), sign("]"))
        case Transpose():
            return raised(expr.arg, "⊤")
        case Entry(args=[matrix, at]):
            mark = raised(matrix, "(i)")
            return mark if at.name == "i" else node("subscript", mark.parts[0], word(at.name))
        case Expectation():
            return node(
                "run", Node("function", content="E"), sign("["), tree(*expr.args), sign("]")
            )
        case Variance():
            return call("Var", expr.args[0])
        case MatPow():
            return raised(expr.base, str(expr.exp))
        case sympy.DiagMatrix():
            return call("diag", expr.args[0])
        case Beside():
            return node("run", sign("["), cells(expr), sign("]"))
        case IndexSum(args=[term, over, _]):
            sigma = sign("Σ") if over.name == "i" else node("subscript", sign("Σ"), word(over.name))
            return node("factors", sigma, tree(term, True))
        case sympy.OneMatrix():
            row = [node("raised", sign("𝟙"), sign("⊤"))] * (expr.cols != 1)
            return node("run", sign("𝟙"), *row)
        case Identity():
            return sign("1" if expr.rows == 1 else "I")
    return sign("0" if isinstance(expr, ZeroMatrix) else str(expr))


def is_stacked(expr: Expr) -> bool:
    """[A; B] is kept as [Aᵀ, Bᵀ]ᵀ."""
    is_turned = isinstance(expr, Transpose) and isinstance(expr.arg, Beside)
    return is_turned and all(isinstance(row, Transpose) for row in expr.arg.args)


def is_negative(term: Expr) -> bool:
    return bool(split_product(term)[0].as_coeff_Mul()[0].is_negative)


def was_transposed(total: Expr, product: list[Expr]) -> bool:
    """A sum of rows was, and so was one whose plainer transpose stands beside it."""
    is_plainer = total.T in product and total.T.count(Transpose) < total.count(Transpose)
    return total.rows == 1 != total.cols or is_plainer


def in_order(total: Expr) -> list[Expr]:
    """SymPy forgets the order of a sum. Put long products first, and begin with a plus."""
    if isinstance(total, Group):
        return list(total.args)

    def place(term: Expr) -> tuple[bool, int, list[tuple[bool, str]]]:
        matrices = split_product(term)[1]
        names = [text(tree_of(matrix, regroup=False)) for matrix in matrices]
        corrects = any(isinstance(matrix, MatPow) for matrix in matrices)
        return corrects, -len(matrices), [(name[0].isascii(), name) for name in names]

    terms = sorted(total.args, key=place)
    first = next((i for i, term in enumerate(terms) if not is_negative(term)), 0)
    return [terms.pop(first), *terms]
