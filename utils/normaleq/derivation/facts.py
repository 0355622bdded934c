"""What may be assumed while a step is checked."""

from collections.abc import Iterable, Sequence

import sympy
from sympy import Expr, MatPow, MatrixExpr, MatrixSymbol

from .notation import split_product
from .reading import Equation, check_names


def ordered(items: Iterable[Expr]) -> list[Expr]:
    """Without repeats, and in an order that does not depend on hashing."""
    return sorted(set(items), key=lambda item: (len(str(item)), str(item)))


def factors_of(scalar: Expr) -> set[Expr]:
    """The factors that could be zero. The scalar is zero only if one of them is."""
    factors = sympy.Mul.make_args(sympy.factor(sympy.numer(sympy.together(scalar))))
    bases = (f.base if f.is_Pow and f.exp.is_positive else f for f in factors)
    return {base for base in bases if base.is_zero is not False}


class Facts:
    """The givens, and that every inverse and quotient in them or in `written` exists."""

    def __init__(self, given: Sequence[Equation], written: Iterable[Expr]) -> None:
        self.given = tuple(given)
        self.written = (*written, *(side for fact in given for side in fact))
        check_names(self.written)
        self.matrices = self.find(MatrixSymbol)
        self.scalars = self.find(sympy.Symbol)
        self.inverted = ordered(power.base for power in self.find(MatPow) if power.exp < 0)
        shapes = (matrix.shape for matrix in self.find(MatrixExpr))
        self.sizes = ordered(sympy.expand(size) for shape in shapes for size in shape)
        divisors = (power.base for power in self.find(sympy.Pow) if power.exp.is_negative)
        of_sizes = set().union(*map(factors_of, self.sizes))
        self.divisors = ordered(set().union(*map(factors_of, divisors)) - of_sizes)
        self.nonzero = {*of_sizes, *self.divisors}

        # A given such as r = y − Xθ defines a symbol away. The others constrain what is left.
        self.definitions: dict[MatrixSymbol, Expr] = {}
        others = [fact for fact in given if not (self.define(*fact) or self.define(*fact[::-1]))]
        self.constraints = [Equation(*map(self.spelt_out, fact)) for fact in others]

    def find(self, kind: type) -> list[Expr]:
        return ordered(part for expr in self.written for part in expr.atoms(kind))

    def size_demands(self) -> dict[tuple[Expr, Expr], Expr]:
        """(p, q) for each inverted p × p product that narrows to q columns, and so needs p ≤ q."""
        demands = {}
        for matrix in self.inverted:
            for factor in split_product(self.spelt_out(matrix))[1]:
                size, inner = sympy.expand(matrix.rows), sympy.expand(factor.cols)
                if size != 1 and not (inner - size).is_nonnegative:
                    demands[size, inner] = matrix
        return demands

    def forced_sizes(self) -> list[tuple[Expr, Expr]]:
        """Sizes that must be equal, as when XᵀX and XXᵀ are both inverted."""
        demands = self.size_demands()
        return [(p, q) for p, q in demands if (q, p) in demands and ordered([p, q])[0] == p]

    def define(self, symbol: Expr, meaning: Expr) -> bool:
        if not isinstance(symbol, MatrixSymbol) or symbol in self.definitions:
            return False
        meaning = self.spelt_out(meaning)
        if meaning.has(symbol):
            return False
        self.definitions = {s: m.xreplace({symbol: meaning}) for s, m in self.definitions.items()}
        self.definitions[symbol] = meaning
        return True

    def spelt_out(self, expr: Expr) -> Expr:
        return expr.xreplace(self.definitions)
