"""The easiest way from one line to another.

Most rules simplify, so they are run from both ends until the two meet. The half that began at the
far end is then read backwards, which turns multiplying out into taking out a factor.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, NamedTuple

from . import rules
from . import sayings as say
from .algebra import MOST_TERMS
from .calculus import NoRuleError, Slope, derivative
from .equations import all_terms, is_worth_factoring, premultiplied
from .forms import Form, chain_of, equation, keys, walk, zero
from .givens import Givens
from .rules import Rule
from .sayings import Words
from .sums import stacked

MOST_LINES = 400  # that one search looks at
NAMED = 2.5  # Past this effort a step is not named, so any easy way will do.
LENGTH = 0.002  # Of two ways with the same effort, that with the shorter lines is taken.


class Line(NamedTuple):
    form: Form
    stage: tuple[Form, ...] = ()  # what it has been differentiated by; nothing, for an equation

    @property
    def key(self) -> str:
        return " by ".join(keys([self.form, *self.stage]))


class Move(NamedTuple):
    words: Words
    effort: float  # none, for leaving undone what a teacher would tidy
    line: Line  # to which it leads


Way = list[Move]


class Ways:
    """Among the lines of one problem, in which gradients are by `variable` unless a line says."""

    def __init__(self, givens: Givens, variable: Form | None) -> None:
        self.givens, self.variable = givens, variable
        self.known: dict[Form, list[tuple[Rule, Form]]] = {}

    def between(
        self, start: Line, end: Line, avoiding: Collection[str | Words] = (), enough: float = 0
    ) -> Way | None:
        """None if the rules know of none. It uses no rule, and no line, that is to be avoided.

        To judge a step, say what effort is low `enough`. Then the rules are tried in any order.
        """
        if way := self.along_one_side(start, end, avoiding, enough):
            return way
        order, longest = count(2), 2 * max(start.form.size, end.form.size) + 2 * MOST_TERMS
        found: list[dict[str, tuple[float, Way]]] = [{}, {}]  # from the start, and from the end
        waiting = [(0.0, far, far, line, Way()) for far, line in enumerate((start, end))]
        least, best = inf, None
        while waiting and waiting[0][0] < least and sum(map(len, found)) < MOST_LINES:
            cost, _, far, line, way = heappop(waiting)
            if line.key in found[far]:
                continue
            found[far][line.key] = cost, way
            if line.key in found[not far]:
                (near, there), (rest, back) = (side[line.key] for side in found)
                least, best = (near + rest, there + back) if near + rest < least else (least, best)
            if least < enough + 1 and cost > NAMED:
                break
            moves = self.moves(line, start if far else end, bool(far), is_first=not way)
            usable = [
                (rule, after)
                for rule, after in moves
                if after.key not in avoiding and {rule.words, rule.backwards}.isdisjoint(avoiding)
            ]
            arriving = [m for m in usable if m[1].key == end.key or m[1].key in found[not far]]
            urgent = [move for move in usable if move[0].is_urgent and not enough]
            if not is_worth_factoring(line.form):
                usable = [move for move in usable if move[0] is not rules.FACTORING]
            for rule, after in (urgent[:1] or usable) + arriving:
                if (words := rule.backwards if far else rule.words) and after.form.size < longest:
                    move = Move(
                        words, rule.effort * (not (far and rule.is_urgent)), line if far else after
                    )
                    more = cost + rule.effort + LENGTH * move.line.form.size
                    longer = [move, *way] if far else [*way, move]
                    heappush(waiting, (more, next(order), far, after, longer))
        return best and without_detours(best)

    def along_one_side(self, start: Line, end: Line, *how: Any) -> Way | None:
        """From a = b to a = c, by working on b alone."""
        if start.form.kind == "=" == end.form.kind:
            (left, old), (kept, new) = start.form.parts, end.form.parts
            if left.key == kept.key and (way := self.between(Line(old), Line(new), *how)):
                return [m._replace(line=Line(equation(left, m.line.form))) for m in way]
        return None

    def moves(
        self, line: Line, end: Line, is_far: bool, is_first: bool
    ) -> Iterator[tuple[Rule, Line]]:
        form, stage = line
        if form not in self.known:
            table = [*self.givens.lemmas_for(form), *self.givens.rules]
            self.known[form] = [
                (r, new) for r in table if (new := r(form)) is not form and new.key != form.key
            ]
        yield from ((rule, Line(new, stage)) for rule, new in self.known[form])
        yield from self.stacked(line, end)
        if is_far:
            return
        is_solving = end.form.kind == "=" != form.kind
        wanted = (self.variable,) if is_solving and self.variable else end.stage
        if form.kind != "=" and len(stage) < len(wanted):
            yield from self.differentiated(line, wanted[len(stage)])
        if is_solving and len(stage) == 1:
            yield Rule(say.TO_ZERO), Line(equation(form, zero(form.shape)))
        if is_first and form.kind == "=" == end.form.kind:
            firsts = {c[0].key: c[0] for term in all_terms(end.form) if (c := chain_of(term))}
            for by in (by for by in firsts.values() if by.shape[1] == form.shape[0] != 1):
                yield Rule(say.MULTIPLY, effort=3), Line(premultiplied(form, by))

    def differentiated(self, line: Line, by: Form) -> Iterator[tuple[Rule, Line]]:
        form = line.form
        letter = next(part for part in walk(by) if part.kind == "letter")
        by = letter if by.kind == "entry" and "Σ" not in form.within else by
        if letter.shape[1] != 1 or letter.is_number or not form.is_number:
            rule = (
                say.DERIVATIVE
                if letter.is_number
                else say.BY_MATRIX
                if form.is_number
                else say.JACOBIAN
            )
        elif Slope(letter, self.givens).is_chained(form):
            rule = say.UNDER_SUM if "Σ" in form.within else say.CHAIN
        else:
            rule = say.GRADIENT
        effort = 1.5 if rule == say.UNDER_SUM else 2  # Whoever has a Σ keeps it.
        with suppress(NoRuleError):
            yield (
                Rule(rule, effort=effort),
                Line(derivative(form, by, self.givens), (*line.stage, by)),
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
                yield (
                    Rule(say.STACK, backwards=say.ONE_ENTRY),
                    Line(equation(*whole) if whole[1:] else whole[0], by),
                )


def without_detours(way: Way) -> Way:
    """Moving terms twice running is one move."""
    twice = (say.MOVE.name, say.SCALE.name)
    return [
        move
        for move, after in zip(way, [*way[1:], None], strict=True)
        if not (after and move.words.name == after.words.name in twice)
    ]
