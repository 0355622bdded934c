"""Cut a typed line into tokens. Plain text, Unicode and LaTeX all end as the same few kinds."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from lark import Token

from .errors import SlipError, UnknownLetterError
from .spelling import ANY_ACCENT, GREEK, MARKS, Name

LONGEST, DEEPEST = 500, 20  # characters in a line; brackets inside brackets

T = r"(?:[Tt⊤]|\\top|\\intercal|\\prime|\\(?:mathsf|mathrm|text)\s*(?:\{T\}|T))"
UP = r"(?:\^|\*\*)\s*"
WHOLE = r"[-−]?\s*\d+"
FUNCTIONS = {"tr": "tr", "Tr": "tr", "trace": "tr", "log": "log", "ln": "log"}
FUNCTIONS |= {"inv": "inv", "diag": "diag", "norm": "norm", "grad": "∇", "nabla": "∇", "∇": "∇"}
CALLS = "|".join(sorted(FUNCTIONS, key=len, reverse=True))
UNKNOWN_FUNCTIONS = "det|exp|sqrt|rank|sin|cos|tan|abs|max|min|argmin|vec|kron|pinv|mean|prod|len"
SIZE = r"(?:\((?P<%s>[^()]+)\)|_\{(?P<%s>[^{}]+)\}|_(?P<%s>[^\W_]))?"
# Earlier kinds win, so that `tr` is not t times r.
KINDS = {
    "SPACE": r"\s+|[$&~]|\\[,;! \\]|\\(?:q?quad|displaystyle)(?![a-z])",
    "ONES": r"(?:ones|𝟙|𝟏|\\(?:mathbf|mathbb|boldsymbol)\s*(?:\{1\}|1))"
    + SIZE % ("ones1", "ones2", "ones3"),
    "FUNCTION": rf"\\(?:operatorname|mathrm|text)\{{({CALLS})\}}|\\?(?!Tr[^ (])({CALLS})",
    "NUMPY": r"np\.(?:linalg\.)?(?=eye|ones|trace|diag|log|inv|norm)",
    "BEYOND": rf"(?<![A-Za-z])\\?(?:{UNKNOWN_FUNCTIONS})(?![a-z])|[√⊗⊙∘∏∫<>≤≥≠≈∂]|\\[lg]eq?\b"
    r"|np(?:\.\w+)+|\.dot",
    "STYLE": r"\\(?:left|right|[bB]igg?[lr]?|mathbf|mathrm|mathit|boldsymbol|bm|operatorname|vec)",
    "SIGMA": r"(?:[Σ∑]|\\?[Ss]um)(?:\\limits)?(?:_\{i(?:\s*=\s*1)?\}|_i(?:=1)?|ᵢ)?"
    r"(?:\^(?P<top>\{[^{}]+\}|\w))?",
    "FRAC": r"\\[td]?frac",
    "EXAMPLE": r"\^\s*\(i\)|\^\s*\{\(i\)\}|⁽ⁱ⁾|_i(?![a-z]{2})|_\{i\}|ᵢ|\[i\]",
    "INVERSE_T": rf"{UP}(?:[-−]{T}|\{{[-−]{T}\}}|\([-−]{T}\))|⁻ᵀ",
    "TRANSPOSE": rf"['’′ᵀ⊤]|\.T|{UP}(?:{T}|\{{\s*{T}\s*\}})",
    "POWER": rf"{UP}(?:{WHOLE}(?![.\d]*\.\d)|\{{\s*{WHOLE}\s*\}}|\(\s*{WHOLE}\s*\))|⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+"
    r"|\.inv\(\)|\.I",
    "ODD_POWER": r"\^|\*\*|[⁺†]",
    "GAP": r"\.\.\.|…",
    "NUMBER": r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:e[-+]?[0-9]+(?![\w(]))?",
    "HALF": "½",
    "BARS": r"(?:‖|∥|\|\||\\\||\\[lr]?Vert)(?:_[2F]|_\{[2F]\}|₂)?",
    "SIGN": r"[-+−–]",
    "TIMES": r"[*@·⋅×∗]|\\cdot|\\times",
    "SLASH": r"[/÷]",
    "_COMMA": ",",
    "SEMICOLON": ";",
    "BRACKET": r"[()\[\]{}]",
}
IDENTITY = r"(?:I|eye)" + SIZE % ("eye1", "eye2", "eye3")
BRACKETS = {"(": "LP", ")": "RP", "[": "LS", "]": "RS", "{": "LB", "}": "RB"}
CLOSING = {"LP": "RP", "LS": "RS", "LB": "RB", "OPEN": "CLOSE"}
ENDS_A_VALUE = {"NAME", "NUMBER", "ONES", "IDENTITY", "TRANSPOSE", "POWER", "EXAMPLE"}
ENDS_A_VALUE |= {"INVERSE_T", "HALF", *CLOSING.values()}
STRANGER = re.compile(
    rf"\\(?:{ANY_ACCENT})\s*\{{?\\?\w+\}}?|(?:\\[A-Za-z]+|{'|'.join(GREEK)}|(?![²³¹⁰-⁹½ᵀ₀-₉])[^\W\d_])"
    rf"(?:[{MARKS}]|_?(?:{ANY_ACCENT}))?(?:_\{{(?!i\}})\w+\}}|_[^\W_i]|[₀-₉]+)?"
)
REACH = (
    "It knows sums, products, transposes, inverses, whole powers, ‖v‖², tr, diag, log, ones, I, "
    "[X, Z] and Σ."
)
REFUSALS = {
    "BEYOND": f"The checker does not know “%s”. {REACH}",
    "ODD_POWER": "“%s” must be followed by a whole number, T or (i), as in A^-1, X^T and x^(i).",
    "GAP": "There is still a “%s” to fill in.",
}
REMEDIES = dict.fromkeys("Tt", "For a transpose, write X' or X^T.")
REMEDIES["i"] = "For example i, write x_i or x^(i)."
PATTERNS = {kind: re.compile(pattern) for kind, pattern in (KINDS | {"IDENTITY": IDENTITY}).items()}
PLAIN_DIGITS = str.maketrans("⁻−⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


class Lexer:
    def __init__(self, names: Iterable[Name], rows: Iterable[Name], sizes: Iterable[str]) -> None:
        """`rows` are the letters, such as x for X, that exist only as x⁽ⁱ⁾."""
        self.names = {spelling: name for name in names for spelling in name.spellings()}
        self.listed = ", ".join(str(name) for name in names if name.base != "π")
        self.rows = {str(row): row for row in rows}
        longest_first = sorted(self.names, key=len, reverse=True)
        self.name = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")
        self.size = re.compile("|".join([*map(re.escape, sizes), r"[-+−\s0-9]"]))

    def tokens(self, line: str, start: int, end: int) -> list[Token]:
        """Those of line[start:end], with every bracket matched."""
        found: list[Token] = []
        opened: list[Token] = []
        for token in self.pieces(line, start, end):
            if token.type == "BARS":
                in_norm = opened and opened[-1].type == "OPEN" and "lVert" not in token
                is_unmatched = any(earlier.type == "OPEN" for earlier in opened) and not in_norm
                after_value = found and found[-1].type in ENDS_A_VALUE
                token.type = "CLOSE" if (in_norm or is_unmatched) and after_value else "OPEN"
            if token.type in CLOSING:
                opened.append(token)
            elif token.type in CLOSING.values():
                if not opened:
                    raise slip(
                        f"This “{token}” closes nothing. Remove it, or open it.", line, token
                    )
                if CLOSING[opened[-1].type] != token.type:
                    break
                opened.pop()
            if len(opened) > DEEPEST:
                raise slip(f"Brackets may go {DEEPEST} deep. Take smaller steps.", line, token)
            found.append(token)
        if opened:
            problem = f"This bracket, “{opened[-1]}”, is never closed. Add its partner."
            raise slip(problem, line, opened[-1])
        return found

    def pieces(self, line: str, at: int, end: int) -> Iterator[Token]:
        digits_due = 0  # \frac12 has two arguments
        while at < end:
            kind, match = self.next_piece(line, at, end)
            stop, value = match.end(), value_of(kind, match)
            if kind in REFUSALS:
                raise SlipError(REFUSALS[kind] % match[0], line, at, stop)
            if kind == "NAME":
                value = self.names.get(match[0]) or self.rows[match[0]]
            elif kind == "BRACKET":
                kind = BRACKETS[match[0]]
            elif kind == "NUMBER" and digits_due:
                stop, value = at + 1, line[at]
            elif kind in ("ONES", "IDENTITY") and "(" in match[0] and self.size.sub("", value):
                stop, value = line.index("(", at), None  # I(A + B) is a product.
            if kind not in ("SPACE", "STYLE", "NUMPY"):
                token = Token(kind, line[at:stop], at, end_pos=stop)
                token.value = value
                yield token
                digits_due = 2 if kind == "FRAC" else max(digits_due - 1, 0) * (kind != "LB")
            at = stop

    def next_piece(self, line: str, at: int, end: int) -> tuple[str, re.Match[str]]:
        name, stranger = self.name.match(line, at, end), STRANGER.match(line, at, end)
        matches = ((kind, pattern.match(line, at, end)) for kind, pattern in PATTERNS.items())
        kind, match = next(((kind, match) for kind, match in matches if match), ("", None))
        if match and not (name and name.end() >= match.end()):
            return kind, match
        if name and not (stranger and stranger.end() > name.end()):
            if name[0][-1].isalpha() and (digits := re.match("[0-9]+", line[name.end() : end])):
                remedy = f"For a power, write {name[0]}^{digits[0]}. A multiple goes in front."
                problem = f"“{name[0]}{digits[0]}” is an unknown letter. {remedy}"
                raise UnknownLetterError(problem, line, at, name.end() + digits.end())
            return "NAME", name
        if (
            stranger
            and stranger[0] in self.rows
            and PATTERNS["EXAMPLE"].match(line, stranger.end())
        ):
            return "NAME", stranger
        if stranger and (stranger[0][0] != "\\" or self.is_letter(stranger[0])):
            raise self.unknown(stranger)
        text = stranger[0] if stranger else line[at]
        remedy = "A norm has two bars on each side: ||v||^2." if text == "|" else REACH
        problem = f"The checker does not know “{text}”. {remedy}"
        raise SlipError(problem, line, at, at + len(text))

    def unknown(self, stranger: re.Match[str]) -> UnknownLetterError:
        """In `thetha` or `since` the fault is the word, and not its first unknown letter."""
        line, (start, end), letter = stranger.string, stranger.span(), stranger[0]
        words = re.finditer("[A-Za-z]?[a-z]{2,}", line)
        word = next((w for w in words if w.start() <= start and end <= w.end()), None)
        if word and len(word[0]) > len(letter) + 1 + (letter in REMEDIES):
            near = get_close_matches(word[0], self.names, n=1)
            remedy = f"Did you mean {near[0]}?" if near else "A remark goes after a #."
            problem = f"“{word[0]}” is an unknown word. The letters here are {self.listed}."
            return UnknownLetterError(f"{problem} {remedy}", line, *word.span())
        cased = [other for other in (letter.lower(), letter.upper()) if other in self.names]
        remedy = f"Did you mean {cased[0]}?" if cased else REMEDIES.get(letter, "")
        problem = f"“{letter}” is an unknown letter. The letters here are {self.listed}. {remedy}"
        return UnknownLetterError(problem.strip(), line, start, end)

    @staticmethod
    def is_letter(command: str) -> bool:
        return len((Name.of(command) or Name("")).base) == 1


def check_length(line: str) -> None:
    if (length := len(line.strip())) > LONGEST or len(line) > 2 * LONGEST:
        problem = f"A line may have {LONGEST} characters, and this has {max(length, len(line)):,}."
        raise SlipError(f"{problem} Take smaller steps.", line.strip()[:60], 0, 0)


def value_of(kind: str, match: re.Match[str]) -> Any:
    """What a token says besides its kind: a function's name, a power, or a size."""
    if kind == "FUNCTION":
        return FUNCTIONS[match[1] or match[2]]
    if kind == "POWER":
        return re.sub(r"[^-0-9]", "", match[0].translate(PLAIN_DIGITS)) or "-1"
    if kind in ("ONES", "IDENTITY", "SIGMA"):
        return next((size.strip("{}") for size in match.groupdict().values() if size), None)
    return match[0]


def slip(problem: str, line: str, token: Token) -> SlipError:
    return SlipError(problem, line, token.start_pos or 0, token.end_pos or 0)
