"""How the learner's latest problems went. Only the first attempt at each one counts."""

import secrets
import time
from collections.abc import Iterable
from typing import NamedTuple

KEPT = 3  # attempts in each topic
LEAN = 2  # what each miss among them adds to its topic's weight, which starts at 1


class Attempt(NamedTuple):
    time: float
    topic: str
    seed: int
    was_right: bool


attempts: list[Attempt] = []


def note(topic: str, seed: int, was_right: bool) -> None:
    take_in([Attempt(time.time(), topic, seed, was_right)])


def take_in(more: Iterable[Attempt]) -> None:
    """Each box on a page stores a copy of the record, and any may be the newest."""
    first = {(one.topic, one.seed): one for one in sorted([*attempts, *more], reverse=True)}
    by_topic: dict[str, list[Attempt]] = {}
    for one in sorted(first.values()):
        by_topic.setdefault(one.topic, []).append(one)
    attempts[:] = sorted(one for own in by_topic.values() for one in own[-KEPT:])


def due(topics: list[str]) -> str:
    missed = [one.topic for one in attempts if not one.was_right and one.topic in topics]
    return secrets.choice(topics + missed * LEAN)
