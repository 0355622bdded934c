"""Keep SymPy from turning an equation into False before it can be checked.

`Eq(X.T * r, 0)` is False to SymPy, because 0 is no matrix. So is an equation between an m × 1 and
an n × 1, although m may be n. Nothing could then be said about either. Importing this module
teaches Eq to leave those two kinds as they were written.
"""

from sympy import Eq, Expr, MatrixBase, MatrixExpr, Tuple
from sympy.core.numbers import Zero
from sympy.core.relational import _eval_is_eq as is_equal

usual = is_equal.dispatch(MatrixExpr, MatrixExpr)


def against_zero(left: Expr, right: Expr) -> Eq | bool:
    is_explicit = isinstance(left, MatrixBase) or isinstance(right, MatrixBase)
    return False if is_explicit else Eq(left, right, evaluate=False)


def between_matrices(left: Expr, right: Expr) -> Eq | bool | None:
    if left.shape != right.shape and Tuple(*left.shape, *right.shape).free_symbols:
        return Eq(left, right, evaluate=False)
    return usual(left, right)


is_equal.add((MatrixExpr, Zero), against_zero)
is_equal.add((Zero, MatrixExpr), against_zero)
is_equal.add((MatrixExpr, MatrixExpr), between_matrices)
