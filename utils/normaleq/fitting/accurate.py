"""The accurate route: scale, factor by QR, set aside redundant columns, solve and refine."""

import numpy as np
from scipy.linalg import cho_solve, solve_triangular

from ..inputs import EPSILON, Array
from .columns import Columns, Indices, design_columns, triangle
from .dependence import Dependence, Recipes
from .problem import Problem, Solution
from .refinement import regress
from .wording import rank_warning


def solve(problem: Problem) -> Solution:
    design, size = problem.design, problem.design.shape[1]
    columns = design_columns(design, problem.y, problem.weights)
    dependence = Dependence(design, columns)
    basis = dependence.stable_basis()
    theta, warning = np.zeros(size), ""

    recipes = dependence.recipes(basis) if dependence.rank < size else None
    if recipes and not np.isfinite(recipes.coefficients).all():
        raise _out_of_range(problem, recipes.made[np.isinf(recipes.coefficients).any(axis=0)][0])
    if problem.ridge:
        theta[basis], residuals = _solve_ridge(problem, columns, basis, recipes)
    else:
        theta[basis], residuals = _solve_last_column(problem, columns, basis, basis)
    if recipes:
        theta = _shortest(theta, recipes, spare_intercept=design.intercept and problem.ridge > 0)
        warning = "" if problem.ridge else rank_warning(dependence, recipes)

    with np.errstate(over="ignore"):
        R = np.ldexp(columns.R[:size, :size], columns.exponents[:size]) * columns.root_weight
    return Solution("qr", theta, residuals, dependence.rank, R, warning)


def _solve_last_column(
    problem: Problem, columns: Columns, basis: Indices, places: Indices
) -> tuple[Array, Array]:
    """Fit y, the last of `columns`, by the basis columns of X, which are at `places`."""
    target = np.array([len(columns.exponents) - 1])
    scaled, residuals = regress(columns, places, target)
    theta = columns.unscaled(scaled, places, target)[:, 0]
    underflow = (np.abs(theta) < np.finfo(float).tiny) & (np.abs(scaled[:, 0]) > EPSILON)
    if (lost := np.isinf(theta) | underflow).any():
        raise _out_of_range(problem, basis[lost][0])
    return theta, np.ldexp(residuals[: len(problem.y), 0], columns.exponents[-1])


def _solve_ridge(
    problem: Problem, columns: Columns, basis: Indices, recipes: Recipes | None
) -> tuple[Array, Array]:
    """Ridge is least squares with an extra row for each slope, asking it to be 0."""
    first = int(problem.design.intercept)
    penalty = np.eye(len(basis) - first)
    if recipes:  # A slope that is shared out among redundant columns costs less.
        penalty = solve_triangular(_sharing(recipes.coefficients[first:]), penalty, trans="T")
    extra = np.zeros((len(penalty), len(basis) + 1))
    extra[:, first:-1] = penalty * (np.sqrt(problem.ridge) / columns.root_weight)

    kept = np.append(basis, -1)
    matrix = np.vstack([np.ldexp(columns.values[:, kept], columns.exponents[kept]), extra])
    weights = None if columns.weights is None else np.append(columns.weights, np.ones(len(extra)))
    return _solve_last_column(problem, Columns(matrix, weights), basis, np.arange(len(basis)))


def _shortest(theta: Array, recipes: Recipes, *, spare_intercept: bool) -> Array:
    """The shortest θ that predicts as `theta` does, which uses the basis columns alone.

    With C for the recipes, it must satisfy θ[basis] + C θ[made] = theta[basis]. The shortest
    solution of that is θ[basis] = z and θ[made] = Cᵀz, where (I + CCᵀ)z = theta[basis].
    """
    first = int(spare_intercept)
    basis, made, C = recipes.basis[first:], recipes.made, recipes.coefficients[first:]
    R, shortest = _sharing(C), np.zeros_like(theta)
    for _ in range(3):  # Solve, then correct twice.
        z = cho_solve((R, False), theta[basis] - shortest[basis] - C @ shortest[made])
        shortest[basis] += z
        shortest[made] += C.T @ z
    if spare_intercept:
        shortest[0] = theta[0] - recipes.coefficients[0] @ shortest[made]
    return shortest


def _sharing(C: Array) -> Array:
    """R with RᵀR = I + CCᵀ."""
    return triangle(np.vstack([np.eye(len(C)), C.T]))


def _out_of_range(problem: Problem, column: int) -> ValueError:
    return ValueError(
        f"The coefficient of {problem.design.names[column]} is beyond the range of float64. "
        "Change the units of that column, or of y, to bring them nearer to 1."
    )
