"""Which columns of X are redundant, and how each is made from the others.

Columns are dependent when a combination of them is no larger than their own rounding. They are
judged at unit length, so units do not matter, and uncentred, because centring magnifies rounding.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import qr

from ..inputs import EPSILON, Array
from .columns import Columns, Indices, column_noise, triangle
from .problem import Design
from .refinement import regress


@dataclass(frozen=True)
class Recipes:
    """X[:, made] = X[:, basis] @ coefficients, in the user's units."""

    basis: Indices
    made: Indices
    coefficients: Array
    doubt: Array  # How far each coefficient may be rounded without saying something else.


class Dependence:
    """The rank of X, and the bases and recipes that go with it."""

    def __init__(self, design: Design, columns: Columns) -> None:
        self.design, self.columns = design, columns
        self.size = design.shape[1]
        self.noise = column_noise(design)
        self.unit = columns.R[: self.size, : self.size] / columns.lengths[: self.size]
        # In units of the noise, a singular value below 1 is indistinguishable from 0.
        sigma = np.linalg.svd((self.unit / self.noise).T, compute_uv=False)
        threshold = max(1.0, 4 * EPSILON * sigma[0])  # The SVD has rounding of its own.
        self.rank = int(np.sum(sigma > threshold))
        self.margin = sigma[self.rank - 1] / threshold if self.rank else 1.0

    def stable_basis(self) -> Indices:
        """Independent columns to compute with: well apart, and preferably in large units.

        The shortest θ leans on the largest columns, and is found most accurately from them. The
        preference is kept too mild to promote a column that differs from the rest by noise.
        """
        if self.rank in (0, self.size):
            return np.arange(self.rank)
        sizes = self.columns.exponents[: self.size].astype(float)
        sizes -= sizes.max()
        strength = min(1.0, np.log2(self.margin) / max(1.0, -sizes.min())) / 2
        candidates = self.unit * 2 ** (strength * sizes) * np.sqrt(self.noise.min() / self.noise)
        if self.design.intercept:
            candidates[:, 0] = 2 * self.unit[:, 0]  # Always first, since ridge must spare it.
        order = qr(candidates, mode="r", pivoting=True)[1]
        return np.sort(order[: self.rank]).astype(np.intp)

    def natural_basis(self) -> Indices:
        """Independent columns to explain with: each one that is not made from those before it."""
        if self.rank in (0, self.size):
            return np.arange(self.rank)
        Q, inverse = np.zeros((len(self.unit), self.rank)), np.zeros((self.rank, self.rank))
        basis: list[int] = []
        for j, column in enumerate(self.unit.T):
            k = len(basis)
            along = Q.T @ column
            rest = column - Q @ along
            rest -= Q @ (Q.T @ rest)  # Gram-Schmidt needs a second helping.
            recipe, gap = inverse[:k, :k] @ along[:k], np.linalg.norm(rest)
            if gap > np.hypot(self.noise[j], np.linalg.norm(recipe * self.noise[basis])):
                Q[:, k], inverse[:k, k], inverse[k, k] = rest / gap, -recipe / gap, 1 / gap
                basis.append(j)
                if len(basis) == self.rank:
                    return np.array(basis)
        return self.stable_basis()  # The early columns were too close together to serve.

    def recipes(self, basis: Indices) -> Recipes:
        """How every other column is made from the basis."""
        return self.express(basis, np.setdiff1d(np.arange(self.size), basis))

    def express(self, basis: Indices, made: Indices, slack: float = 0.0) -> Recipes:
        """Make columns from the basis, without the terms that only fit noise or `slack`.

        A stray 1e-16 would blame an innocent column, and in other units it might be 1e-4.
        """
        scaled = regress(self.columns, basis, made)[0]
        to_unit = self.columns.lengths[basis, None] / self.columns.lengths[made]
        recipes, R = scaled * to_unit, triangle(self.unit[:, basis])
        noise = np.hypot(self.noise[made], np.linalg.norm(recipes.T * self.noise[basis], axis=1))
        noise = np.maximum(noise, slack)
        doubt = np.outer(np.linalg.norm(np.linalg.inv(R), axis=1), noise)

        idle = np.abs(recipes) <= doubt
        lost = R @ (recipes * idle)
        harmless = np.linalg.norm(lost, axis=0) <= EPSILON
        scaled[idle & harmless] = 0
        for j in np.flatnonzero(~harmless):
            # Terms that can each be spared cannot always be spared together, so try it.
            kept = ~idle[:, j]
            takeover = np.linalg.lstsq(R[:, kept], lost[:, j], rcond=EPSILON)[0]
            if np.linalg.norm(lost[:, j] - R[:, kept] @ takeover) <= 2 * noise[j]:
                scaled[kept, j] += takeover / to_unit[kept, j]
                scaled[~kept, j] = 0
        if slack:  # An approximate recipe must stay about that close when rounded for show.
            doubt = np.full_like(doubt, slack)
        unscaled = self.columns.unscaled
        return Recipes(
            basis, made, unscaled(scaled, basis, made), unscaled(doubt / to_unit, basis, made)
        )
