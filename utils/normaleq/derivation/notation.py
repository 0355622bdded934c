"""`Notation`: say what each letter is, then type algebra as on paper."""

import re
from collections.abc import Iterable
from typing import Any, Self

import sympy
from sympy import Expr, Identity, MatrixSymbol, Symbol

from .chain import Derivation
from .errors import DerivationError, SlipError
from .grouping import Typed
from .lines import Line, Reader
from .reading import alike, as_scalar
from .spelling import Name
from .working import Working
from .writing import plain_shape

SCALARS: dict[str, dict[str, bool]] = {"scalar": {}, "positive": {"positive": True}}
RESERVED = {"I", "ones", "tr", "inv", "diag", "log", "sum", "Σ"}
OTHER_BOOKS = [Name("β"), Name("w")]  # what they call θ
THETA = Name("θ")
SIZE_TERM = re.compile(r"([-+−]?)(\d{1,9})?([^\W\d_]*)")
EXAMPLE = 'Declare letters as in "X: m x p; y: m; λ: scalar".'
MOST_LINES = 60


class Notation:
    """The letters of a piece of algebra, as in "X: m x p; y: m; θ, d: p; W: m x m; λ: scalar".

    One size makes a column. A size is a letter, a number or a sum such as n+1. A number is
    `scalar`, or `positive`. `notation["θ"]` is the SymPy symbol of a letter or a size.
    """

    def __init__(self, declarations: str) -> None:
        self._symbols: dict[Name, Expr] = {}
        for entry in re.finditer(r"[^;\n]+", as_text(declarations)):
            try:
                if entry[0].strip():
                    self._declare(entry[0])
            except SlipError as error:
                raise SlipError(error.problem, entry[0], 0, len(entry[0].rstrip())) from None
        self._finish()

    @classmethod
    def of(cls, symbols: Iterable[Expr]) -> Self:
        """The notation of some SymPy symbols. β, w, θ̂ and β̂, if they are free, also stand for θ."""
        notation = cls("")
        notation._symbols = {name: s for s in symbols if (name := Name.of(s.name))}
        for name, symbol in list(notation._symbols.items()):
            for other in (THETA, *OTHER_BOOKS) * (name.base == THETA.base):
                notation._symbols.setdefault(name._replace(base=other.base), symbol)
        for name, symbol in list(notation._symbols.items()):
            if name in (THETA, OTHER_BOOKS[0]):
                notation._symbols.setdefault(name._replace(accent="hat"), symbol)
        notation._finish()
        return notation

    def _finish(self) -> None:
        self._reader = Reader({Name("π"): sympy.pi} | self._symbols, self._size)

    def _declare(self, entry: str) -> None:
        letters, colon, kind = (part.strip() for part in entry.partition(":"))
        sizes = re.split(r"\s+(?:x|by)\s+|\s*[×*]\s*|(?<=[\w)])x(?=[\w(])", kind)
        if not (colon and kind) or len(sizes) > 2:
            raise problem(f"This is not a declaration. {EXAMPLE}")
        shape = [] if kind in SCALARS else [self._size(size, declaring=True) for size in sizes]
        for letter in letters.split(","):
            if not (name := Name.of(letter)) or str(name) in RESERVED:
                raise problem(f"“{letter.strip()}” cannot be a name. Use a letter, as in θ or x_1.")
            if name in self._symbols:
                raise problem(f"{name} is declared twice, or is also a size. Rename one.")
            self._symbols[name] = (
                MatrixSymbol(name.for_sympy(), *[*shape, 1][:2])
                if shape
                else Symbol(name.for_sympy(), **SCALARS[kind])
            )

    def _size(self, text: str, *, declaring: bool = False) -> Expr:
        bare, total = re.sub(r"\s", "", text).removeprefix("(").removesuffix(")"), sympy.S.Zero
        for piece in re.split(r"(?<=.)(?=[-+−])", bare):
            if not (term := SIZE_TERM.fullmatch(piece)) or not (term[2] or term[3]):
                raise problem(f"“{text}” is not a size. Write a letter, a number or a sum: n+1.")
            size = sympy.S.One
            if name := Name.of(term[3]):
                size = Symbol(name.for_sympy(), positive=True, integer=True)
                if (self._symbols.setdefault if declaring else self._symbols.get)(
                    name, size
                ) != size:
                    raise problem(f"{name} is declared twice, or is also a size. Rename one.")
            total += (1 if term[1] in "+" else -1) * int(term[2] or 1) * size
        if total.is_nonpositive:
            raise problem(f"A size is at least 1, and “{text}” is not.")
        return total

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
        if line.head or line.continues or len(line.sides) > 2:
            if line.head:
                self._reader.expressions(line, [line.head.span])  # raises, naming what is unknown
            many = "`read` takes one expression or one equation. For a chain, use `derive`."
            raise SlipError(many, line.text, 0, len(line.text))
        sides = self._reader.expressions(line, line.sides)
        if len(sides) == 1:
            return simplest(sides[0])
        try:
            return sympy.Eq(*alike(*sides), evaluate=False)
        except DerivationError as error:
            raise SlipError(str(error), line.text, line.sides[0][0], line.sides[1][1]) from None

    def answer(self, text: str, *, is_equation: bool) -> Expr | sympy.Eq:
        """Like `read`, but an expression may be given its name first, as in ∇J = … or M = …."""
        line = self._reader.line(one_line(text))
        if is_equation or not (line.head or line.continues) or len(line.sides) > 1:
            return self.read(text)
        return simplest(self._reader.expressions(line, line.sides)[0])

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
        return self.working(text, wrt=wrt, given=given).chain

    def working(
        self, text: str, *, wrt: Any = None, given: Any = (), is_claim: bool | None = None
    ) -> Working:
        """Like `derive`, but ready for more typed lines."""
        first, *rest = self.lines(text)
        if is_claim is None:
            is_claim = not rest or rest[0].continues
        letters = [self._symbols.get(name) for name in (THETA, *OTHER_BOOKS)]
        default = next((symbol for symbol in letters if symbol is not None), None)
        variable = self[wrt] if isinstance(wrt, str) else default if wrt is None else wrt
        working = Working.begin(self._reader, first, variable, self.givens(given), is_claim)
        for line in rest:
            working = working.then(line)
        return working

    def lines(self, text: str) -> list[Line]:
        typed = [line for line in as_text(text).splitlines() if line.partition("#")[0].strip()]
        if not 1 <= len(typed) <= MOST_LINES:
            raise DerivationError(
                f"A chain has 1 to {MOST_LINES} lines, and this has {len(typed)}."
            )
        return [self._reader.line(line) for line in typed]

    def givens(self, given: Any) -> list[Any]:
        facts = given if isinstance(given, list | tuple) else [given]
        return [self.read(fact) if isinstance(fact, str) else fact for fact in facts]

    def __repr__(self) -> str:
        kinds: dict[str, list[str]] = {}
        for name, symbol in self._symbols.items():
            if symbol.is_Matrix or not symbol.is_integer:
                scalar = "positive" if symbol.is_positive else "scalar"
                kinds.setdefault(plain_shape(symbol) if symbol.is_Matrix else scalar, []).append(
                    str(name)
                )
        return "; ".join(f"{', '.join(names)}: {kind}" for kind, names in kinds.items())


def problem(words: str) -> SlipError:
    return SlipError(words, "", 0, 0)


def as_text(text: Any) -> str:
    if not isinstance(text, str):
        raise DerivationError(
            f"Expected text in quotes, but this is of type {type(text).__name__}."
        )
    # Outside a raw string, Python reads the start of \theta, \frac or \beta as one character.
    return re.sub(
        r"[\a\b\f\v]|\t(?=heta|op|frac|imes|ext|ilde|au)|\r(?=ight|Vert|ho)|\n(?=abla)",
        unescape,
        text,
    )


def unescape(found: re.Match[str]) -> str:
    return "\\" + dict(zip("\a\b\f\v\t\r\n", "abfvtrn", strict=True))[found[0]]


def one_line(text: Any) -> str:
    return re.sub(r"[\r\n]", " ", as_text(text))


def simplest(typed: Typed) -> Expr:
    """A lone letter is its own symbol, and a line with no matrix in it is an ordinary scalar."""
    (expr,) = typed.args
    if expr.shape == (1, 1) and expr.atoms(sympy.MatrixExpr) <= {expr, Identity(1)} - {
        *expr.atoms(MatrixSymbol)
    }:
        return as_scalar(expr)
    return expr if isinstance(expr, MatrixSymbol) else typed
