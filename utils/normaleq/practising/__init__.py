"""Fresh problems from a seed. Each topic's module lists its forms of question in FORMS."""

from numbers import Integral
from secrets import randbelow

from . import cost, gradient, record, shapes, singular, slip, solve
from .problem import Dice, Form, Problem

__all__ = ["Problem", "practice"]

TOPICS: dict[str, list[Form]] = {
    "shapes": shapes.FORMS,
    "cost": cost.FORMS,
    "gradient": gradient.FORMS,
    "slip": slip.FORMS,
    "solve": solve.FORMS,
    "singular": singular.FORMS,
}
SEEDS = 10_000  # from which a fresh problem is drawn, so that its number is short


def practice(topic: str | None = None, seed: int | None = None) -> Problem:
    """A problem to work on paper, with `.question`, `.answer`, `.working` and `.check(answer)`.

    topic   "shapes", "cost", "gradient", "slip", "solve" or "singular". With none, they are mixed.
    seed    A whole number, which gives the same problem everywhere. With none the problem is
            fresh, and a mix leans towards the topics that you have lately got wrong.
    """
    if topic is not None and topic not in list(TOPICS):
        raise ValueError(f"There is no topic {topic!r}. Choose from: {', '.join(TOPICS)}.")
    if seed is None:
        return practice(topic or record.due(list(TOPICS)), randbelow(SEEDS))
    if not isinstance(seed, Integral):
        raise ValueError(f"seed is {seed!r}. Give a whole number, or leave it out.")
    topic = topic or Dice(f"topic {int(seed)}").pick(list(TOPICS))
    forms, dice = TOPICS[topic], Dice(f"{topic} {int(seed)}")
    while (posed := forms[seed % len(forms)](dice)) is None:
        pass
    return Problem(topic, int(seed), posed)


def after(last_seed: int, topic: str) -> Problem:
    """A fresh problem in the topic's next form, so that a few in a row meet them all."""
    forms = len(TOPICS[topic])
    return practice(topic, forms * randbelow(SEEDS // forms) + (last_seed + 1) % forms)
