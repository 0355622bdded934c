"""The reader's lines on one problem, each with its verdict. `DerivationLab` draws this."""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, NamedTuple

from .chain import Derivation
from .errors import AsideError, DerivationError, SlipError
from .lines import Line
from .notation import MOST_LINES, Notation
from .task import Task
from .working import Working
from .writing import plain_sizes

Row = dict[str, Any]


class Checked(NamedTuple):
    row: Row
    working: Working  # after this line, or before it if it did not pass


class Sheet:
    def __init__(
        self,
        paper: Notation,
        start: str,
        *,
        goal: str | None = None,
        given: Any = (),
        wrt: Any = None,
        hints: Iterable[str] = (),
    ):
        if not isinstance(paper, Notation):
            raise ValueError('DerivationLab takes a Notation first, such as Notation("y: m").')
        self._task = task = Task(paper, start, goal, given, wrt)
        self._checked: list[Checked] = []
        facts = list(map(str, task.beginning.chain.given))
        self.key = sha256(repr((start.split(), goal, facts)).encode()).hexdigest()[:12]
        self.problem: dict[str, Any] = {
            "key": self.key,
            "letters": repr(paper),
            "start": [self._drawn(line, None) for line in paper.lines(start)],
            "goal": goal and self._drawn(paper.lines(goal)[0], task.beginning),
            "hints": [hints] if isinstance(hints, str) else list(map(str, hints)),
            "most_lines": MOST_LINES,
        }

    @property
    def derivation(self) -> Derivation:
        return self._working().copy().chain

    @property
    def reached(self) -> bool:
        return self._task.is_reached_by(self._working().chain)

    def write(self, lines: list[str]) -> dict[str, Any]:
        """Take these lines in place of the last, and return the verdicts."""
        for k, text in enumerate(lines):
            if k >= len(self._checked) or self._checked[k].row["typed"] != text:
                del self._checked[k:]
                self._checked.append(self._check(text, self._working()))
        del self._checked[len(lines) :]
        chain = self._working().chain
        return {
            "rows": [checked.row for checked in self._checked],
            "assuming": chain.assumptions,
            "reached": self.reached,
            "news": "" if self._is_stopped() else self._task.news_of(chain),
        }

    def preview(self, draft: str) -> Row:
        """How a line that is still being typed would be read."""
        try:
            drawn = self._drawn(self._task.paper.lines(draft)[0], self._working())
        except DerivationError as error:
            drawn = {"problem": error.problem if isinstance(error, SlipError) else ""}
        return drawn | {"typed": draft}

    def _working(self) -> Working:
        return self._checked[-1].working if self._checked else self._task.beginning

    def _is_stopped(self) -> bool:
        return bool(self._checked) and self._checked[-1].row["status"] == "stopped"

    def _check(self, text: str, before: Working) -> Checked:
        row: Row = {"typed": text, "text": text, "reason": ""}
        try:
            line = self._task.paper.lines(text)[0]
            row |= self._drawn(line, before)
            after = before.then(line)
        except AsideError as aside:
            return Checked(row | {"status": "set aside", "problem": str(aside)}, before)
        except DerivationError as error:
            problem, _, detail = re.sub(r"^Step \d+(?: \(.*?\))?: ", "", str(error)).partition("\n")
            if self._is_stopped():
                problem += " (The stopped line above does not count, so mend that first.)"
            stopped = {"status": "stopped", "problem": problem, "detail": detail}
            return Checked(row | stopped, before)
        statuses = after.chain.statuses[len(before.chain.statuses) :]
        return Checked(row | {"status": "tested" if "tested" in statuses else "proved"}, after)

    def _drawn(self, line: Line, before: Working | None) -> Row:
        look = self._task.beginning.reader.look(line, before.like(line) if before else None)
        math = look.mathml(plain_sizes)
        return {"text": look.text().strip(), "math": math, "reason": line.reason}
