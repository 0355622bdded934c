"""Write expressions as a person would, in plain text or in LaTeX."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import sympy
from sympy import Expr, Identity, MatAdd, MatMul, MatPow, MatrixSymbol, Transpose, ZeroMatrix
from sympy.printing.pretty.pretty_symbology import pretty_symbol

from .grouping import Group, Typed
from .looks import SUPERSCRIPT
from .parts import Beside, ExampleSum, OfExample


def plain_name(name: str) -> str:
    r"""A name as it reads: "theta_hat", "thetahat" and "\hat{\theta}" all give θ̂."""
    name = re.sub(r"\\(hat|bar|tilde)\s*\{?\\?([A-Za-z]+)\}?", r"\2\1", name).replace("_hat", "hat")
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
class Writer:
    """SymPy turns (a − b)ᵀ into aᵀ − bᵀ as it is typed. `regroup` shows it as it was."""

    latex: bool = False
    regroup: bool = True

    def __call__(self, expr: Expr) -> str:
        if not expr.is_Matrix:
            return self.scalar(expr)
        if isinstance(expr, Typed) and expr.look:
            return expr.look.latex() if self.latex else expr.look.text()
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
        if isinstance(expr, sympy.DiagMatrix):
            return self.call("diag", expr.args[0])
        if isinstance(expr, Beside):
            return f"[{', '.join(map(self, expr.args))}]"
        if isinstance(expr, OfExample):
            return self.power(expr.args[0], "(i)")
        if isinstance(expr, ExampleSum):
            return (r"\sum " if self.latex else "Σ") + self.bracket(self(expr.args[0]))
        if expr == Identity(1):
            return "1"
        if isinstance(expr, sympy.OneMatrix):
            ones = r"\mathbf{1}" if self.latex else "𝟙"
            return ones if expr.cols == 1 else ones + ones + (r"^{\top}" if self.latex else "ᵀ")
        return {Identity: "I", ZeroMatrix: "0"}.get(type(expr)) or str(expr)

    def name(self, name: str) -> str:
        if self.latex:
            return sympy.latex(sympy.Symbol(name.replace("_hat", "hat")))
        return plain_name(name)

    def call(self, function: str, argument: Expr) -> str:
        return (rf"\operatorname{{{function}}}" if self.latex else function) + self.bracket(
            self(argument)
        )

    def scalar(self, expr: Expr) -> str:
        traces = {
            trace: self.bracket(self(trace.arg))
            if trace.arg.rows == 1
            else self.call("tr", trace.arg)
            for trace in expr.atoms(sympy.Trace)
        }
        stand_ins = {trace: sympy.Symbol(text) for trace, text in traces.items()}
        if self.latex:
            names = {symbol: symbol.name for symbol in stand_ins.values()}
            return sympy.latex(expr.xreplace(stand_ins), symbol_names=names)
        stand_ins |= {s: sympy.Symbol(plain_name(s.name)) for s in expr.atoms(sympy.Symbol)}
        text = str(expr.xreplace(stand_ins | {sympy.pi: sympy.Symbol("π")}))
        text = re.sub(r"\*\*([23])(?!\d)", lambda power: power[1].translate(SUPERSCRIPT), text)
        return text.replace("**", "^").replace("*", "").replace("-", "−")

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
        loose = isinstance(matrix, MatAdd | MatMul | Group | ExampleSum)
        return self.bracket(self(matrix)) if loose else self(matrix)


def in_order(total: Expr) -> list[Expr]:
    """SymPy forgets the order of a sum. Put long products first, and begin with a plus."""
    if isinstance(total, Group):
        return list(total.args)

    def place(term: Expr) -> tuple[bool, int, list[tuple[bool, str]]]:
        matrices = split_product(term)[1]
        names = [Writer(regroup=False)(matrix) for matrix in matrices]
        corrects = any(isinstance(matrix, MatPow) for matrix in matrices)
        return corrects, -len(matrices), [(name[0].isascii(), name) for name in names]

    terms = sorted(total.args, key=place)
    first = next((i for i, term in enumerate(terms) if not is_negative(term)), 0)
    return [terms.pop(first), *terms]


plain = Writer()


def plain_shape(expr: Expr) -> str:
    return plain_sizes(map(sympy.sympify, expr.shape))


def plain_sizes(sizes: Iterable[Expr]) -> str:
    return " × ".join(f"({plain(size)})" if size.is_Add else plain(size) for size in sizes)
