"""Algebra is written once, in the course's letters, and is set in those of any book."""

import re
from collections.abc import Sequence
from typing import Any

from ..english import listing
from .problem import Dice

BOOKS = [("", ""), ("θm", "βn"), ("XθyAb", "AxbQg"), ("θyW", "wtV")]
SHAPES = {"X": "m × p", "y": "m × 1", "θ": "p × 1", "W": "m × m", "A": "p × p", "b": "p × 1"}
SHAPES |= {"c": "p × 1", "D": "k × p"}
FACTS = {"W": " $W$ is symmetric.", "A": " $A$ need not be symmetric."}


class Letters:
    """λ becomes one of the `weights`, and μ half of that. W becomes one of the `Ws`."""

    def __init__(self, dice: Dice, text: str, weights: list[Any], Ws: Sequence[str] = "W") -> None:
        self.book, k = str.maketrans(*dice.pick(BOOKS)), dice.pick(weights)
        self.values = {"W": dice.pick(Ws)} | (
            {} if k == "λ" else {"2λ": 2 * k, "λ": k, "μ": k // 2}
        )
        used = [letter for letter in SHAPES if letter in text and self.math(letter)]
        self.declared = self.math("; ".join(f"{letter}: {SHAPES[letter]}" for letter in used))
        self.declared += "; λ: scalar" * ("λ" in self.math(text))
        self.unknown, self.given = self.math("θ"), [self.math("Wᵀ = W")] * ("W" in used)
        sizes = listing([f"${letter}$ is ${SHAPES[letter]}$" for letter in used])
        self.setting = self.prose(f"Here {sizes}." + "".join(FACTS.get(one, "") for one in used))

    def math(self, text: str) -> str:
        filled = re.sub("2λ|[λμW]", lambda found: str(self.values.get(found[0], found[0])), text)
        return filled.translate(self.book)

    def prose(self, text: str) -> str:
        return re.sub(r"\$.*?\$", lambda found: self.math(found[0]), text)
