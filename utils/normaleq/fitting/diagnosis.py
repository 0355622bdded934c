"""`diagnose`: do these features determine θ, and if not, why not?"""

from collections.abc import Mapping
from copy import copy
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..english import count, listing
from ..inputs import Array
from . import display, wording
from .columns import design_columns
from .dependence import Dependence
from .problem import Design, read_design
from .rounded_sums import rounded_sum

NEAR = 0.01  # A column is nearly dependent if the others reproduce all but this much of it.
MAX_FINDINGS = 6


def diagnose(features: ArrayLike, *, intercept: bool = True) -> "Diagnosis":
    """Find the dependencies among the features, and the ones column if there is an intercept.

    >>> diagnose([[1, 2, 3], [2, 1, 3], [4, 4, 8], [0, 5, 5], [3, 7, 10]]).dependent_columns
    [1, 2, 3]
    """
    design = read_design(features, intercept)
    return Diagnosis(Dependence(design, design_columns(design)))


class Diagnosis:
    """What `diagnose` found. Show it or print it to read the causes and the repairs.

    Columns are those of X, numbered like θ: with an intercept, 0 is the ones column.

    rank               the number of independent columns
    condition_number   σmax / σmin of X, uncentred, with each column scaled to length 1;
                       infinite if the columns are dependent
    dependent_columns  every column that takes part in a dependency
    null_space         a basis of the v with Xv = 0, as the columns of an array
    names              the name of each column
    """

    def __init__(self, dependence: Dependence) -> None:
        design = dependence.design
        self.names = design.names
        self.rank = dependence.rank
        self.condition_number = float("inf")
        self._recipes = dependence.recipes(dependence.natural_basis())
        self.dependent_columns = wording.dependent_columns(self._recipes)

        m, size = design.shape
        self._facts = f"X has {count(m, 'row')}, {count(size, 'column')}"
        self._facts += f"{' (ones included)' * design.intercept} and rank {self.rank:,}."
        self._statements: list[str] = []
        self._repairs: dict[str, list[int]] = {}  # each with the columns that it is about
        if self.rank < size:
            self._explain_dependence(dependence)
        else:
            self.condition_number = float(np.linalg.cond(dependence.unit))
            self._facts += f" With unit columns, its condition number is {self._condition()}."
            self._verdict = "The columns are independent: one θ fits best."
            self._explain_near_dependence(dependence)
            self._explain_rounded_sum(design)

    @cached_property
    def null_space(self) -> Array:
        """Shape (columns, columns − rank), built on first use. It is not orthonormal.

        Each vector is one dependency in the user's units, with 1 for the redundant column:
        (0, −1, −1, 1) says that the last feature is the sum of the other two.
        """
        recipes = self._recipes
        vectors = np.zeros((len(self.names), len(recipes.made)))
        vectors[recipes.basis] -= recipes.coefficients
        vectors[recipes.made, np.arange(len(recipes.made))] = 1
        return vectors

    def __repr__(self) -> str:
        lines = [self._verdict, self._facts, *(f"  {line}" for line in self._statements)]
        if self._repairs:
            lines += ["Repairs:", *(f"  - {repair}" for repair in self._repairs)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        parts = [display.html_text(self._facts), *map(display.html_equation, self._statements)]
        if self._repairs:
            parts += [display.html_text("Repairs:"), display.html_list([*self._repairs])]
        return display.html_card(self._verdict, *parts)

    def _advise(self, repair: str, *columns: int) -> None:
        self._repairs[repair] = [*columns]

    def _condition(self) -> str:
        if self.condition_number > 1e12:  # From here on, its digits depend on the processor.
            return "over 1e+12"
        return "about " + f"{float(display.number(self.condition_number, 2)):g}"

    def _explain_dependence(self, dependence: Dependence) -> None:
        self._verdict = "The columns are dependent: XᵀX is singular, and many θ fit equally well."
        design = dependence.design
        found, others = wording.findings(design, self._recipes, MAX_FINDINGS)
        self._statements = [finding.statement for finding in found]
        if others:
            self._statements.append(f"… and {others:,} more, all in .null_space")
        if shortage := wording.too_few_rows(design):
            self._statements.insert(0, shortage)
            self._advise(
                f"Collect more rows (at least {design.shape[1]:,} in all), or use fewer features."
            )
        for finding in found:
            self._advise(finding.repair, *finding.columns)
        for finding in found:
            self._advise(finding.more_rows)
        self._advise(
            "To keep every column, accept the shortest θ, which fit returns, or use ridge."
        )

    def _explain_rounded_sum(self, design: Design) -> None:
        found = rounded_sum(design.features.values)
        if found and (design.intercept or not found.constant):
            self._verdict = "The columns are dependent but for rounding: θ is sensitive."
            self._statements = [wording.rounded_equation(design, found), *self._statements[1:]]
            columns = np.append(found.total, np.flatnonzero(found.signs)) + design.intercept
            name = self.names[columns[0]]
            self._repairs.clear()
            self._advise(
                f"Drop {name}, or another column of the sum: only rounding parts them.", *columns
            )

    def _explain_near_dependence(self, dependence: Dependence) -> None:
        # Each column's distance from the span of all the others.
        gaps = 1 / np.linalg.norm(np.linalg.inv(dependence.unit), axis=1)
        gaps[: int(dependence.design.intercept)] = np.inf
        if gaps.min() >= NEAR:
            return
        # Partners have almost equal gaps. Naming the last keeps rounding out of the choice.
        made = np.flatnonzero(gaps < min(NEAR, 1.1 * gaps.min()))[-1:]
        others = np.delete(np.arange(dependence.size), made)
        recipe = dependence.express(others, made, slack=float(gaps[made[0]]))
        name, used = self.names[made[0]], others[recipe.coefficients[:, 0] != 0]

        self._verdict = "The columns are independent, but nearly dependent: θ is sensitive."
        equation = wording.equation(dependence.design, recipe, 0, sign="≈")
        if dependence.design.intercept and used.tolist() == [0]:
            self._statements = [f"{equation}: it varies little beside its size"]
            self._advise(f"Centre {name}, by subtracting its mean. No prediction changes.", *made)
        else:
            self._statements = [equation]
            self._advise(
                f"Drop {name} if it measures what the others do, or add rows in which it differs.",
                *made,
            )
            self._advise(
                "If these columns are powers, or share a large offset, centre the feature first."
            )
            self._advise("Or use ridge, which steadies θ.")
        involved = np.flatnonzero(gaps < NEAR)
        if rest := [self.names[j] for j in np.setdiff1d(involved, np.append(used, made))]:
            self._statements.append(f"Also nearly dependent: {listing(rest)}")


def for_whole_columns(diagnosis: Diagnosis, owners: Mapping[str, str]) -> Diagnosis:
    """For a reader who can drop a column of text, but not one of its indicators.

    `owners` gives the column of text that each indicator came from.
    """
    adapted = copy(diagnosis)
    adapted._repairs = {}
    for repair, columns in diagnosis._repairs.items():
        names = [diagnosis.names[j] for j in columns]
        if texts := dict.fromkeys(f"“{owners[name]}”" for name in names if name in owners):
            repair = (
                f"Leave out {listing([*texts], last='or')}, or another column of the equation, or "
                "merge categories in the file."
            )
        adapted._advise(repair, *columns)
    return adapted


def equation_of_last_column(table: ArrayLike) -> str | None:
    """How the last column is made from the others, exactly or as a rounded sum, if it is."""
    design = read_design(table, intercept=True)
    last = design.shape[1] - 1
    found = rounded_sum(design.features.values)
    if found and (found.total + 1 == last or found.signs[-1]):
        return wording.rounded_equation(design, found)
    dependence = Dependence(design, design_columns(design))
    recipes = dependence.recipes(dependence.natural_basis())
    places = np.flatnonzero(recipes.made == last)
    return wording.equation(design, recipes, int(places[0])) if places.size else None
