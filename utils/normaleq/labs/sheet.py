"""The reader's lines on one problem, with verdicts. `DerivationLab` and the site draw it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import copy
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from ..derivation import Derivation, DerivationError, Notation
from ..derivation.chain.notation import MOST_LINES
from ..derivation.chain.task import Standing, Task
from ..derivation.chain.working import Working
from ..derivation.errors import AsideError, SlipError
from ..derivation.terms.printer import mathml, text
from ..exercises import Chain, by_lesson, own_checkers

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
        hints: Iterable[str] | Literal[False] = (),
        fewest: int | None = None,
    ):
        if not isinstance(paper, Notation):
            raise ValueError('DerivationLab takes a Notation first, such as Notation("y: m").')
        self._task = task = Task(paper, start, goal, given, wrt, fewest)
        self._hints = [hints] if isinstance(hints, str) else list(map(str, hints or ()))
        self._checked: list[Checked] = []
        facts = list(map(str, task.begun.given))
        self.key = sha256(repr((start.split(), goal, facts)).encode()).hexdigest()[:12]
        self.problem: dict[str, Any] = {
            "key": self.key,
            "letters": repr(paper),
            "start": [self._drawn(line, task.beginning) for line in task.opening],
            "goal": task.ending and self._drawn(task.ending, task.beginning),
            "has_hints": hints is not False,
            "most_lines": MOST_LINES,
        }
        if task.begun.rows[0].status:  # An opening equation that is no identity.
            self.problem["start"][0]["status"] = "assumed"

    @property
    def derivation(self) -> Derivation:
        return copy(self._working().chain)

    @property
    def reached(self) -> bool:
        return self._standing().stage == "reached"

    def respond(self, traits: Mapping[str, Any]) -> dict[str, Any]:
        """From the traits that the lab's JavaScript sets, those that it draws."""
        return {
            "_verdicts": self.write(traits.get("lines", [])),
            "_preview": self.preview(traits.get("_draft", "")),
            "_hints": self.hints() if traits.get("_asked") else {},
        }

    def hints(self) -> dict[str, Any]:
        """What successive presses of Hint show, and the place of the line that they lead to."""
        lines = [checked.row["typed"] for checked in self._checked]
        return {"lines": lines, "before": len(lines), "hints": [{"text": h} for h in self._hints]}

    def write(self, lines: list[str]) -> dict[str, Any]:
        """Take these lines in place of the last, and return the verdicts."""
        for k, typed in enumerate(lines):
            if k >= len(self._checked) or self._checked[k].row["typed"] != typed:
                del self._checked[k:]
                self._checked.append(self._check(typed, self._working()))
        del self._checked[len(lines) :]
        stage, news = self._standing()
        return {
            "rows": [checked.row for checked in self._checked],
            "assuming": self._working().chain.assumptions,
            "reached": stage == "reached",
            "news": "" if self._is_stopped() else news,
        }

    def preview(self, draft: str) -> Row:
        """How a line that is still being typed would be read."""
        try:
            drawn = self._drawn(draft, self._working())
        except DerivationError as error:
            drawn = {"problem": error.problem if isinstance(error, SlipError) else ""}
        return drawn | {"typed": draft}

    def _working(self) -> Working:
        return self._checked[-1].working if self._checked else self._task.beginning

    def _standing(self) -> Standing:
        own = self._task.standing(chain := self._working().chain)
        # An exercise can only ask for more, so it is not looked for until now.
        if own.stage == "reached" and (exercise := exercise_for(self._task)):
            return exercise.task.standing(chain)
        return own

    def _is_stopped(self) -> bool:
        return bool(self._checked) and self._checked[-1].row["status"] == "stopped"

    def _check(self, typed: str, before: Working) -> Checked:
        row: Row = {"typed": typed, "text": typed, "reason": ""}
        try:
            if before.read(typed)[1].is_remark:
                return Checked(row | {"status": "remark"}, before)
            row |= self._drawn(typed, before)
            after = before.then(typed)
        except AsideError as aside:
            return Checked(row | {"status": "set aside", "problem": str(aside)}, before)
        except DerivationError as error:
            again = " (The stopped line above does not count, so mend that first.)"
            problem = error.problem + again * self._is_stopped()
            stopped = {"status": "stopped", "problem": problem, "detail": error.detail}
            return Checked(row | stopped, before)
        return Checked(row | {"status": after.status}, after)

    def _drawn(self, typed: str, before: Working) -> Row:
        tree, reason = before.drawing(typed)
        return {"text": text(tree).strip(), "math": mathml(tree), "reason": reason}


def exercise_for(task: Task) -> Chain | None:
    """The exercise that sets this problem, if one does. It has the last word in the lab too."""
    judges = list(own_checkers().values())
    with suppress(OSError):  # While a notebook is marked, the course's checkers are hidden from it.
        judges += [judge for lesson in by_lesson().values() for judge in lesson.values()]
    for chain in (judge for judge in judges if isinstance(judge, Chain)):
        with suppress(DerivationError):  # A faulty exercise says so when it is checked.
            may_be = task.ending and task.paper.spelled_alike(task.ending, chain.goal)
            if may_be and chain.task.problem == task.problem:
                return chain
    return None
