"""Put a `Task`'s verdict on a whole derivation into `check`'s words."""

import re
from typing import Any

from ..derivation import Derivation, DerivationError
from ..derivation.chain.task import Task
from ..derivation.terms.from_sympy import refuse_truth_value
from .algebra import in_one_line
from .feedback import NOT_YET, UNTOUCHED, Feedback, correct, not_quite


def feedback_on(answer: Any, task: Task, goal: str, lesson: str) -> Feedback:
    if isinstance(answer, str) and "..." in re.sub("#.*", "", answer):
        return NOT_YET
    try:
        refuse_truth_value(answer)
        chain = task.follow(answer) if isinstance(answer, str) else answer
    except DerivationError as error:
        return not_quite(in_one_line(error))
    if not isinstance(chain := getattr(chain, "derivation", chain), Derivation):
        return not_quite("Give the lab's `.derivation`, or your lines as text in quotes.")
    stage, news, _ = task.standing(chain)
    if stage == "under way":
        news = news or f"Carry on until you reach `{goal}`."
        return not_quite(f"The lines that passed are right so far. {news}")
    return {"untouched": UNTOUCHED, "reached": correct(lesson)}.get(stage, not_quite(news))
