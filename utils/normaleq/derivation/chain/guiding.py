"""Where the reader needs help: at the last line, or in a gap above it."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ..errors import DerivationError
from ..prove.prover import is_equal
from ..terms.arranging import plain
from ..tutor.writing import form_of
from .derivation import Derivation
from .hints import NO_WAY, Step, offered, route
from .steps import Stone, Trail, is_shown
from .task import Task, has_form
from .working import Working

NO_GOAL = Step("This lab has no goal for a hint to lead to.")


def next_step(task: Task, workings: Sequence[Working]) -> tuple[Step | None, int, int]:
    """The step, the link that it starts from, and how many typed lines stand above it.

    `workings` are the start and what each line made of it. A leap is bridged first.
    """
    if not task.has_an_end:
        return NO_GOAL, 0, len(workings) - 1
    chain, fewest, end = workings[-1].chain, task.fewest or 0, task.end
    trail, typed = task.trail(chain), len(workings) - 1
    gaps = [k for k, stone in enumerate(trail) if stone.leap and task.fewest is not None][:1]
    if not gaps and is_at_the_end(task, chain, trail):
        return None, 0, typed
    trail = (*trail[:-1], under_nabla(workings[-1], trail[-1]))
    # An equation may follow from any before it, so one that leads nowhere is passed over.
    earlier = [k for k, stone in enumerate(trail[:-1], 1) if stone.line.form.kind == "="]
    for k in [len(trail), *earlier[::-1][:2]] * (not gaps):
        here, link, steps, _ = trail[k - 1]
        if way := route(task.steps, chain, trail[:k], end, fewest):
            ending = "" if way[1:] else (task.ending or "").partition("#")[0].strip()
            return offered(way[0], here, workings[-1], link, ending), link, typed
        if steps < fewest and (here.key == end.key or route(task.steps, chain, trail[:k], end)):
            own = range(len(trail) - 1, 0, -1)  # Too few steps are left, so split one above.
            gaps = [k for k in own if trail[k].link >= len(task.begun.links)]
            break
    for k in gaps:
        above = sum(len(one.chain.links) <= trail[k].link for one in workings) - 1
        here, link, steps, _ = (so_far := task.trail((working := workings[above]).chain))[-1]
        if way := route(task.steps, working.chain, so_far, trail[k].line, steps + 2):
            return offered(way[0], here, working, link), link, above
    return NO_WAY, 0, typed


def under_nabla(working: Working, stone: Stone) -> Stone:
    """In ∇J = ∇(…)/2m the reader may have rewritten the cost, and then it is what to work on."""
    chain, link = working.chain, working.chain.links[-1]
    if link.is_own and not is_shown(link) and len(link.stage) == len(stone.line.stage) + 1:
        with suppress(DerivationError):
            reader, line = working.read(re.sub(r"∇(?:_\w)?", "", plain(link.line)))
            cost, *_ = reader.sides(line)
            if is_equal(cost, chain.lines[stone.link], chain.given):
                return stone._replace(line=stone.line._replace(form=form_of(cost)))
    return stone


def is_at_the_end(task: Task, chain: Derivation, trail: Trail) -> bool:
    """The goal's form will do, but a teacher would cancel what still cancels."""
    (line, k, steps, _), end = trail[-1], task.end
    if steps < (task.fewest or 0):
        return False
    is_tidy = task.steps.givens.tidied(line.form).size >= line.form.size
    if task.goal is None:
        return bool(line.stage) and is_tidy
    is_worked = len(line.stage) == len(end.stage) or line.form.kind == "="
    is_like = is_worked and k > 0 and has_form(chain.lines[k], task.goal)
    return line.key == end.key or (
        is_like and (is_tidy or not route(task.steps, chain, trail, end))
    )
