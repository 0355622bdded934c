"""A run with dots in it, such as θ₁x₁ + … + θₙxₙ, as the Σ or the column that it stands for."""

import re
from collections.abc import Iterator
from itertools import combinations

from ..parse.vocabulary import FULL_SIZE

DOTS = r"(?:\\[lc]?dots[bc]?|\.{2,}|[…⋯]+|(?:\\cdot\s*){3})"
GAP = re.compile(rf"\+\s*{DOTS}\s*\+?")
SCRIPT = re.compile(r"[_^]\s*(?:\{[^{}]*\}|\([^()]*\)|\w)|[ₖₘₙₚ]")
LAST = re.compile(r"[dkmnpDKMNP](?:\s*-\s*1)?")
COEFFICIENT = re.compile(r"(?:\\hat)?(?:\\theta|\\beta|[θβw])")
TERM = rf"-\s*{COEFFICIENT.pattern}[^-+=()]{{1,40}}"
TAKEN_AWAY = re.compile(rf"(?:{TERM}){{1,4}}-\s*{DOTS}\s*{TERM}(?<!\}}\}})(?=[)])")

ENTRIES = re.compile(  # of a matrix, or of a row in brackets
    r"\\begin\{(?P<kind>\w?matrix|array)\}(?:(?<=y\})\s*\{\w+\})?(?P<cells>(?:(?!\\begin).)*?)"
    rf"\\end\{{\w+\}}|[(\[](?P<listed>[^()\[\]]*,\s*{DOTS}[^()\[\]]*)[)\]]"
)
A_RANGE = re.compile(r"(?:\\sum|Σ)\s*_\{\s*(\w)\s*=\s*(\d)\s*\}\s*\^\{?(\w(?:-1)?)")
Range = tuple[str, int, str]  # an index, with its first value and its last
ROW_BREAK = re.compile(r"(?:\\\\)+(?:\\(?=\s)|\[\d\w+\])?")
A_GAP = re.compile(rf"\s*(?:(?:{DOTS}|\\vdots|[.⋮])\s*)*")


def with_stacks(text: str) -> str:
    """A stack forgets where its run began and ended, so those of a line must all agree."""
    ranges = {(at, int(first), last) for at, first, last in A_RANGE.findall(text)}
    stacked = ENTRIES.sub(lambda found: as_stack(found, ranges), text)
    return text if any(are_at_odds(*pair) for pair in combinations(ranges, 2)) else stacked


def are_at_odds(one: Range, other: Range) -> bool:
    (i, first, last), (j, start, end) = one, other
    return i == j or (last == end and first != start)


def as_stack(found: re.Match[str], ranges: set[Range]) -> str:
    """[r₁; r₂; …; rₘ] is stack(rᵢ), and the same side by side is its transpose."""
    cells = found["cells"] or re.sub(DOTS, r",\g<0>,", found["listed"] or "").replace(",", "&")
    rows = [row for row in ROW_BREAK.split(cells) if row.strip()]
    run = [row.replace("&", " ") for row in rows] if rows[1:] else "".join(rows).split("&")
    written = [
        re.sub(r"^\s*[-—]+(.*?)[-—]+\s*$", r"\1", one) for one in run if not A_GAP.fullmatch(one)
    ]
    if not 1 < len(written) < len(run):
        return found[0]
    *earlier, last = written
    at = "j" if COEFFICIENT.search(last) and not re.search("[xy]", last) else "i"
    for limit in LAST.findall("".join(SCRIPT.findall(last))):
        fitting = matching(earlier[::-1], last, limit)
        if len(fitting) == len(earlier) and min(fitting) < 2:
            ranges.add((at, min(fitting), limit.replace(" ", "")))
            column = f" stack({numbered(last, limit, at)})" + "'" * (not rows[1:])
            return f"‖{column}‖" if found["kind"] == "Vmatrix" else f"({column})"
    return found[0]


def with_sums(text: str) -> str:
    """A run is left as it is unless every term that is written fits the pattern of the last."""
    text = TAKEN_AWAY.sub(lambda run: f"- ({run[0].replace('-', '+')[1:]})", text)
    for gap in reversed(list(GAP.finditer(text))):
        text = summed(text, *gap.span())
    return text


def summed(line: str, start: int, end: int) -> str:
    last, earlier = next(terms(line[end:], "([{")), []
    for backwards in terms(line[:start][::-1], ")]}"):
        earlier.append(backwards[::-1])
    scripts = "".join(SCRIPT.findall(last)).translate(FULL_SIZE)
    for limit in LAST.findall(scripts):
        run = matching(earlier, last, limit)
        if run and (first := min(run)) < 2:
            is_feature = "i" in scripts or (COEFFICIENT.search(last) and "y" not in last)
            at = "j" if is_feature else "i"
            total = rf" \sum_{{{at}={first}}}^{{{limit}}} ({numbered(last, limit, at)}) "
            begins = start - len("+".join(run.values()))
            return line[:begins] + total + line[end + len(last) :]
    return line


def matching(earlier: list[str], last: str, limit: str) -> dict[int, str]:
    """The terms before the dots, by their numbers. A bare θ₀ is θ₀x₀, since x₀ is 1."""
    for highest in range(4, -1, -1):
        run: dict[int, str] = {}
        for number, term in zip(range(highest, -1, -1), earlier, strict=False):
            own, expected = spelling(term), spelling(numbered(last, limit, str(number)))
            is_intercept = COEFFICIENT.fullmatch(own.removesuffix("0")) and own[-1:] == "0"
            if not (own == expected or (is_intercept and not number and expected.startswith(own))):
                break
            run[number] = term
        if run:
            return run
    return {}


def terms(text: str, openings: str) -> Iterator[str]:
    """Those that plus signs join, from the start of the text to any other sign or a bracket."""
    depth = start = 0
    for at, sign in enumerate(text + "="):
        depth += (sign in "([{}])") * (1 if sign in openings else -1)
        if depth < 0 or (not depth and sign in "+-−=,"):
            yield text[start:at]
            if sign != "+":
                return
            start = at + 1
    yield ""


def numbered(term: str, limit: str, number: str) -> str:
    def script(found: re.Match[str]) -> str:
        return "_" * (len(found[0]) == 1) + found[0].translate(FULL_SIZE).replace(limit, number)

    return SCRIPT.sub(lambda found: script(found) + " ", term)


def spelling(term: str) -> str:
    return re.sub(r"[\s{}_*·]|\\cdot|\\[,;!]", "", term).translate(FULL_SIZE)
