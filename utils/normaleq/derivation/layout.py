"""Lay checked lines out on the page, in LaTeX for MathJax and in plain text."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from sympy import Expr, MatMul

from .errors import width
from .examples import Counterexample, plain_value
from .facts import Facts
from .labels import Label
from .writing import Writer, is_sum, split_product

# Rough widths in pixels, since MathJax 3 does not break lines itself.
PAGE, PER_SYMBOL, PER_LETTER, MARGINS = 750, 11, 7.3, 100
NARROWEST_REASON = 24  # letters; with less room, reasons go below their lines
RELATIONS = {"=": "=", "≠": r"\neq", "": r"\mathrel{\phantom{=}}"}
COLOURS = {"proved": "#00875F", "tested": "#B87A00", "refuted": "#D55E00"}

# These go outside \text, where every renderer reads them alike.
SPECIAL = {"\\": r"\backslash ", "^": r"\hat{\ }", "~": r"{\sim}", "<": r"{\lt}", ">": r"{\gt}"}
SPECIAL |= {character: f"\\{character}" for character in "{}$%&#_"}
SPECIAL |= {"ᵀ": r"{}^{\top}", "⁻¹": "{}^{-1}", "θ̂": r"\hat{\theta}", "θ": r"\theta "}


class Row(NamedTuple):
    left: Expr | Label
    relation: str
    right: Expr
    reason: str = ""
    status: str = ""
    regroup: bool = True


def escape(words: str) -> str:
    pieces = re.split(f"({'|'.join(map(re.escape, SPECIAL))})", " ".join(words.split()))
    return "".join(SPECIAL.get(piece, rf"\text{{{piece}}}") for piece in pieces if piece)


def pixels(text: str) -> float:
    return PER_SYMBOL * width(re.sub(r"\(1/\(?(\w+)\)?\)", r"\1", text).replace(" ", ""))


def cells(row: Row, latex: bool) -> tuple[str, str]:
    write = Writer(latex, row.regroup)
    if isinstance(row.left, Label):
        left = row.left.latex if latex else row.left.text
    else:
        left = write(row.left)
    relation = RELATIONS[row.relation] if latex else row.relation or " "
    return left, f"{relation} {write(row.right)}"


def assumptions(facts: Facts, latex: bool) -> list[str]:
    write = Writer(latex)
    invertible, nonzero = (r"\text{ is invertible}", r" \neq 0")
    if not latex:
        invertible, nonzero = " is invertible", " ≠ 0"
    return [
        *(f"{write(left)} = {write(right)}" for left, right in facts.given),
        *(
            write(matrix) + (nonzero if matrix.rows == 1 else invertible)
            for matrix in facts.inverted
        ),
        *(f"{write(p)} = {write(q)}" for p, q in facts.forced_sizes()),
        *(write(divisor) + nonzero for divisor in facts.divisors),
        *(f"{write(scalar)} > 0" for scalar in facts.positive),
    ]


def as_text(rows: Sequence[Row], facts: Facts) -> str:
    pairs = [cells(row, latex=False) for row in rows]
    left_width, right_width = (max(map(width, column)) for column in zip(*pairs, strict=True))
    lines = []
    for row, (left, right) in zip(rows, pairs, strict=True):
        note = f"[{row.status}] {' '.join(row.reason.split())}" if row.status else ""
        before, after = " " * (left_width - width(left)), " " * (right_width - width(right))
        lines.append(f"{before}{left} {right}{after}   {note}".rstrip())
    assumed = "; ".join(assumptions(facts, latex=False))
    return textwrap.dedent("\n".join(lines)) + f"\nAssuming: {assumed}." * bool(assumed)


def as_latex(rows: Sequence[Row], facts: Facts, notes: Sequence[str] = ()) -> str:
    texts = [cells(row, latex=False) for row in rows]
    left_width, right_width = (max(map(pixels, column)) for column in zip(*texts, strict=True))
    room = PAGE - left_width - 30
    spare = int((PAGE - MARGINS - left_width - right_width) / PER_LETTER)
    beside = spare >= min(NARROWEST_REASON, max(len(row.reason) for row in rows))
    letters = max(spare if beside else int((room - MARGINS) / PER_LETTER), NARROWEST_REASON)
    lines = []
    for row, (_, text) in zip(rows, texts, strict=True):
        left, right = cells(row, latex=True)
        if pixels(text) > room:
            right = broken(row, room) or right
        note = annotation(row, beside, letters) if row.status else ""
        lines.append(f"{left} &{right}{note}")
    block = r"\begin{aligned} " + r" \\[5pt] ".join(lines) + r" \end{aligned}"
    small = [rf"{{\small {note}}}" for note in (*notes, *assumed_lines(facts))]
    return (
        r"$\displaystyle \begin{aligned} &"
        + r" \\[5pt] &".join([block, *small])
        + r" \end{aligned}$"
    )


def annotation(row: Row, beside: bool, letters: int) -> str:
    """The status and the reason, beside the line or below it, wrapped at so many letters."""
    status = rf"\textsf{{{row.status}}}"
    first, *more = map(escape, textwrap.wrap(row.reason, letters) or [""])
    parts = [rf"\textcolor{{{COLOURS[row.status]}}}{{{status}}}\;\; {first}"]
    parts += [rf"\phantom{{{status}}}\;\; {part}" for part in more]
    start, new_line = (" && ", r" \\[-3pt] &&& ") if beside else (r" \\ & \qquad ",) * 2
    return start + new_line.join(rf"{{\small {part}}}" for part in parts)


def broken(row: Row, room: float) -> str | None:
    """A long sum, or a scalar times one, over several lines."""
    scalar, (total, *others) = split_product(row.right)
    if others or not is_sum(total):
        return None
    write, measure = Writer(True, row.regroup), Writer(False, row.regroup)
    pieces, used = [], 0.0
    for term, text in zip(write.terms(total), measure.terms(total), strict=True):
        if used and used + pixels(text) > room - 2 * MARGINS:
            pieces.append(r"\\ & \qquad {}")
            used = 0
        pieces.append(term)
        used += pixels(text)
    body = " ".join(pieces)
    if isinstance(row.right, MatMul):
        front = write.bracket(write(scalar)) if scalar.is_Add else write(scalar)
        body = rf"{front} \bigl({body}\bigr)"
    return f"{RELATIONS[row.relation]} {body}"


def assumed_lines(facts: Facts) -> list[str]:
    lines: list[list[str]] = []
    used = float(PAGE)
    for latex, text in zip(assumptions(facts, True), assumptions(facts, False), strict=True):
        if used + pixels(text) > PAGE - MARGINS:
            lines.append([])
            used = 0
        lines[-1].append(latex)
        used += pixels(text) + 20
    starts = [r"\text{Assuming: }", *[r"\text{and }"] * len(lines)]
    return [start + r";\quad ".join(line) for start, line in zip(starts, lines, strict=False)]


def refutation(found: Counterexample, first: str, second: str) -> str:
    """A counterexample in words, with a name for each of the two values."""
    lines = [
        f"With {found.setting()},",
        f"  {first} is {plain_value(found.left)},",
        f"  but {second} is {plain_value(found.right)}.",
    ]
    return "\n".join(lines)
