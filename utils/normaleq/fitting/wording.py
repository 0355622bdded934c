"""Dependencies in the user's terms: an equation for each, and the repairs that suit its cause."""

import re
from dataclasses import dataclass

import numpy as np

from ..english import count, listing
from .dependence import Dependence, Recipes
from .display import number
from .problem import Design
from .rounded_sums import RoundedSum

MAX_TERMS = 8
ONLY_IF_ACCIDENT = (
    "More rows help only if an equation is an accident of this sample, never if one column is "
    "computed from others."
)


@dataclass(frozen=True)
class Finding:
    statement: str
    repair: str
    columns: list[int]  # those that the repair chooses among
    more_rows: str  # Whether more data would help.


def findings(design: Design, recipes: Recipes, limit: int) -> tuple[list[Finding], int]:
    """The first few dependencies that a lack of rows does not explain, and how many others."""
    m, size = design.shape
    # With too few rows, any column can be made from a whole basis. Only shorter recipes are news.
    short = np.count_nonzero(recipes.coefficients, axis=0) < min(m, max(len(recipes.basis), 4))
    telling = np.flatnonzero(short | (m >= size))
    found = [_finding(design, recipes, j) for j in telling[:limit]]
    return found, len(telling) - len(found)


def too_few_rows(design: Design) -> str:
    m, size = design.shape
    return f"Too few rows: {count(m, 'row')} cannot determine {size:,} parameters." * (m < size)


def dependent_columns(recipes: Recipes) -> list[int]:
    used = recipes.basis[recipes.coefficients.any(axis=1)]
    return np.union1d(used, recipes.made).tolist()


def rank_warning(dependence: Dependence, recipes: Recipes) -> str:
    design, basis = dependence.design, dependence.natural_basis()
    names, shortage = design.names, too_few_rows(design)
    found: list[Finding] = []
    others = 0
    if not shortage or len(recipes.made) <= 100:  # Otherwise the cause is plain without equations.
        recipes = recipes if np.array_equal(basis, recipes.basis) else dependence.recipes(basis)
        found, others = findings(design, recipes, limit=2 if shortage else 3)
    lines = [shortage] * bool(shortage) + [finding.statement for finding in found]
    if others:
        lines[-1] += f" (and {others:,} more)"
    return "\n".join(
        [
            f"X has {count(len(names), 'column')} but rank {dependence.rank:,}. Dependent columns: "
            f"{listing([names[j] for j in dependent_columns(recipes)])}.",
            *(f"  {line}" for line in lines),
            "Many θ fit equally well, and this is the shortest. diagnose(features) gives repairs.",
        ]
    )


def equation(design: Design, recipes: Recipes, j: int, sign: str = "=") -> str:
    """Recipe j, as in "total = first + second"."""
    names, terms = _in_equations(design), _terms(recipes, j)
    constant = terms.pop(0, 0.0) if design.intercept else 0.0
    subject = int(recipes.made[j])
    added = [k for k, c in terms.items() if c > 0]
    if not added and constant > 0 and terms:
        # c = 1 − a − b reads better as a + b + c = 1.
        parts = {k: -c for k, c in terms.items()} | {subject: 1.0}
        return f"{_sum(parts, 0.0, names)} {sign} {number(constant)}"
    if len(added) == 1 and len(terms) > 1 and terms[added[0]] == 1:
        # And b = total − a as total = a + b.
        terms = {k: -c for k, c in terms.items() if c < 0} | {subject: 1.0}
        subject, constant = added[0], -constant
    return f"{names[subject]} {sign} {_sum(terms, constant, names)}"


def rounded_equation(design: Design, found: RoundedSum) -> str:
    names = _in_equations(design)[int(design.intercept) :]
    terms = {k: float(sign) for k, sign in enumerate(found.signs) if sign}
    return f"{names[found.total]} ≈ {_sum(terms, found.constant, names)}"


def _in_equations(design: Design) -> list[str]:
    """A name such as 2 or 1990 would read as a number."""
    return [re.sub(r"^[-+]?[\d.]+$", r"column \g<0>", name) for name in design.names]


def _finding(design: Design, recipes: Recipes, j: int) -> Finding:
    names, terms, made = _in_equations(design), _terms(recipes, j), int(recipes.made[j])
    constant = terms.pop(0, 0.0) if design.intercept else 0.0
    name = names[made]
    if not terms:
        repair = f"Drop {name}: the intercept does its job." if constant else f"Drop {name}."
        return Finding(
            f"{name} is constant: it is {number(constant)} in every row",
            f"Drop {name}, or pass intercept=False." if constant == 1 else repair,
            [made],
            "If a constant column could vary, add rows in which it does. More of the same rows "
            "will not help.",
        )
    statement = equation(design, recipes, j)
    involved = [*terms, made]
    if constant == 1 and set(terms.values()) == {-1} and _are_indicators(design, involved):
        return Finding(
            f"{statement}: these indicators add up to the ones column",
            f"Drop one indicator, such as {names[involved[0]]}: its category becomes the baseline.",
            involved,
            "More rows will not help the indicators: they add up to 1 in every category.",
        )
    if len(terms) == 1:
        return Finding(
            statement,
            f"Drop {name} or {names[involved[0]]}: each is the other in a different form.",
            involved,
            ONLY_IF_ACCIDENT,
        )
    repair = f"Drop one of {listing([names[k] for k in involved])}."
    return Finding(statement, repair, involved, ONLY_IF_ACCIDENT)


def _terms(recipes: Recipes, j: int) -> dict[int, float]:
    """The coefficients of recipe j by column, each with no more digits than the data support."""
    terms = {}
    for i in np.flatnonzero(recipes.coefficients[:, j]):
        value = float(recipes.coefficients[i, j])
        allowed = min(recipes.doubt[i, j], abs(value) / 200)
        roundings = (float(number(value, d)) for d in range(1, 6))
        close = (rounded for rounded in roundings if abs(rounded - value) <= allowed)
        terms[int(recipes.basis[i])] = next(close, float(number(value)))
    return terms


def _sum(terms: dict[int, float], constant: float, names: list[str]) -> str:
    parts = [
        (c, names[k] if abs(c) == 1 else f"{number(abs(c))} × {names[k]}") for k, c in terms.items()
    ]
    if len(parts) > MAX_TERMS:
        parts[3:-1] = [(1, f"… ({len(parts) - 4:,} more terms)")]
    if constant or not parts:
        parts.append((constant, number(abs(constant))))
    text = " ".join(f"{'−' if c < 0 else '+'} {part}" for c, part in parts)
    return text[2:] if text[0] == "+" else f"−{text[2:]}"


def _are_indicators(design: Design, involved: list[int]) -> bool:
    columns = (design.features.values[:, k - design.intercept] for k in involved)
    return all(np.all((column == 0) | (column == 1)) for column in columns)
