"""The easiest way from one line to another.

Most rules simplify, so they are run from both ends until the two meet. The half that began at the
far end is then read backwards, which turns multiplying out into taking out a factor.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from . import rules
from . import sayings as say
from .algebra import MOST_TERMS
from .calculus import NoRuleError, Slope, derivative
from .equations import all_terms, is_worth_factoring, premultiplied
from .forms import Form, chain_of, equation, walk, zero
from .rules import Givens, Rule
from .sayings import Words
from .sums import stacked

MOST_LINES = 400  # that one search looks at
LENGTH = 0.002  # Of two ways with the same effort, that with the shorter lines is taken.


class Line(NamedTuple):
    form: Form
    stage: tuple[Form, ...] = ()  # what it has been differentiated by; nothing, for an equation

    @property
    def key(self) -> str:
        return (
            self.form.key + "".join(f" by {by.key}" for by in self.stage)
            if self.stage
            else self.form.key
        )


class Move(NamedTuple):
    words: Words
    effort: float
    line: Line  # to which it leads


Way = list[Move]


def effort(way: Way) -> float:
    return sum(move.effort for move in way)


class Ways:
    """Among the lines of one problem, in which gradients are by `variable` unless a line says."""

    def __init__(self, givens: Givens, variable: Form | None) -> None:
        self.givens, self.variable = givens, variable
        self.known: dict[Form, list[tuple[Rule, Form]]] = {}

    def between(
        self, start: Line, end: Line, avoiding: Collection[str | Words] = (), enough: float = 0
    ) -> Way | None:
        """None if the rules know of none. It uses no rule, and no line, that is to be avoided."""
        order, longest = count(), 2 * max(start.form.size, end.form.size) + 2 * MOST_TERMS
        found: list[dict[str, tuple[float, Way]]] = [{}, {}]
        waiting = [
            (0.0, next(order), is_far, line, Way()) for is_far, line in enumerate((start, end))
        ]
        best: tuple[float, Way | None] = (inf, None)
        while waiting and waiting[0][0] < best[0] and len(found[0]) + len(found[1]) < MOST_LINES:
            cost, _, is_far, line, way = heappop(waiting)
            if line.key in found[is_far]:
                continue
            found[is_far][line.key] = cost, way
            if line.key in found[not is_far]:
                (near, there), (far, back) = (side[line.key] for side in found)
                best = min(best, (near + far, there + back), key=lambda pair: pair[0])
            if best[0] <= enough and cost > 2.5:
                break
            moves = list(self.moves(line, None if is_far else end, is_first=not way))
            moves = [
                (rule, after)
                for rule, after in moves
                if after.key not in avoiding and {rule.words, rule.backwards}.isdisjoint(avoiding)
            ]
            arriving = [move for move in moves if move[1].key in {end.key, *found[not is_far]}]
            if not is_worth_factoring(line.form):
                moves = [move for move in moves if move[0] is not rules.FACTORING]
            if not enough and (urgent := [move for move in moves if move[0].is_urgent]):
                moves = urgent[:1]
            for rule, after in moves + arriving:
                words = rule.backwards if is_far else rule.words
                if words and after.form.size < longest:
                    move = Move(words, rule.effort, line if is_far else after)
                    more = cost + rule.effort + LENGTH * move.line.form.size
                    heappush(
                        waiting,
                        (
                            more,
                            next(order),
                            is_far,
                            after,
                            [move, *way] if is_far else [*way, move],
                        ),
                    )
        return best[1] and without_detours(best[1])

    def moves(self, line: Line, end: Line | None, is_first: bool) -> Iterator[tuple[Rule, Line]]:
        form, stage = line
        if form not in self.known:
            table = [*self.givens.lemmas_for(form), *self.givens.rules]
            self.known[form] = [
                (r, new) for r in table if (new := r(form)) is not form and new.key != form.key
            ]
        yield from ((rule, Line(new, stage)) for rule, new in self.known[form])
        if not end:
            return
        is_solving = end.form.kind == "=" != form.kind
        wanted = (self.variable,) if is_solving and self.variable else end.stage
        if form.kind != "=" and len(stage) < len(wanted):
            yield from self.differentiated(line, wanted[len(stage)])
        if is_solving and len(stage) == 1:
            yield Rule(say.TO_ZERO), Line(equation(form, zero(form.shape)))
        yield from self.stacked(line, end)
        if is_first and form.kind == "=" == end.form.kind:
            firsts = {c[0].key: c[0] for term in all_terms(end.form) if (c := chain_of(term))}
            for by in (by for by in firsts.values() if by.shape[1] == form.shape[0] != 1):
                yield Rule(say.MULTIPLY, effort=3), Line(premultiplied(form, by))

    def differentiated(self, line: Line, by: Form) -> Iterator[tuple[Rule, Line]]:
        form, meanings, symmetrised = line.form, self.givens.meanings, self.givens.symmetrised
        letter = next(part for part in walk(by) if part.kind == "letter")
        if letter.shape[1] != 1 or letter.is_number or not form.is_number:
            rule = (
                say.DERIVATIVE
                if letter.is_number
                else say.BY_MATRIX
                if form.is_number
                else say.JACOBIAN
            )
        elif Slope(letter, meanings, symmetrised).is_chained(form):
            rule = say.UNDER_SUM if "Σ" in form.within else say.CHAIN
        else:
            rule = say.GRADIENT
        with suppress(NoRuleError):
            yield (
                Rule(rule, effort=2),
                Line(derivative(form, by, meanings, symmetrised), (*line.stage, by)),
            )

    def stacked(self, line: Line, end: Line) -> Iterator[tuple[Rule, Line]]:
        """From a line about entry j to one about them all."""
        form, stage = line
        entries = (
            e for e in walk(form) if e.kind == "entry" and e.detail in form.within - end.form.within
        )
        if "entry" in form.within and (one := next(entries, None)):
            sides = [
                stacked(side, one.detail, one.parts[0].shape[0])
                for side in (form.parts if form.kind == "=" else [form])
            ]
            if len(whole := [side for side in sides if side]) == len(sides):
                by = tuple(by.parts[0] if by.kind == "entry" else by for by in stage)
                yield Rule(say.STACK), Line(equation(*whole) if whole[1:] else whole[0], by)


def without_detours(way: Way) -> Way:
    """Moving terms twice running is one move."""
    twice = (say.MOVE.name, say.SCALE.name)
    return [
        move
        for move, after in zip(way, [*way[1:], None], strict=True)
        if not (after and move.words.name == after.words.name in twice)
    ]
