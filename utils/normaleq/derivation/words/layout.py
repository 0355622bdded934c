"""Lay checked lines out on the page, in LaTeX for MathJax and in plain text."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import NamedTuple

import sympy
from sympy import Expr, MatMul, MatrixSymbol

from ..errors import width
from ..refute.search import Counterexample, plain_value
from ..terms.arranging import tree_of
from ..terms.facts import Facts
from ..terms.operations import is_sum, split_product
from ..terms.printer import in_brackets, latex, prose, signed, text
from ..terms.tree import Node
from .labels import BLANK, Label

Printer = Callable[[Node], str]

# Rough widths in pixels, since MathJax 3 does not break lines itself.
PAGE, PER_SYMBOL, PER_LETTER, MARGINS = 750, 11, 7.3, 100
NARROWEST_REASON = 24  # letters; with less room, reasons go below their lines
RELATIONS = {"=": "=", "≠": r"\neq", "": r"\mathrel{\phantom{=}}"}
COLOURS = {"proved": "#00875F", "tested": "#B87A00", "refuted": "#D55E00", "assumed": "#6B6B6B"}
IN_NUMBERS = "Worked out exactly"


class Row(NamedTuple):
    left: Expr | Label
    relation: str
    right: Expr | Label
    reason: str = ""
    status: str = ""
    regroup: bool = True


def pixels(line: str) -> float:
    return PER_SYMBOL * width(re.sub(r"\(1/\(?(\w+)\)?\)", r"\1", line).replace(" ", ""))


def cells(row: Row, write: Printer) -> tuple[str, str]:
    def written(side: Expr | Label) -> str:
        if isinstance(side, Label):
            return side.latex if write is latex else side.text
        return write(tree_of(side, row.regroup))

    relation = RELATIONS[row.relation] if write is latex else row.relation or " "
    return written(row.left), f"{relation} {written(row.right)}"


def joined(rows: Sequence[Row]) -> Sequence[Row]:
    """A chain with no name has its first two expressions in one row, if there is room."""
    if len(rows) < 2 or rows[0].relation or rows[1].left != BLANK:
        return rows
    shorter = [rows[1]._replace(left=Label.drawn(tree_of(rows[0].right))), *rows[2:]]
    return shorter if sum(column_widths(shorter)) < PAGE - 2 * MARGINS else rows


def column_widths(rows: Sequence[Row]) -> list[float]:
    texts = (cells(row, text) for row in rows)
    return [max(map(pixels, column)) for column in zip(*texts, strict=True)]


def assumptions(facts: Facts, write: Printer = text) -> list[str]:
    """The givens, and each inverse, quotient and logarithm that is taken to exist."""
    invertible = r"\text{ is invertible}" if write is latex else " is invertible"
    nonzero = r" \neq 0" if write is latex else " ≠ 0"

    def show(*sides: Expr) -> str:
        return " = ".join(write(tree_of(side)) for side in sides)

    return [
        *(show(*fact) for fact in facts.given),
        *(show(m) + (nonzero if m.rows == 1 else invertible) for m in facts.inverted),
        *(show(*sizes) for sizes in facts.forced_sizes()),
        *(show(divisor) + nonzero for divisor in facts.divisors),
        *(f"{show(scalar)} > 0" for scalar in facts.positive),
    ]


def as_text(rows: Sequence[Row], facts: Facts) -> str:
    rows = joined(rows)
    pairs = [cells(row, text) for row in rows]
    left_width, right_width = (max(map(width, column)) for column in zip(*pairs, strict=True))
    lines = []
    for row, (left, right) in zip(rows, pairs, strict=True):
        note = f"[{row.status}] {' '.join(row.reason.split())}" if row.status else ""
        before, after = " " * (left_width - width(left)), " " * (right_width - width(right))
        lines.append(f"{before}{left} {right}{after}   {note}".rstrip())
    assumed = "; ".join(assumptions(facts))
    return textwrap.dedent("\n".join(lines)) + f"\nAssuming: {assumed}." * bool(assumed)


def as_latex(rows: Sequence[Row], facts: Facts, notes: Sequence[str] = ()) -> str:
    left_width, right_width = column_widths(rows := joined(rows))
    room = PAGE - left_width - 30
    spare = int((PAGE - MARGINS - left_width - right_width) / PER_LETTER)
    beside = spare >= min(NARROWEST_REASON, max(len(row.reason) for row in rows))
    letters = max(spare if beside else int((room - MARGINS) / PER_LETTER), NARROWEST_REASON)
    lines = []
    for row in rows:
        left, right = cells(row, latex)
        if pixels(cells(row, text)[1]) > room:
            right = broken(row, room) or right
        note = annotation(row, beside, letters) if row.status else ""
        lines.append(f"{left} &{right}{note}")
    block = r"\begin{aligned} " + r" \\[5pt] ".join(lines) + r" \end{aligned}"
    small = [rf"{{\small {note}}}" for note in (*notes, *assumed_lines(facts))]
    body = r" \\[5pt] &".join([block, *small])
    return rf"$\displaystyle \begin{{aligned}} &{body} \end{{aligned}}$"


def annotation(row: Row, beside: bool, letters: int) -> str:
    """The status and the reason, beside the line or below it, wrapped at so many letters."""
    status = rf"\textsf{{{row.status}}}"
    first, *more = map(prose, textwrap.wrap(row.reason, letters) or [""])
    parts = [rf"\textcolor{{{COLOURS[row.status]}}}{{{status}}}\;\; {first}"]
    parts += [rf"\phantom{{{status}}}\;\; {part}" for part in more]
    start, new_line = (" && ", r" \\[-3pt] &&& ") if beside else (r" \\ & \qquad ",) * 2
    return start + new_line.join(rf"{{\small {part}}}" for part in parts)


def broken(row: Row, room: float) -> str | None:
    """A long sum, or a scalar times one, over several lines."""
    scalar, (total, *others) = split_product(row.right)
    if others or not is_sum(total):
        return None
    terms = tree_of(total, row.regroup).parts
    written, widths = signed([*map(latex, terms)]), map(pixels, signed([*map(text, terms)]))
    body = r" \\ & \qquad {} ".join(map(" ".join, filled(written, widths, room - 2 * MARGINS)))
    if isinstance(row.right, MatMul):
        front = latex(tree_of(scalar, row.regroup))
        body = rf"{in_brackets(front) if scalar.is_Add else front} \bigl({body}\bigr)"
    return f"{RELATIONS[row.relation]} {body}"


def assumed_lines(facts: Facts) -> list[str]:
    gap = 20
    widths = (pixels(assumption) + gap for assumption in assumptions(facts))
    lines = filled(assumptions(facts, latex), widths, PAGE - MARGINS + gap)
    return [
        (r"\text{and }" if k else r"\text{Assuming: }") + r";\quad ".join(line)
        for k, line in enumerate(lines)
    ]


def filled(pieces: list[str], widths: Iterable[float], room: float) -> list[list[str]]:
    """The pieces in lines, each with as many as it has room for."""
    lines: list[list[str]] = []
    used = inf
    for piece, size in zip(pieces, widths, strict=True):
        if (used := used + size) > room:
            lines.append([])
            used = size
        lines[-1].append(piece)
    return lines


def refutation(found: Counterexample, first: str, second: str) -> str:
    """A counterexample in words, with a name for each of the two values."""
    left, right = plain_value(found.left), plain_value(found.right)
    setting = f"With {found.setting()}" if found.values else IN_NUMBERS
    return f"{setting},\n  {first} is {left},\n  but {second} is {right}."


def refutation_in_latex(found: Counterexample) -> list[str]:
    def value(of: Expr) -> str:
        return sympy.latex(of[0] if of.is_Matrix and len(of) == 1 else of)

    values = [
        f"{latex(tree_of(MatrixSymbol(name, 1, 1)))} = {value(of)}"
        for name, of in found.values.items()
    ]
    lines = [r",\quad ".join(values[i : i + 5]) + "," for i in range(0, len(values), 5)]
    lines[:1] = [r"\text{With }" + line for line in lines[:1]]
    left = rf"\text{{the left side is }} {value(found.left)}"
    return [*lines, rf"{left}\text{{ but the right side is }} {value(found.right)}."]
