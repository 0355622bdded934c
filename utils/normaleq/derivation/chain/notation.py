"""`Notation`: say what each letter is, then type algebra as on paper."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, reduce
from typing import Any, Self

import sympy
from sympy import Expr, Identity, MatrixSymbol

from ..errors import DerivationError, SlipError
from ..parse.declarations import KINDS, declared
from ..parse.lexer import Lexer
from ..parse.lines import Reader
from ..terms.arranging import plain_shape
from ..terms.from_sympy import read_given
from ..terms.names import Name
from ..terms.operations import Typed, unwrapped
from ..terms.statements import alike, as_scalar
from .derivation import Derivation
from .guiding import next_step
from .hints import NO_WAY, Step
from .naming import Naming
from .task import Task
from .working import Working

THETA, BETA, W = Name("θ"), Name("β"), Name("w")  # Other books say β or w for θ.
MOST_LINES = 60


class Notation:
    """The letters of a piece of algebra, as in "X: m x p; y: m; θ, d: p; W: m x m; λ: scalar".

    One size makes a column. A size is a letter, a number or a sum such as n+1. A number is
    `scalar`, or `positive`. `notation["θ"]` is the SymPy symbol of a letter or a size.
    """

    def __init__(self, declarations: str) -> None:
        self._symbols = declared(as_text(declarations))

    @classmethod
    def of(cls, symbols: Iterable[Expr]) -> Self:
        """The notation of some SymPy symbols. β, w, θ̂ and β̂, if they are free, also stand for θ."""
        notation = cls("")
        notation._symbols = {name: s for s in symbols if (name := Name.of(s.name))}
        for name, symbol in list(notation._symbols.items()):
            for other in (THETA, BETA, W) * (name.base == THETA.base):
                notation._symbols.setdefault(name._replace(base=other.base), symbol)
        for name, symbol in list(notation._symbols.items()):
            if name in (THETA, BETA):
                notation._symbols.setdefault(name._replace(accent="hat"), symbol)
        return notation

    @cached_property
    def _reader(self) -> Reader:
        letters = {Name("π"): sympy.pi} | self._symbols
        return Reader(letters, Lexer(letters))

    def __getitem__(self, letter: str) -> Expr:
        if (symbol := self.get(letter)) is None:
            known = ", ".join(map(str, self._symbols))
            raise DerivationError(f"“{letter}” is an unknown letter. The letters here are {known}.")
        return symbol

    @property
    def symbols(self) -> list[Expr]:
        return list(self._symbols.values())

    def get(self, letter: str) -> Expr | None:
        name = Name.of(as_text(letter))
        return self._symbols.get(name) if name else None

    def read(self, text: str) -> Expr | sympy.Eq:
        """One line as a SymPy expression, or as an equation if it has an "=" sign."""
        line = self._reader.line(one_line(text))
        if line.head:
            self._reader.piece(line, line.head.span)  # raises, naming what is unknown
        if line.head or line.continues or len(line.sides) > 2:
            many = "`read` takes one expression or one equation. For a chain, use `derive`."
            raise SlipError(many, line.text, 0, len(line.text))
        sides = self._reader.sides(line)
        if len(sides) == 1:
            return simplest(sides[0])
        try:
            return sympy.Eq(*alike(*sides), evaluate=False)
        except DerivationError as error:
            raise SlipError(str(error), line.text, line.sides[0][0], line.sides[1][1]) from None

    def answer(self, text: str, like: Expr | sympy.Eq | None = None) -> Expr | sympy.Eq:
        """Like `read`. An expression may be named first, as in ∇J = … or θ̂ = …, and where the
        answer is such an equation its right side will do."""
        reader, line = self.naming(None).read(one_line(text), self.unknowns[:1], set())
        if line.head and line.head.name in reader.named and isinstance(like, sympy.Eq):
            sides = [reader.piece(line, line.head.span), *reader.sides(line)]
            return sympy.Eq(*alike(*sides[:2]), evaluate=False)
        if not isinstance(like, sympy.Eq):
            is_named = line.head or line.continues or line.subject
            if is_named and len(line.sides) == 1 + (not line.head and not line.continues):
                return simplest(reader.piece(line, line.sides[-1]))
        elif len(line.sides) == 1 and isinstance(unwrapped(like.lhs), MatrixSymbol):
            return sympy.Eq(*alike(like.lhs, reader.sides(line)[0]), evaluate=False)
        return self.read(text)

    def spelled_alike(self, one: str, other: str) -> bool:
        """Whether two lines have the same sides, sign for sign. Their shapes need not fit."""
        first, second = (self._reader.line(one_line(text)) for text in (one, other))
        try:
            return self._reader.spelling(first) == self._reader.spelling(second)
        except SlipError:
            return first.text.split() == second.text.split()

    def derive(self, text: str, *, wrt: str | Expr | None = None, given: Any = ()) -> Derivation:
        """Check a chain, a step to a line. What follows a # is that line's reason.

        A line that begins with = equals the one before, and one that begins with ∇J = is its
        gradient with respect to `wrt`, by default θ. If the first line is an equation and the
        second is too, each follows from the one before.
        """
        return self.working(text, wrt, given).chain

    def next_step(
        self, text: str, goal: str | None = None, *, given: Any = (), wrt: str | Expr | None = None
    ) -> Step | None:
        """The first step of a short way from a chain's last line to the goal; None, if there.

        With no goal, it leads to the gradient.
        """
        task = Task(self, text, goal if goal is None else as_text(goal), given, wrt)
        step = next_step(task, [task.beginning])[0]
        if step is NO_WAY and task.ending:
            try:
                task.beginning.then(task.ending)
            except DerivationError as error:
                is_refuted = error.detail and not isinstance(error, SlipError)
                return Step(f"No way leads to that goal. {error.problem}") if is_refuted else step
        return step

    def working(self, text: str, wrt: Any, given: Any, *, is_claim: bool = True) -> Working:
        """Like `derive`, but ready for more. A lone a = b is checked if `is_claim`, or assumed."""
        working, lines = Working(self.naming(wrt, given)), self.lines(text)
        while is_prelude(working, lines):
            working.define(*working.read(lines.pop(0)))
        first, *rest = lines
        if rest:
            is_claim = rest[0].lstrip(" \t$&").startswith("=") and not gives_a_value(working, first)
        working.begin(first, is_claim)
        return reduce(Working.past, rest, working)

    @property
    def unknowns(self) -> list[Expr]:
        return [self._symbols[name] for name in (THETA, BETA, W) if name in self._symbols]

    def naming(self, wrt: Any, given: Any = ()) -> Naming:
        variable = self[wrt] if isinstance(wrt, str) else wrt
        variable = next(iter(self.unknowns), None) if variable is None else variable
        return Naming(self._reader, variable, read_given(self.givens(given)))

    def lines(self, text: str) -> list[str]:
        """Those that are more than a remark."""
        typed = [line for line in as_text(text).splitlines() if not self.is_remark(line)]
        if not 1 <= len(typed) <= MOST_LINES:
            raise DerivationError(
                f"A chain has 1 to {MOST_LINES} lines, and this has {len(typed)}."
            )
        return typed

    def is_remark(self, typed: str) -> bool:
        with suppress(DerivationError):  # It may use a name that a line above gives.
            return "=" not in typed.partition("#")[0] and self._reader.line(typed).is_remark
        return False

    def givens(self, given: Any) -> list[Any]:
        facts = given if isinstance(given, list | tuple) else [given]
        return [self.read(fact) if isinstance(fact, str) else fact for fact in facts]

    def __repr__(self) -> str:
        kinds: dict[str, list[str]] = {}
        for name, symbol in self._symbols.items():
            if symbol.is_Matrix or not symbol.is_integer:
                scalar = "positive" if symbol.is_positive else "scalar"
                kind = plain_shape(symbol) if symbol.is_Matrix else scalar
                kind += "".join(f" {word}" for word, own in KINDS.items() if type(symbol) is own)
                kinds.setdefault(kind, []).append(str(name))
        return "; ".join(f"{', '.join(names)}: {kind}" for kind, names in kinds.items())


def gives_a_value(working: Working, typed: str) -> bool:
    """As θ̂ = (XᵀX)⁻¹Xᵀy does, to a declared letter of which nothing is known."""
    reader, line = working.read(typed)
    if line.subject not in reader.letters or len(line.sides) != 2:
        return False
    letter = reader.letters[line.subject]
    return letter not in working.used() and not reader.sides(line)[1].has(letter)


def is_prelude(working: Working, lines: list[str]) -> bool:
    """Whether the first line only names something, for a chain that begins further down."""
    if not (lines[1:] and (first := working.read(lines[0])[1]).subject):
        return False
    heads = []
    for typed in lines[1:]:
        with suppress(DerivationError):
            heads.append((line := working.read(typed)[1]).head)
            if line.continues and len(heads) == 1:
                return False
    names = {head.name for head in heads if head and (head.order or head.name != first.subject)}
    is_used = any(first.subject in working.naming.reader.names_in(typed) for typed in lines[1:])
    return first.is_let or (is_used and bool(heads and heads[0]) and first.subject not in names)


def as_text(text: Any) -> str:
    if not isinstance(text, str):
        kind = type(text).__name__
        raise DerivationError(f"Expected text in quotes, but this is of type {kind}.")
    # Outside a raw string, Python reads the start of \theta, \frac or \beta as one character.
    mangled = r"[\a\b\f\v]|\t(?=heta|op|frac|imes|ext|ilde|au)|\r(?=ight|Vert|ho)|\n(?=abla)"
    return re.sub(mangled, lambda found: "\\" + "abtnvfr"[ord(found[0]) - ord("\a")], text)


def one_line(text: Any) -> str:
    return re.sub(r"[\r\n]", " ", as_text(text))


def simplest(typed: Typed) -> Expr:
    """A lone letter is its own symbol, and a line with no matrix in it is an ordinary scalar."""
    expr = typed.args[0]
    others = expr.atoms(sympy.MatrixExpr) - {expr, Identity(1)}
    if expr.shape == (1, 1) and not (others or expr.has(MatrixSymbol)):
        return as_scalar(expr)
    return expr if isinstance(expr, MatrixSymbol) else typed
