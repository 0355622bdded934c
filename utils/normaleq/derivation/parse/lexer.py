"""Cut a typed line into tokens. Plain text, Unicode and LaTeX all end as the same few kinds."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import sympy
from lark import Token

from .. import spellings
from ..errors import SlipError
from ..spellings import any_of
from ..terms.names import Name
from ..terms.tree import Node
from .declarations import Letters
from .typography import BLANK, after_spaces
from .vocabulary import FULL_SIZE, LOW, RUN, Definition, Vocabulary, index_pattern

LONGEST, DEEPEST = 500, 20  # characters in a line, without its markup; brackets inside brackets

UP, WHOLE, NUMPY = any_of(spellings.UP), r"[-−]?\s*\d+", any_of(spellings.NUMPY)
SIZE = rf"(?:\(([^()]+)\)|\s*_\s*(?:\{{([^{{}}]+)\}}|\(([^()]+)\)|([^\W_]))|({LOW}))?"
FUNCTION_FOR = {w: function for function, ws in spellings.FUNCTIONS.items() for w in ws.split()}
KINDS = {kind: any_of(listed) for kind, listed in spellings.SIGNS.items()}
KINDS["SPACE"] += r"|\\\s"
KINDS["ONES"] = rf"(?:{NUMPY}?{KINDS['ONES']}|1(?=_)){SIZE}"
KINDS["IDENTITY"] = rf"{NUMPY}?{KINDS['IDENTITY']}{SIZE}"
KINDS["SIGMA"] = any_of(f"{spellings.SIGNS['SIGMA']} {spellings.PRODUCTS}") + (
    r"(?:\s*_\s*(?P<below>\{[^{}]*\}|\([^()]*\)|[a-z](?:[jk](?=\s))?(?:=\d)?|\d)"
    rf"|(?P<low>{LOW}+))?(?:\s*\^\s*(?P<above>\{{[^{{}}]*\}}|\([^()]*\)|\w)|(?P<high>[ᵐⁿᵖᴺ]))?"
)
for bars in ("BARS", "BAR"):
    KINDS[bars] += r"(?:\s*_\s*(?:[2F]|\{\s*[2F]\s*\})|₂)?"
KINDS = {
    "FUNCTION": rf"(?:{NUMPY}|\\(?!sum|dot\b))?(?P<word>{any_of(FUNCTION_FOR)})(?<!sum)"
    rf"|{NUMPY}?sum(?=\()|"
    + "|".join(f"(?P<{f}>{any_of(s)})" for f, s in spellings.BLACKBOARD.items()),
    **KINDS,
    "POWER": rf"{UP}(?:{WHOLE}(?![.\d]*\.\d)|\{{\s*{WHOLE}\s*\}}|\(\s*{WHOLE}\s*\)"
    r"|\{\(-\d\)\})|⁻?[⁰¹²³⁴-⁹]+",
    "NUMBER": r"0(?=\s*_)" + SIZE + r"|(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:e[-+]?[0-9]+(?![\w(]))?",
    # The refusals come last, so that one never wins over a spelling of the same length.
    "BEYOND": rf"(?<![A-Za-z])\\?{any_of(spellings.UNKNOWN_FUNCTIONS)}(?![a-z])"
    rf"|{any_of(spellings.UNKNOWN_SIGNS)}|np(?:\.\w+)+|\\(?:begin|text\w*|mathbb)\s*\{{[^{{}}]*\}}",
    "RAISED": r"(?:\^|\*\*)(?=\s*(?:[{(]\s*[-−\d]|[{(]?\s*(?:[mnN]|\\frac)))",
    "ODD_POWER": r"\^|\*\*|[⁺†]",
    "GAP": r"\.\.\.|…",
    "ARROW": r"=>|[⇒⟹⇔⟺]|\\(?:implies|iff|(?:R|Longr|Leftr)ightarrow)",
}
PATTERNS = {kind: re.compile(pattern) for kind, pattern in KINDS.items()}
ANY_SIGN = re.compile("|".join(re.sub(r"\(\?P<\w+>", "(", kind) for kind in KINDS.values()))
LIMIT = re.compile(r"(?:([a-z]),?([a-z])?)?=?([01])?")
PARTIAL_BY = re.compile(KINDS["PARTIAL"] + r"(?=\s*_)")  # ∂_θ is ∇_θ.
COMMAND = re.compile(r"\\[A-Za-z]+")
SIZE_NEXT = re.compile(r"[\s&]*(?:$|[-+−=:)\]}'’ᵀ⁻,^]|\\cdot)")
REACH = (
    "It knows sums, products, transposes, inverses, whole powers, ‖v‖², tr, diag, log, ones, I, "
    "[X, Z], Σ, E, Var and derivatives."
)
ODD_POWER = "“%s” must be followed by a whole number, T or (i), as in A^-1, X^T and x^(i)."
REFUSALS = {
    "BEYOND": f"The checker does not know “%s”. {REACH}",
    "ODD_POWER": ODD_POWER,
    "GAP": "There is still a “%s” to fill in. For a run of terms, write a Σ.",
    "ARROW": "Begin a new line at “%s”, so that each step gets its own verdict.",
    "PART": "The checker knows a sum only over a whole range, from 0 or 1, and not “%s”.",
    "EXPONENT": "Is “%s” one number, or has it the letter e in it? Write 10^-3, or 2*e.",
}


class Limits(NamedTuple):
    """Those of a Σ. Any may be left out."""

    indices: tuple[str, ...]
    first: str
    last: str


class Lexer(Vocabulary):
    """Never raises: what it does not know becomes a token of the kind REFUSED."""

    def __init__(self, letters: Letters, named: Mapping[Name, Definition] | None = None) -> None:
        super().__init__(letters, named)
        sizes = sympy.Tuple(*(s for s in letters.values() if s.is_Matrix)).atoms(sympy.Symbol)
        size = any_of(size.name for size in sizes) if letters else "[mnpdkND]"
        self.size = re.compile(size + r"|[-+−\s0-9]")

    def indices_in(self, bare: str) -> str:
        """i, and each letter that a Σ runs over. j and k too, unless they are declared."""
        sigmas = list(PATTERNS["SIGMA"].finditer(bare))
        bound = {k for sigma in sigmas if (limits := limits_of(sigma)) for k in limits.indices}
        return "".join(sorted({"i"} | bound | {k for k in "jk" if Name(k) not in self.known}))

    def pieces(self, line: str, bare: str, at: int) -> Iterator[Token]:
        """The tokens of `bare`, which is the line undressed, from a place on."""
        indices, last = self.indices_in(bare), ""
        due = 0  # \frac12 has two arguments
        while (at := after_spaces(bare, at)) < len(bare):
            if last in ("NABLA", "TWICE") and bare[at] == "_":
                kind, stop, value = "BY", at + 1, "_"
            elif below := PARTIAL_BY.match(bare, at):
                kind, stop, value = "NABLA", below.end(), below[0]
            else:
                kind, stop, value = self.next_piece(bare, at, indices, due > 0 or last == "BY")
            if command := COMMAND.match(bare, at):  # \logit is no log.
                is_cut = command.end() > stop and not self.knows_all(bare[stop : command.end()])
                if is_cut:
                    kind, stop = "BEYOND", command.end()
            if kind in REFUSALS:
                kind, value = "REFUSED", REFUSALS[kind] % line[at:stop].rstrip()
            if kind != "SPACE":
                yield token(kind, line[at:stop], value, at, stop)
                due = 2 if kind == "FRAC" else max(due - 1, 0) * (kind != "LB")
                last = "TWICE" if (last, kind) == ("NABLA", "POWER") else kind
            at = stop

    def next_piece(self, bare: str, at: int, indices: str, is_alone: bool) -> tuple[str, int, Any]:
        """Its kind, its end, and its value: a name, a function, a power, a size or some indices."""
        if index := index_pattern(indices).match(bare, at):
            letters = tuple(k for k in index[0].translate(FULL_SIZE) if k in indices)
            return "ABOVE" if index["above"] else "INDEX", index.end(), letters
        name = self.name_at(bare, at, indices, is_alone=is_alone)
        if ANY_SIGN.match(bare, at):
            signs = [(kind, m) for kind, form in PATTERNS.items() if (m := form.match(bare, at))]
            kind, match = max(signs, key=lambda sign: sign[1].end())
            if not (name and self.is_name(*name, kind, match)):
                return self.sign(kind, match, is_alone)
        if name:
            return "NAME", name[1], name[0]
        return "BEYOND", at + 1, None

    def is_name(self, name: Name, end: int, kind: str, match: re.Match[str]) -> bool:
        """I, E, t and Σ are letters where they are declared."""
        bare = match.string
        if kind == "SIGMA" and name.base == "Σ":
            limits = limits_of(match)
            if limits and (limits.first or len(limits.indices) == 1) and end <= match.end():
                return False
            is_indexed = index_pattern("ijk").search(bare) or "(" in bare[end : end + 2]
            is_summing = self.letters or is_indexed
            is_operand = SIZE_NEXT.match(bare, end) and not (self.letters and is_indexed)
            return "Σ" in self.bases or not is_summing or bool(is_operand)
        if kind == "IDENTITY" and match[0][0] == "I":
            return name in self.known or Name("I") in self.known or bool(name.accent)
        if kind == "FUNCTION" and match[0] == "t" and not self.letters:
            return "%*%" not in bare
        if end == match.end():
            return name in self.known and bool(RUN.match(match[0]))
        return end > match.end()

    def sign(self, kind: str, match: re.Match[str], is_alone: bool) -> tuple[str, int, Any]:
        typed, at, stop = match[0], match.start(), match.end()
        if kind in ("POWER", "INVERSE"):
            power = re.sub(r"[^-0-9]", "", typed.translate(FULL_SIZE).replace("−", "-"))
            return "POWER", stop, power or "-1"
        if kind == "NUMBER":
            if "e" in typed and Name("e") in self.known:
                return "EXPONENT", stop, None
            return (
                (kind, at + 1, typed[0]) if is_alone else (kind, stop, re.split("[_ ]", typed)[0])
            )
        if kind == "FUNCTION":
            blackboard = (function for function in spellings.BLACKBOARD if match[function])
            return kind, stop, FUNCTION_FOR.get(match["word"]) or next(blackboard, "sum")
        if kind == "SIGMA":
            return kind if (limits := limits_of(match)) else "PART", stop, limits
        if kind in ("ONES", "IDENTITY"):
            if match[1] and self.size.sub("", match[1]):
                return kind, match.start(1) - 1, ""  # I(A + B) is a product.
            size = next(filter(None, match.groups()), "").translate(FULL_SIZE)
            sizes = {*re.sub(r"\s", "", size).replace(r"\times", "×").split("×")}
            sizes -= {"1"} if kind == "ONES" and size.endswith("1") and len(sizes) > 1 else set()
            return (kind, stop, sizes.pop()) if len(sizes) == 1 else ("BEYOND", stop, None)
        return kind, stop, typed


def limits_of(sigma: re.Match[str]) -> Limits | None:
    below, above = (
        re.sub(r"^[{(]|[})]$|\s", "", (sigma[one] or sigma[other] or "").translate(FULL_SIZE))
        for one, other in (("below", "low"), ("above", "high"))
    )
    found = LIMIT.fullmatch(below)
    return found and Limits(tuple(filter(None, found.group(1, 2))), found[3] or "", above)


def token(kind: str, text: str, value: Any, start: int, end: int) -> Token:
    made = Token(kind, text, start, end_pos=end)
    made.value = value
    return made


def check_length(line: str, bare: str = "") -> None:
    length = len(bare.replace(BLANK, "").strip()) if bare else len(line)
    if length > (LONGEST if bare else 4 * LONGEST):
        problem = f"A line may have {LONGEST} characters, and this has {length:,}."
        raise SlipError(f"{problem} Take smaller steps.", line.strip()[:60], 0, 0)


def span(*pieces: Any) -> tuple[int, int]:
    """From the first of some nodes and tokens to the last."""
    if len(pieces) == 1 and isinstance(only := pieces[0], Token):
        return only.start_pos or 0, only.end_pos or 0
    spans = [(p.start, p.end) if isinstance(p, Node) else (p.start_pos, p.end_pos) for p in pieces]
    return min(start for start, _ in spans), max(end for _, end in spans)


def slip(problem: str, line: str, *pieces: Node | Token) -> SlipError:
    return SlipError(problem, line, *span(*pieces))
