"""The next step from wherever the reader stands: a nudge, the rule, and the line."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from math import prod
from typing import Any

from ...english import listing
from ..errors import DerivationError
from ..terms.arranging import plain
from ..terms.names import Name
from ..terms.printer import TAGS, mathml, text, visible_parts
from ..terms.tree import Node
from ..tutor import sayings as say
from ..tutor.algebra import turned
from ..tutor.forms import Form, chain_of, factors, identity, is_plain, keys, terms_of, times, walk
from ..tutor.sayings import Words
from ..tutor.ways import Line, Move, Way
from ..tutor.writing import Writer, form_of, shown
from .derivation import Derivation
from .naming import meaning_of, renamings
from .steps import Steps, Trail, has_names, is_shown, typed
from .working import Working

MARK = {"class": "neq-marked"}
FEW_TERMS = 4  # The course multiplies out a cost that has no more than these.


@dataclass(frozen=True)
class Step:
    """`line` is empty if the rules know of no way."""

    nudge: str
    rule: str = ""
    line: str = ""
    statement: str = field(default="", repr=False)  # the rule, without the pieces
    pieces: list[Form] = field(default_factory=list, repr=False, compare=False)  # that it changes


NO_WAY = Step("The tutor's rules find no way from this line to the goal.")


def route(steps: Steps, chain: Derivation, trail: Trail, end: Line, fewest: int = 0) -> Way | None:
    """The way on from the end of a trail: one with enough steps, and not over old ground."""
    here, ways = trail[-1].line, steps.ways
    been = {stone.line.key for stone in trail} - {here.key, end.key}

    def is_enough(way: Way) -> bool:
        lines = (move.line for move in way if move.words != say.TO_ZERO)
        return not fewest or reduce(steps.extended, lines, trail)[-1].steps >= fewest

    def tries() -> Iterator[Way | None]:
        later = [link.stage for link in chain.links[trail[-1].link :] if not is_shown(link)]
        if here.form.kind != "=" and any(len(stage) > len(here.stage) for stage in later):
            for rule, line in ways.differentiated(
                here, form_of(max(later, key=len)[len(here.stage)])
            ):
                rest = ways.between(line, end, been)  # The reader has begun to differentiate.
                yield None if rest is None else [Move(rule.words, rule.effort, line), *rest]
        is_named = here.form.within & steps.givens.meanings.keys() or has_names(
            chain.links[trail[-1].link], here.form
        )
        if not (here.stage or is_named) and count_terms(here.form) <= FEW_TERMS > count_terms(
            end.form
        ):
            yield ways.between(here, end, {*been, say.CHAIN})
        yield (shortest := ways.between(here, end, been) or ways.between(here, end))
        yield from (ways.between(here, end, {*been, move.words}) for move in shortest or ())
        for rule, line in ways.moves(here, end, is_far=False, is_first=True) if shortest else ():
            rest = None if line.key in been else ways.between(line, end, {*been, here.key})
            yield rest and [Move(rule.words, rule.effort, line), *rest]

    return next((way for way in tries() if way and is_enough(way)), None)


def count_terms(form: Form) -> int:
    """Once it is multiplied out."""
    counts = list(map(count_terms, form.parts))
    return sum(counts) if form.kind == "+" else prod(counts) ** (1 + (form.kind == "norm"))


def offered(move: Move, here: Line, working: Working, k: int, ending: str = "") -> Step:
    """A move from link k as the reader would type it, if the checker proves that."""
    names = names_in(working, k, here.form)
    write = Writer(names, frozenset(map(str, working.naming.reader.letters)))
    (form, stage), chain = move.line, working.chain
    is_next = k == len(chain.links) - 1 and chain.links[k].is_whole
    if form.kind == "=":
        line = ending or write(form)
    elif is_next and keys(stage) == keys(here.stage):
        line = f"= {write(form)}"
    else:
        line = f"{head(working, stage)} = {write(form)}"
    try:
        if working.then(line).status == "tested":
            return NO_WAY
    except DerivationError:
        return NO_WAY
    name, nudge, statement = move.words
    pieces = [] if move.words == say.TO_ZERO else changed(here.form, form)
    if len(stage) > len(here.stage):
        by = next(part for part in walk(stage[-1]) if part.kind == "letter")
        statement = statement.replace("θ", shown(by)) + cast(move.words, here.form, by)
        pieces = terms_with(by, here.form) or [here.form]
    elif move.words == say.SOLVE:
        pieces = [piece for piece in pieces if piece.shape[0] == piece.shape[1]] or pieces
    elif move.words == say.EXPAND:
        turns = (part for piece in pieces for part in walk(piece) if part.kind == "T")
        statement += say.TRANSPOSE_FIRST * any(part.parts[0].kind in "+×" for part in turns)
    if lost := [name for name in names.values() if name not in line]:
        nudge = f"Write out {listing(lost)} in full. {nudge}"
    statement = f"{name[0].upper()}{name[1:]}: {statement}"
    where = list(dict.fromkeys(write(piece).replace("'", "ᵀ") for piece in pieces))
    rule = f"{statement} Use that on {listing(where)}." if pieces else statement
    return Step(nudge, rule, line, statement, pieces)


def terms_with(letter: Form, form: Form) -> list[Form]:
    inside = [part for part in form.parts if letter.detail in part.within]
    if form.kind in ("+", "Σ") or (form.kind == "×" and [p.kind for p in inside] in (["+"], ["Σ"])):
        return [term for part in inside for term in terms_with(letter, part)]
    return [form] * (letter.detail in form.within)


def cast(words: Words, cost: Form, by: Form) -> str:
    """What the letters of a gradient rule stand for in the reader's line."""
    found: list[tuple[str, Form]] = []
    for part in walk(cost):
        if words == say.CHAIN and part.kind == "+" and not part.is_number:
            found += [("e", part)] * (by.detail in part.within and part.shape[1] == 1)
        elif words == say.GRADIENT and part.is_number and by.detail in part.within:
            chain = chain_of(part)
            chain = chain if keys(chain[-1:]) == [by.key] else chain_of(turned(part))
            if chain[1:] and by.detail in chain[0].within:
                found += [("A", times(*chain[1:-1]) if chain[2:] else identity(by.shape[0]))]
            elif chain[1:]:
                found += [("b", turned(times(*chain[:-1])))]
    said = [f"{letter} = {shown(form)}" for letter, form in found if letter not in shown(cost)]
    return f" Take {listing(list(dict.fromkeys(said)), last='and then')}." if said else ""


def head(working: Working, stage: tuple[Form, ...]) -> str:
    free = (name for name in "Jfφ" if Name(name) not in working.naming.reader.lexer.known)
    name = min(map(str, working.names), default="") or next(free)
    if not stage:
        return name
    by, variable, twice = shown(stage[-1]), working.naming.variable, "²" * (len(stage) > 1)
    if stage[-1].is_number:
        return f"∂{twice}{name}/∂{by}{twice}"
    return (
        f"∇{twice}{name}"
        if variable is not None and by == plain(variable)
        else f"∇{twice}_{by} {name}"
    )


def names_in(working: Working, k: int, form: Form) -> dict[str, str]:
    """The reader's own, such as e or θ̂, that stand in a line."""
    reader, line = working.naming.reader, typed(working.chain.links[k])
    used = reader.names_in(line)
    meanings = {name: meaning_of(name, reader) for name in used if name not in working.names}
    for name, letter in renamings(reader, line, working.unknowns()).items():
        if Name.of(letter.name) not in used and reader.letters.get(name) not in form.within:
            meanings[name] = letter
    return {form_of(m).key: str(name) for name, m in meanings.items() if m is not None}


def changed(old: Form, new: Form) -> list[Form]:
    """The smallest pieces of a line that a step rewrites."""
    if old.key == new.key:
        return []
    if old.kind == new.kind and old.kind not in ("+", "×") and len(old.parts) == len(new.parts) > 0:
        pairs = zip(old.parts, new.parts, strict=True)
        return [piece for pair in pairs for piece in changed(*pair) if piece.kind != "0"] or [old]
    split = terms_of if old.kind == "+" else factors
    gone, come = (
        [p for p in split(a) if keys(split(a)).count(p.key) > keys(split(b)).count(p.key)]
        for a, b in ((old, new), (new, old))
    )
    if old.kind not in ("+", "×") or not gone:
        return [old]
    if len(gone) == len(come) and (old.kind == "+" or len(gone) == 1):
        return [piece for pair in zip(gone, come, strict=True) for piece in changed(*pair)]
    if old.kind == "+":
        return gone if len(gone) < len(old.parts) else [old]
    start, stop = old.parts.index(gone[0]), len(old.parts) - old.parts[::-1].index(gone[-1])
    is_one_of_a_run = len(gone) == 1 and gone[0].kind == "letter" and len(old.parts) <= 3
    return [old] if is_one_of_a_run or any(map(is_plain, gone)) else [times(*old.parts[start:stop])]


def marked(tree: Node, pieces: list[Form]) -> list[Any]:
    """The MathML of a typed line, with those pieces marked."""
    wanted = {piece.signed[1] for piece in pieces}

    def is_wanted(*run: Node) -> bool:
        forms = [form_of(part.expr, text(part)) for part in run if part.expr is not None]
        return len(forms) == len(run) and times(*forms).signed[1] in wanted

    def drawn(whole: Node) -> list[Any]:
        if whole.kind != "fence" and is_wanted(whole):
            return ["mrow", MARK, mathml(whole)]
        if whole.kind in ("name", "accent") or not (parts := visible_parts(whole)):
            return mathml(whole)
        children, k = [], 0
        while k < len(parts):
            ends = range(len(parts), k + 1, -1) if whole.kind == "product" else ()
            end = next((end for end in ends if is_wanted(*parts[k:end])), 0)
            children.append(["mrow", MARK, *map(mathml, parts[k:end])] if end else drawn(parts[k]))
            k = end or k + 1
        return [TAGS.get(whole.kind, "mrow"), {}, *children]

    return drawn(tree)
