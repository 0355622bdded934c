"""Take a typed line apart: a name such as ∇J, the sides between its "=" signs, and a reason."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import sympy
from lark import Token
from sympy import Expr, MatrixSymbol, ZeroMatrix

from .errors import SlipError, UnknownLetterError
from .grouping import Typed
from .looks import Look, fenced, in_a_row, named, sign, word
from .meaning import Meaning
from .parsing import parse
from .parts import loose_examples
from .reading import as_matrix
from .spelling import Name
from .stretches import Part
from .tokens import Lexer, check_length, slip

Span = tuple[int, int]

LEAD_IN = re.compile(r"[\s$&]*(?:(?:=>|<=>|[⇒⟹⇔∴→]|->|\\Rightarrow|\\implies|\\iff|so\b)[\s&]*)?")
EQUALS = re.compile(r"(?<!_\{i)(?<!_\{i )(?<![m∑Σ]_i)==?")  # not the one in \sum_{i=1}
LETTER = r"(?:\\[a-z]+\s*\{\\?\w+\}|\\hat\s*\\?\w+|\\?[^\W\d][\w\u0300-\u036f]*(?:\{\\?\w+\})?)"
CALLED = rf"(?P<name>{LETTER})\s*(?P<arguments>\(.*\))?"
TWICE = r"(?:\^2|\^\{2\}|²)"
D = r"(?:∂|\\partial\s*|d)"
NABLA = re.compile(
    rf"(?:∇|\\?nabla|[Gg]radient|[Gg]rad)\s*(?P<twice>{TWICE})?"
    rf"(?:_(?=J$)|_(?P<variable>\{{[^{{}}]+\}}|\\?[A-Za-z]+(?![A-Za-z])|\w\u0302?))?(?P<again>{TWICE})?"
    rf"\s*(?P<operand>.*)"
)
QUOTIENT = re.compile(
    rf"(?:\\frac\{{)?{D}(?P<twice>{TWICE})?\s*(?P<operand>.*?)\s*(?:/|\}}\{{)\s*"
    rf"{D}\s*(?P<variable>{LETTER}?)(?P<again>{TWICE})?\}}?"
)


@dataclass(frozen=True)
class Head:
    """What stands before the first "=", if that is a name or a derivative and no expression."""

    span: Span
    look: Look
    order: int = 0
    variable: Expr | None = None
    operand: Span | None = None  # the θᵀAθ of ∇(θᵀAθ)
    arguments: str = ""  # the θ̂ + d of J(θ̂ + d)


@dataclass(frozen=True)
class Line:
    text: str
    reason: str
    head: Head | None
    sides: Sequence[Span]
    continues: bool  # It begins with "=".


class Reader:
    """Reads lines in which these symbols, and no others, may be used."""

    def __init__(self, symbols: Mapping[Name, Expr], read_size: Callable[[str], Expr]) -> None:
        self.symbols, self.read_size = symbols, read_size
        self.gradient: Callable[[Expr], Expr | None] | None = None  # what a ∇ inside a line means
        self.matrices = [symbol for symbol in symbols.values() if isinstance(symbol, MatrixSymbol)]

    @cached_property
    def lexer(self) -> Lexer:
        rows = [n._replace(base=n.base.lower()) for n, s in self.symbols.items() if s.is_Matrix]
        sizes = {size.name for matrix in self.matrices for size in matrix.atoms(sympy.Symbol)}
        return Lexer(self.symbols, [row for row in rows if row not in self.symbols], sizes)

    def line(self, typed: str) -> Line:
        check_length(typed)
        text, _, reason = typed.partition("#")
        start = LEAD_IN.match(text).end()  # type: ignore[union-attr]
        cuts = [edge for equals in EQUALS.finditer(text, start) for edge in equals.span()]
        end = len(re.sub(r"(?<!\.)[,.]$", "", text.rstrip()))  # A line may end a sentence.
        edges = [start, *cuts, max(start, end)]
        sides = [(a, max(a, b)) for a, b in list(pairwise(edges))[::2]]
        continues = bool(cuts) and cuts[0] == start
        head = self.head(text, sides[0]) if cuts and not continues else None
        return Line(
            text, reason.strip(), head, sides[1:] if head or continues else sides, continues
        )

    def head(self, text: str, span: Span) -> Head | None:
        left = text[slice(*span)].rstrip(" &")
        if not (found := NABLA.fullmatch(left) or QUOTIENT.fullmatch(left)):
            head = Head(span, name_look(left), arguments=arguments_in(left))
            return head if self.is_name(text, span[0], left) else None
        if left[0] == "d" and self.is_expression(text, span):
            return None
        order = 2 if found["twice"] or found["again"] else 1
        operand = (span[0] + found.start("operand"), span[0] + found.end("operand"))
        called = re.sub(r"^\((.*)\)$", r"\1", found["operand"])  # grad(J) is grad J
        at = operand[0] + (called != found["operand"])
        if is_named := not called or self.is_name(text, at, called):
            look = name_look(called)
        else:
            inner = self.expressions(Line(text, "", None, [], False), [operand])[0].look
            assert inner
            look = fenced("(", inner, ")") if inner.tag == "sum" else inner
        name = Name.of(found["variable"] or "")
        if found["variable"] and name not in self.symbols:
            problem = f"“{found['variable']}” is an unknown letter to differentiate by."
            raise SlipError(f"{problem} Use one that is declared.", text, *span)
        mark = sign("∇" if found.re is NABLA else "∂")
        raised = Look("msup", (mark, word("2"))) if order == 2 else mark
        if found.re is QUOTIENT and name:
            by = Look("msup", (named(name), word("2"))) if order == 2 else named(name)
            look = in_a_row("mrow", [raised, look, sign("/"), mark, by])
        else:
            below = Look("msub", (raised, named(name))) if name else raised
            look = Look("product", (below, look)) if found["operand"] else below
        variable = self.symbols[name] if name else None
        if is_named:
            return Head(span, look, order, variable, arguments=arguments_in(called))
        return Head(span, look, order, variable, operand)

    def is_name(self, text: str, start: int, left: str) -> bool:
        """J, J(θ) and RSS are names. Xz, with z unknown, is a slip."""
        if not (found := re.fullmatch(CALLED, left)):
            return False
        if re.fullmatch(r"\\(?:text|mathrm|operatorname)\{[A-Z]\w+\}", found["name"]):
            return True
        try:
            self.lexer.tokens(text, start, start + found.end("name"))
        except UnknownLetterError as error:
            return error.start == start or bool(re.match("[A-Za-z]{3}", found["name"]))
        except SlipError:
            return False
        return False

    def is_expression(self, text: str, span: Span) -> bool:
        try:
            return bool(self.expressions(Line(text, "", None, [], False), [span]))
        except SlipError:
            return False

    def spelling(self, line: Line) -> set[tuple[object, ...]]:
        """Each side's tokens, in a form that X'y, Xᵀy and X.T @ y share."""

        def sense(token: Token) -> object:
            if token.type == "NAME":
                return self.symbols.get(token.value, token.value)
            is_a_mark = token.type in ("TRANSPOSE", "SIGN", "SLASH")
            return token.type, token == "+" if is_a_mark else token.value

        sides = (self.lexer.tokens(line.text, *span) for span in line.sides)
        return {tuple(sense(token) for token in side if token.type != "TIMES") for side in sides}

    def look(self, line: Line, like: Expr | None) -> Look:
        """The whole line, as it was read."""
        sides = self.expressions(line, line.sides, like)
        looks = [replace(side.look, shape=side.shape) for side in sides if side.look]
        opening = [line.head.look] if line.head else [Look("mrow")] * line.continues
        return in_a_row("sum", [part for look in opening + looks for part in (sign("="), look)][1:])

    def expressions(
        self, line: Line, spans: Sequence[Span], like: Expr | None = None
    ) -> list[Typed]:
        """The sides of one line. They, and `like`, settle the sizes that any of them leaves out."""
        meaning = Meaning(line.text, self.symbols, self.read_size, self.gradient)
        parts = []
        for start, end in spans:
            parts.append(meaning(parse(self.lexer.tokens(line.text, start, end), line.text, start)))
        shaped = [part.expr for part in parts if part.expr != 0] + [like] * (like is not None)
        for a, b in pairwise(shaped):
            meaning.sizes.fit_shapes(a, b)  # A mismatch is for the step to report.
        for token, size in sorted(meaning.unsized, key=lambda pair: pair[0].type != "ONES"):
            if meaning.sizes.settled(size).has(sympy.Dummy):
                if token.type != "ONES" or not self.matrices:
                    problem = (
                        f"Nothing here gives the size of “{token}”. Write it, as in {token}(m)."
                    )
                    raise slip(problem, line.text, token)
                meaning.sizes.fit(size, self.matrices[0].rows)  # one for each example
        zero = ZeroMatrix(*meaning.sizes.shape(shaped[0])) if shaped else sympy.S.Zero
        return [finished(part, meaning, zero) for part in parts]


def finished(part: Part, meaning: Meaning, zero: Expr) -> Typed:
    if loose_examples(part.expr):
        problem = "An example such as x^(i) must be under a Σ, which reaches to the next +, − or /."
        raise meaning.slip(f"{problem} Put what is summed in brackets.", part)

    def settled(look: Look) -> Look:
        shape = look.shape and tuple(map(meaning.sizes.settled, look.shape))
        return replace(look, parts=tuple(map(settled, look.parts)), shape=shape)

    expr = as_matrix(meaning.sizes.settled(part.expr), zero)
    return Typed.of(expr, settled(part.look) if meaning.unsized else part.look)


def arguments_in(called: str) -> str:
    found = re.fullmatch(CALLED, called)
    return name_look(found["arguments"][1:-1]).text() if found and found["arguments"] else ""


def name_look(text: str) -> Look:
    """A name is only drawn, so it may hold any letters."""
    unstyled = re.sub(r"\\(?:left|right|math\w\w|text|operatorname)", "", text)
    pieces = re.findall(rf"{LETTER}|\S", unstyled)
    names = ((Name.of(piece), piece) for piece in pieces if piece not in "{}")
    looks = [named(name) if name else sign(piece.replace("-", "−")) for name, piece in names]
    return Look("sum", tuple(looks)) if looks else Look("mrow")
