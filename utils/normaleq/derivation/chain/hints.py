"""The next step from wherever the reader stands: a nudge, the rule, and the line."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from math import prod

from ...english import listing
from ..errors import DerivationError
from ..terms.arranging import plain
from ..terms.names import Name
from ..terms.printer import text
from ..terms.tree import Node, node
from ..tutor import sayings as say
from ..tutor.forms import Form, factors, is_plain, keys, terms_of, times
from ..tutor.ways import Line, Move, Way
from ..tutor.writing import Writer, form_of, shown
from .derivation import Derivation, Link
from .naming import meaning_of, renamings
from .steps import Steps, Trail, is_shown, typed
from .working import Working

FEW_TERMS = 4  # The course multiplies out a cost that has no more than these.


@dataclass(frozen=True)
class Step:
    """`line` is empty if the rules know of no way."""

    nudge: str
    rule: str = ""
    line: str = ""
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

    return next((way for way in tries() if way and is_enough(way)), None)


def count_terms(form: Form) -> int:
    """Once it is multiplied out."""
    counts = list(map(count_terms, form.parts))
    return sum(counts) if form.kind == "+" else prod(counts) ** (1 + (form.kind == "norm"))


def has_names(link: Link, form: Form) -> bool:
    """Whether the line was typed with letters that its meaning has lost."""
    return any(c.isalpha() and c not in shown(form) + "ᵀIxⁱ" for c in typed(link))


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
    with suppress(DerivationError):
        if working.then(line).status != "tested":
            is_slope = len(stage) > len(here.stage)
            pieces = [] if move.words == say.TO_ZERO else changed(here.form, form)
            _, nudge, statement = move.words
            if is_slope and (by := stage[-1].parts or stage[-1:])[0].kind == "letter":
                statement = statement.replace("θ", shown(by[0]))
            lost = [name for name in names.values() if name not in line]
            where = list(dict.fromkeys(write(p).replace("'", "ᵀ") for p in pieces))
            rule = (
                f"{statement} Use that on {listing(where)}."
                if pieces and pieces != [here.form]
                else statement
            )
            return Step(
                f"Write out {listing(lost)} in full. {nudge}" if lost else nudge, rule, line, pieces
            )
    return NO_WAY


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
    return [old] if any(map(is_plain, gone)) else [times(*old.parts[start:stop])]


def marked(tree: Node, pieces: list[Form]) -> Node:
    """The tree of a typed line, with those pieces marked."""
    wanted = {piece.signed[1] for piece in pieces}

    def is_wanted(*run: Node) -> bool:
        forms = [form_of(part.expr, text(part)) for part in run if part.expr is not None]
        return len(forms) == len(run) and times(*forms).signed[1] in wanted

    def within(whole: Node) -> Node:
        if whole.kind != "fence" and is_wanted(whole):
            return node("marked", whole)
        parts, k = [], 0
        while k < len(whole.parts):
            ends = range(len(whole.parts), k + 1, -1) if whole.kind == "product" else ()
            end = next((end for end in ends if is_wanted(*whole.parts[k:end])), 0)
            parts.append(node("marked", *whole.parts[k:end]) if end else within(whole.parts[k]))
            k = end or k + 1
        return replace(whole, parts=tuple(parts))

    return within(tree)
