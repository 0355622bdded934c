"""Judge an answer that is a whole derivation."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..derivation import Derivation, DerivationError, Notation
from ..derivation.proof import is_equal
from ..derivation.task import Task, has_form
from .algebra import in_one_line
from .feedback import NOT_YET, UNTOUCHED, Feedback, correct, not_quite


@dataclass(frozen=True)
class Route:
    """The judge behind `Chain`."""

    letters: str
    start: str
    goal: str
    lesson: str
    given: tuple[str, ...]
    fewest: int
    wrt: str | None

    @cached_property
    def task(self) -> Task:
        return Task(Notation(self.letters), self.start, self.goal, list(self.given), self.wrt)

    def __call__(self, answer: Any) -> Feedback:
        if isinstance(answer, str) and "..." in re.sub("#.*", "", answer):
            return NOT_YET
        try:
            chain = self.typed(answer) if isinstance(answer, str) else answer
        except DerivationError as error:
            return not_quite(in_one_line(error))
        if not isinstance(chain := getattr(chain, "derivation", chain), Derivation):
            return not_quite("Give the lab's `.derivation`, or your lines as text in quotes.")
        begun = self.task.beginning.chain
        if not has_form(chain.lines[0], begun.lines[0]):
            return not_quite(f"Start from `{self.start.strip().splitlines()[0]}`.")
        if extra := [fact for fact in chain.given if not is_equal(*fact, begun.given)]:
            return not_quite(f"Your chain assumes `{extra[0]}`, which this exercise does not give.")
        if len(chain.lines) <= len(begun.lines):
            return UNTOUCHED
        if self.task.borrowed_inverse(chain):
            return not_quite(self.task.news_of(chain))
        if not self.task.is_reached_by(chain):
            news = self.task.news_of(chain) or f"Carry on until you reach `{self.goal}`."
            return not_quite(f"The lines that passed are right so far. {news}")
        if chain.status != "proved":
            return not_quite("One line was only tested, and not proved. Take a smaller step there.")
        if self.task.steps_in(chain) < self.fewest:
            return not_quite(
                f"True, but the checker did the work. Get there in {self.fewest} steps or more."
            )
        return correct(self.lesson)

    def typed(self, text: str) -> Derivation:
        """The text may repeat the start, or carry on from it."""
        working, paper = self.task.beginning, self.task.paper
        opening = [line.text.split() for line in paper.lines(self.start)]
        for line in paper.lines(text):
            if line.text.split() not in opening:
                working = working.then(line)
        return working.chain
