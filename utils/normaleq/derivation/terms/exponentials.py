"""A likelihood is a product of powers and exponentials, and is checked through its logarithm."""

from functools import partial

import sympy
from sympy import Expr, Identity, Inverse, MatMul, Trace

from ..errors import DerivationError
from .operations import unwrapped

ONLY_IN_PRODUCTS = "The checker does not know “sqrt” or “exp”, but in a likelihood's product."


def is_exponential(expr: Expr) -> bool:
    """Whether it has an exp, or a power that is not a whole number."""
    return expr.has(sympy.exp) or any(not p.exp.is_Integer for p in expr.atoms(sympy.Pow))


def logarithm(number: Expr, *, is_sure: bool = True) -> Expr:
    """With no exp or root left in it. Unless it `is_sure` to exist, no factor may be < 0."""
    log = partial(logarithm, is_sure=is_sure)
    match unwrapped(number):
        case Trace(args=[inside]) if inside.rows == 1 and is_exponential(inside):
            return log(inside)
        case sympy.exp(args=[power]) if not is_exponential(power):
            return power
        case Inverse(args=[base, _]):
            return -log(base)
        case MatMul(args=[*scalars, Identity()]) if not any(s.is_Matrix for s in scalars):
            return sympy.Add(*map(log, scalars))
        case whole if not (whole.is_Matrix or is_exponential(whole)):
            if whole.is_positive or (is_sure and not whole.is_nonpositive):
                return sympy.log(whole)
        case sympy.Mul(args=factors) if not any(factor.is_Matrix for factor in factors):
            return sympy.Add(*map(log, factors))
        case sympy.Pow(args=[base, power]) if not is_exponential(power):
            return power * log(base)
    raise DerivationError(ONLY_IN_PRODUCTS)
