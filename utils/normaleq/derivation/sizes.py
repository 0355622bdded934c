"""Sizes that a line leaves out, as in I and ones, and that its other parts settle."""

import sympy
from sympy import Expr


class Sizes:
    def __init__(self) -> None:
        self.known: dict[Expr, Expr] = {}

    @staticmethod
    def unknown() -> Expr:
        return sympy.Dummy("?", positive=True, integer=True)

    def settled(self, expr: Expr) -> Expr:
        return expr.xreplace(self.known) if self.known else expr

    def shape(self, expr: Expr) -> tuple[Expr, Expr]:
        rows, cols = expr.shape if expr.is_Matrix else (sympy.S.One, sympy.S.One)
        return self.settled(rows), self.settled(cols)

    def is_number(self, expr: Expr) -> bool:
        return self.shape(expr) == (1, 1)

    def fit(self, a: Expr, b: Expr) -> bool:
        """Whether two sizes are equal, or can be made so by settling an unknown."""
        if a == b or (gap := sympy.expand(self.settled(a - b))) == 0:
            return True
        if not (unknowns := gap.atoms(sympy.Dummy)):
            return False
        unknown = max(unknowns, key=lambda dummy: dummy.dummy_index)
        value = sympy.expand(unknown - gap / gap.coeff(unknown))
        if value.is_nonpositive or not value.is_integer:
            return False
        self.known = {old: size.xreplace({unknown: value}) for old, size in self.known.items()}
        self.known[unknown] = value
        return True

    def fit_shapes(self, a: Expr, b: Expr) -> bool:
        return all(map(self.fit, self.shape(a), self.shape(b)))

    def chain(self, left: Expr, right: Expr) -> bool:
        """Whether a product fits. In (yᵀy)I the I is not 1 × 1, so no unknown becomes 1 here."""
        cols, rows = self.shape(left)[1], self.shape(right)[0]
        return (cols == 1) == (rows == 1) and self.fit(cols, rows)
