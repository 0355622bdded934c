"""One problem after another, with verdicts. `PracticeLab` and the site draw it.

The learner's work is one line of JSON, which the JavaScript sets and the front end stores:
the `choice` of topic, the `problem` (null asks for the one `after` this seed), the `answer`,
whether the solution is `revealed`, the traits of its derivation `lab`, and the `record`.
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..exercises.feedback import Feedback
from . import TOPICS, after, practice, record
from .problem import Problem, plain

if TYPE_CHECKING:
    from ..labs.sheet import Sheet

VERSION = 1


class Box:
    def __init__(self, topic: str | None = None, *, seed: int | None = None) -> None:
        first, self.key = practice(topic, seed), f"practice-{topic}-{seed}"
        self.start = {"version": VERSION, "choice": topic, "problem": [first.topic, first.seed]}

    def respond(self, traits: Mapping[str, Any]) -> dict[str, Any]:
        typed = next(iter(traits.get("lines", [])), "")
        try:
            problem = problem_in(work := json.loads(typed))
        except (ValueError, TypeError, KeyError):  # There is no work yet, or it is damaged.
            problem = problem_in(work := self.start)
        return {"_shown": shown(problem, work) | {"to": typed}}


def problem_in(work: dict[str, Any]) -> Problem:
    if work["version"] != VERSION:
        raise ValueError
    stored = work.get("record", [])
    record.take_in(record.Attempt(float(t), str(a), int(b), bool(c)) for t, a, b, c in stored)
    if work["problem"]:
        return practice(*work["problem"])
    return after(work["after"], work["choice"]) if work["choice"] else practice()


def shown(problem: Problem, work: dict[str, Any]) -> dict[str, Any]:
    posed, lab = problem.posed, None
    verdict = problem.check(work["answer"]) if "answer" in work else None
    if posed.chain:
        lab, verdict = in_the_lab(problem, work.get("lab", {}))
    if work.get("revealed") or work.get("lab", {}).get("_asked"):
        record.note(problem.topic, problem.seed, False)
    return {
        "work": work | {"problem": [problem.topic, problem.seed], "record": record.attempts[:]},
        "topics": list(TOPICS),
        "question": posed.question,
        "how": posed.how,
        "working": posed.working,
        "verdict": None if verdict is None else vars(verdict),
        "lab": lab,
    }


@lru_cache(maxsize=8)
def sheet_for(topic: str, seed: int) -> "Sheet":
    from ..derivation import Notation
    from ..labs.sheet import Sheet

    chain = practice(topic, seed).posed.chain
    assert chain
    return Sheet(
        Notation(chain.letters), chain.start, goal=chain.goal, given=chain.given, wrt=chain.wrt
    )


def in_the_lab(problem: Problem, traits: dict[str, Any]) -> tuple[Any, Feedback | None]:
    """The goal guides the hints. As it is the answer it is hidden, and any form of it will do."""
    sheet = sheet_for(problem.topic, problem.seed)
    lab = sheet.respond(traits) | {"_problem": sheet.problem | {"goal": None}}
    verdict = problem.check(sheet.derivation) or None
    lab["_verdicts"] = lab["_verdicts"] | {"reached": bool(verdict), "news": ""}
    if not verdict and (rows := lab["_verdicts"]["rows"]) and rows[-1]["status"] == "stopped":
        said, known = problem.check(rows[-1]["typed"]), dict(problem.posed.mistakes).values()
        verdict = said if said.message in map(plain, known) else None
    return lab, verdict
