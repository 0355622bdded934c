"""The steps of a document, be it typed lines, Markdown, LaTeX or a notebook."""

import json
import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from typing import NamedTuple

from ..errors import DerivationError
from .atoms import atoms
from .formulas import DISPLAYS, Formula, delimited, merged, typed
from .macros import USUAL, Macros, Token, spelling
from .markup import is_latex, visible
from .steps import Step, joined, steps

MOST_CHARACTERS = 300_000  # about a hundred printed pages
PICTURE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")
ALGEBRA = re.compile(r"[ᵀ∇∂θβ‖]|\|\||\^\{?T|\\top|[A-Z)]'[A-Z(y]")
IN_EARNEST = re.compile(r"=.*(?:[ᵀ‖]|\|\||\^T)")  # even inside a sentence
A_GRADIENT = re.compile(r"(?i:the|its) gradient (?:is|equals):?[ $]*\Z")
LAYOUT = re.compile(
    rf"\\(?:begin|end)\{{(?:{DISPLAYS})\*?\}}|\\(?:label|tag)\*?\{{[^{{}}]*\}}|\\\\(?:\[\w+\])?"
    r"|\\(?:nonumber|notag|q?quad|boxed|(?:short)?intertext|text)\b|\$\$|\\[\[\]]|[&`]"
)


@dataclass(frozen=True)
class Passage:
    """One step of a document."""

    text: str  # as one line for `Reader.line`
    source: str  # as it was written
    line: int  # from 1, in the text or in its cell
    cell: int | None  # from 1, among all of a notebook's cells
    before: str  # the prose since the last passage
    after: str  # its own remarks, and the prose up to the next
    is_inline: bool  # It stands inside a sentence.
    block: int  # The steps of one display share it.
    is_aside: bool = False  # It stands beside another step, perhaps as its reason.
    system: str = ""  # the whole of which it is one row


class Page(NamedTuple):
    """A text or a cell: as it was written, and with only its prose and expanded mathematics."""

    cell: int | None
    source: str
    text: str
    origins: list[Token]  # of each character of `text`


def passages(text: str) -> list[Passage]:
    read = pages(text)
    formulas = [merged(page.text, delimited(page.text)) for page in read]
    is_plain = all(f.is_inline or f.is_typed for some in formulas for f in some)
    blocks = count()
    placed: list[tuple[Page, Step]] = []
    for page, found in zip(read, formulas, strict=True):
        runs = runs_of(page.text, sorted([*found, *typed(page.text, found)]))
        if not is_plain or is_latex(page.source):
            runs = [run for run in runs if not run[0].is_typed or is_algebra(page.text, run)]
        placed += [(page, step) for step in steps_of(page.text, runs, blocks)]
    prose = pairwise(between(read, placed))
    breaks = {page.cell: [m.start() for m in re.finditer("\n", page.source)] for page in read}
    result = []
    for (page, step), (before, after) in zip(placed, prose, strict=True):
        origins = page.origins[step.start : step.end]
        start, end = min(token.start for token in origins), max(token.end for token in origins)
        where = page.source[start:end].strip(), 1 + bisect(breaks[page.cell], start), page.cell
        manner = step.is_inline, step.block, step.is_aside
        result.append(Passage(step.text, *where, before, after, *manner))
    return result


def runs_of(page: str, formulas: list[Formula]) -> list[list[Formula]]:
    """Typed lines that follow one another are like the rows of one display."""
    runs: list[list[Formula]] = []
    for last, formula in zip([None, *formulas], formulas, strict=False):
        are_lines = last and all(f.is_typed and not f.is_inline for f in (last, formula))
        if not (last and are_lines and page.count("\n", last.end, formula.start) == 1):
            runs.append([])
        runs[-1].append(formula)
    return runs


def is_algebra(page: str, run: list[Formula]) -> bool:
    """Where an author typesets the mathematics, most of what is typed bare is prose or code."""
    sign = ALGEBRA.search(page, run[0].start, run[-1].end)
    return bool(sign) and not (run[0].is_inline and not IN_EARNEST.search(page, *run[0][:2]))


def steps_of(page: str, runs: list[list[Formula]], blocks: Iterator[int]) -> list[Step]:
    """A step without an "=" is a display, or the first line of a chain."""
    found: list[Step] = []
    displays = set()
    for run, block in zip(runs, blocks, strict=False):
        for start, end, is_inline, is_typed in run:
            found += steps(atoms(page[start:end], start), block, is_inline)
            displays |= set() if is_inline or is_typed else {block}
    whole = [step for step in joined(found, page) if step.text.strip("=⇒ ")]
    for step in whole:
        if not step.has_equals and A_GRADIENT.search(page, max(step.start - 60, 0), step.start):
            step.arrow, step.has_equals = "∇ =", True
    return [
        step
        for step, after in zip(whole, [*whole[1:], None], strict=False)
        if step.has_equals or step.block in displays or (after and carries_on(after, step))
    ]


def carries_on(step: Step, before: Step) -> bool:
    return step.block == before.block and step.text.startswith("=")


def between(read: list[Page], placed: list[tuple[Page, Step]]) -> Iterator[str]:
    """The prose before each step, and after the last."""
    whole = "\n\n".join(page.text for page in read)
    offsets, at = {}, 0
    for page in read:
        offsets[page.cell], at = at, at + len(page.text) + 2
    at = 0
    for page, step in placed:
        yield tidied(whole[at : offsets[page.cell] + step.start])
        at = offsets[page.cell] + step.end
    yield tidied(whole[at:])


def tidied(prose: str) -> str:
    lines = (" ".join(line.split()) for line in LAYOUT.sub(" ", prose).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip(" \n$")


def pages(text: str) -> list[Page]:
    sources = {cell: plain(source) for cell, source in cells(text).items()}
    if (size := sum(map(len, sources.values()))) > MOST_CHARACTERS:
        raise DerivationError(
            f"A review takes up to {MOST_CHARACTERS:,} characters, and this text has {size:,}. "
            "Review it a chapter at a time."
        )
    macros = Macros()
    macros.expanded(USUAL)
    expanded = {cell: macros.expanded(visible(source)) for cell, source in sources.items()}
    return [Page(cell, sources[cell], spelling(done), done) for cell, done in expanded.items()]


def plain(source: str) -> str:
    lines = PICTURE.sub("", source).replace("\r\n", "\n").replace("\r", "\n")
    return lines.translate(dict.fromkeys(map(ord, "\0\ufeff\u200b")))


def cells(text: str) -> dict[int | None, str]:
    """A notebook's Markdown, by the number of its cell. Any other text is one page."""
    if not re.match(r'\ufeff?\s*\{\s*"(?:cells|metadata|nbformat\w*)"', text):
        return {None: text}
    try:
        numbered = enumerate(json.loads(text.lstrip("\ufeff"))["cells"], 1)
        return {n: "".join(c["source"]) for n, c in numbered if c["cell_type"] == "markdown"}
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DerivationError(
            "This looks like a notebook, but it is cut short, damaged or in an old format. "
            "Open it in Jupyter and save it again."
        ) from None
