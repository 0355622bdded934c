"""Write expressions as a person would, in plain text or in LaTeX."""

import re
from dataclasses import dataclass

import sympy
from sympy import Expr, Identity, MatAdd, MatMul, MatPow, MatrixSymbol, Transpose, ZeroMatrix
from sympy.printing.pretty.pretty_symbology import pretty_symbol

from .grouping import Group

SUPERSCRIPT = str.maketrans("-0123456789T", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹ᵀ")


def plain_name(name: str) -> str:
    r"""A name as it reads: "theta_hat", "thetahat" and "\hat{\theta}" all give θ̂."""
    name = re.sub(r"\\hat\s*\{?\\?([A-Za-z]+)\}?", r"\1hat", name).replace("_hat", "hat")
    name = re.sub(r"\\(?:left|right|math\w+|boldsymbol)|[{}]", "", name).replace(r"\nabla", "∇")
    name = name.replace("lambda", "lamda")  # SymPy's spelling
    return re.sub(r"\\?([A-Za-z]\w*)", lambda word: pretty_symbol(word[1]), name, flags=re.ASCII)


def is_sum(expr: Expr) -> bool:
    return isinstance(expr, MatAdd | Group) and len(expr.args) > 1


def split_product(expr: Expr) -> tuple[Expr, list[Expr]]:
    """The scalar in front, and the matrices in their order."""
    if not isinstance(expr, MatMul):
        return sympy.S.One, [expr]
    scalars = [factor for factor in expr.args if not factor.is_Matrix]
    return sympy.Mul(*scalars), [factor for factor in expr.args if factor.is_Matrix]


def is_negative(term: Expr) -> bool:
    return bool(split_product(term)[0].as_coeff_Mul()[0].is_negative)


@dataclass(frozen=True)
class Notation:
    """SymPy turns (a − b)ᵀ into aᵀ − bᵀ as it is typed. `regroup` shows it as it was."""

    latex: bool = False
    regroup: bool = True

    def __call__(self, expr: Expr) -> str:
        if not expr.is_Matrix:
            return self.scalar(expr)
        if isinstance(expr, MatAdd | Group):
            return " ".join(self.terms(expr))
        if isinstance(expr, MatMul):
            return self.product(expr)
        if isinstance(expr, Transpose):
            return self.power(expr.arg, "T")
        if isinstance(expr, MatPow):
            return self.power(expr.base, str(expr.exp))
        if isinstance(expr, MatrixSymbol):
            return self.name(expr.name)
        if expr == Identity(1):
            return "1"
        return {Identity: "I", ZeroMatrix: "0"}.get(type(expr)) or str(expr)

    def name(self, name: str) -> str:
        if self.latex:
            return sympy.latex(sympy.Symbol(name.replace("_hat", "hat")))
        return plain_name(name)

    def scalar(self, expr: Expr) -> str:
        if self.latex:
            return sympy.latex(expr)
        named = expr.xreplace({s: sympy.Symbol(plain_name(s.name)) for s in expr.free_symbols})
        return str(named).replace("**", "^").replace("*", "").replace("-", "−")

    def bracket(self, text: str) -> str:
        if not self.latex:
            return f"({text})"
        if r"\frac" in text:
            return rf"\left({text}\right)"
        return rf"\bigl({text}\bigr)" if "(" in text else f"({text})"

    def power(self, base: Expr, exponent: str) -> str:
        text = self(base)
        if not isinstance(base, MatrixSymbol | Identity | ZeroMatrix):
            text = self.bracket(text)
        if self.latex:
            text = f"{{{text}}}" if isinstance(base, MatrixSymbol) and "^" in text else text
            return text + (r"^{\top}" if exponent == "T" else f"^{{{exponent}}}")
        return text + exponent.translate(SUPERSCRIPT)

    def terms(self, expr: Expr) -> list[str]:
        """The terms of a sum, each after the first with its sign."""
        first, *rest = (
            self.bracket(self(term)) if is_sum(term) else self(term) for term in in_order(expr)
        )
        if not rest:
            return [self(expr.args[0])]
        return [first, *(f"{t[0]} {t[1:]}" if t[0] in "-−" else f"+ {t}" for t in rest)]

    def product(self, expr: MatMul) -> str:
        scalar, matrices = split_product(expr)
        sign = ("-" if self.latex else "−") if is_negative(expr) else ""
        scalar = -scalar if sign else scalar
        factors = [self.factor(matrix, matrices) for matrix in matrices]
        if matrices == [Identity(1)]:
            return sign + (self.bracket(self(scalar)) if scalar.is_Add else self(scalar))
        if scalar != 1:
            front = self.scalar(scalar)
            loose = scalar.is_Add or (not self.latex and "/" in front)
            factors.insert(0, self.bracket(front) if loose else front)
        return sign + (" " if self.latex else "").join(factors)

    def factor(self, matrix: Expr, product: list[Expr]) -> str:
        if self.regroup and isinstance(matrix, MatAdd):
            flipped = matrix.T
            if matrix.rows == 1 != matrix.cols or (
                flipped in product and flipped.count(Transpose) < matrix.count(Transpose)
            ):
                return self.power(flipped, "T")
        loose = isinstance(matrix, MatAdd | MatMul | Group)
        return self.bracket(self(matrix)) if loose else self(matrix)


def in_order(total: Expr) -> list[Expr]:
    """SymPy forgets the order of a sum. Put long products first, and begin with a plus."""
    if isinstance(total, Group):
        return list(total.args)

    def place(term: Expr) -> tuple[bool, int, list[tuple[bool, str]]]:
        matrices = split_product(term)[1]
        names = [Notation(regroup=False)(matrix) for matrix in matrices]
        corrects = any(isinstance(matrix, MatPow) for matrix in matrices)
        return corrects, -len(matrices), [(name[0].isascii(), name) for name in names]

    terms = sorted(total.args, key=place)
    first = next((i for i, term in enumerate(terms) if not is_negative(term)), 0)
    return [terms.pop(first), *terms]


plain = Notation()


def plain_shape(expr: Expr) -> str:
    sizes = [sympy.sympify(size) for size in expr.shape]
    return " × ".join(f"({plain(size)})" if size.is_Add else plain(size) for size in sizes)
