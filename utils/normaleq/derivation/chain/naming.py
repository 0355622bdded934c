"""The names that an argument gives: J, e = Xθ − y, and θ̂ for the θ that is solved for."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sympy import Expr, MatrixSymbol, Symbol

from ..errors import DerivationError
from ..judge.gradients import derivative
from ..parse.lexer import Lexer
from ..parse.lines import Line, Reader
from ..terms.names import Name
from ..terms.operations import RandomMatrix, unwrapped
from ..terms.statements import Equation, as_scalar
from ..terms.tree import Node

INDICES = set("ijkl")


@dataclass(frozen=True)
class Naming:
    reader: Reader
    variable: Expr | None  # what a bare ∇ differentiates by
    given: Sequence[Equation] = ()
    differentiate: Callable[[Expr, Expr], Expr | None] | None = None  # if not under those givens
    solutions: Mapping[Name, Expr] = field(default_factory=dict)
    fitted: frozenset[Name] = frozenset()  # such as e = y − Xθ̂, defined before θ̂ is found

    def by(self, variable: Expr) -> "Naming":
        """After ∂J/∂θ_j, a bare ∇ is still by θ."""
        return replace(self, variable=letter_of(variable) if variable.is_Matrix else variable)

    def naming(self, name: Name, meaning: Expr) -> "Naming":
        """J keeps its parameters. Unless it was given any, J(θ̂) still puts θ̂ for θ."""
        earlier, usual = self.reader.lexer.named.get(name), [self.variable] * bool(self.variable)
        parameters = earlier.parameters if earlier and earlier.meaning is not None else usual
        parameters = parameters if meaning.has(*parameters) and is_scalar(meaning) else ()
        return replace(self, reader=self.reader.naming(name, meaning, parameters))

    def defining(self, line: Line, reader: Reader) -> "Naming":
        """`reader` is the one that read the line. What it took θ̂ for is not kept."""
        assert line.subject
        named, own = reader.defining(line).lexer.named, self.reader
        for name in (name for name in named if named[name] is named[line.subject]):  # h and h_θ
            own = own.with_definition(name, named[name])
        return replace(self, reader=own)

    def noting(self, reader: Reader, line: Line) -> "Naming":
        """Whether the line's subject waits for a solution."""
        if not line.subject:
            return self
        names = {*reader.names_in(line.text)} - {line.subject}
        waits = not names.isdisjoint(self.aliases(reader) | self.fitted)
        return replace(self, fitted=self.fitted | {line.subject}) if waits else self

    def gradient(self, of: Expr, variable: Expr | None) -> Expr | None:
        by = self.variable if variable is None else variable
        if by is None:
            return None
        return self.differentiate(of, by) if self.differentiate else derivative(of, by, self.given)

    def read(self, typed: str, unknowns: Sequence[Expr], used: set[Expr]) -> tuple[Reader, Line]:
        """θ̂ is θ until it is solved for. Then it is its formula, but on the left of a new one."""
        reader = replace(self.reader, gradient=self.gradient)
        for name, letter in renamings(reader, typed, unknowns).items():
            if name not in {*reader.named, *self.solutions} and reader.letters.get(name) in used:
                continue
            line, own = (alias := reader.naming(name, letter)).line(typed), Name.of(letter.name)
            body = line.text[line.head.span[1] :] if line.head else line.text
            is_beside = line.subject != own and own in reader.names_in(body)
            formula = self.solutions.get(name, meaning_of(name, self.reader))
            is_apart = is_beside or (formula is not None and is_about_truth(reader, body, formula))
            if name in self.solutions:
                reader = reader.naming(name, formula) if is_apart or line.subject != name else alias
            elif not (is_apart or (formula is not None and uses(line, name))):
                reader = alias
        return reader, reader.line(typed)

    def tree(self, reader: Reader, line: Line, like: Expr | None = None) -> Node:
        """To be drawn, the x of h(x) = θᵀx needs a shape: θ's, or else a number's."""
        names = reader.names_in(line.text[slice(*line.head.span)])[1:] if line.head else []
        free = [name for name in names if name not in reader.lexer.known and line.subject]
        for shape in [getattr(self.variable, "shape", (1, 1)), (1, 1)] * bool(free):
            stand_ins = {name: MatrixSymbol(name.for_sympy(), *shape) for name in free}
            with suppress(DerivationError):
                lexer = Lexer(reader.letters | stand_ins, reader.lexer.named)
                return replace(reader, lexer=lexer).tree(line)
        return reader.tree(line, like)

    def aliases(self, reader: Reader) -> set[Name]:
        """The names that a line's reader takes for an unknown itself."""
        own = (
            name for name in reader.named if name not in self.reader.named or name in self.solutions
        )
        return {name for name in own if isinstance(meaning_of(name, reader), MatrixSymbol | Symbol)}

    def solved(
        self, reader: Reader, typed: str, equation: Equation, unknowns: Sequence[Expr]
    ) -> "Naming":
        """E[θ̂] = θ uses the solution, and does not solve for it anew."""
        in_use = self.solutions.keys() - self.aliases(reader)
        found = {
            name: value
            for name, letter in renamings(self.reader, typed, unknowns).items()
            if name not in in_use and (value := solved_for(letter, equation)) is not None
        }
        # The β̂₁ in β̂₀ = ȳ − β̂₁x̄ may be found only afterwards.
        values = {one: found[name] for name in found for one in unknowns if is_renaming(name, one)}
        earlier = {name: value.xreplace(values) for name, value in self.solutions.items()}
        after = replace(self, solutions=earlier | found)
        for name in self.fitted if values else ():
            if (meaning := meaning_of(name, self.reader)) is not None and not is_scalar(meaning):
                after = after.naming(name, meaning.xreplace(values))
        return after


def uses(line: Line, name: Name) -> bool:
    """Whether a θ̂ that was defined beforehand is used here, and is not being solved for."""
    is_at_it = line.head and (line.head.arguments == str(name) or line.subject == name)
    is_zeroed = line.text[slice(*line.sides[-1])].strip() == "0" if line.sides else False
    return bool(line.continues or line.head) and not (is_at_it or is_zeroed)


def is_about_truth(reader: Reader, typed: str, solution: Expr) -> bool:
    """Under E, or beside the noise, θ is the true value, and θ̂ is no longer a name for it."""
    letters = map(reader.letters.get, reader.names_in(typed))
    has_noise = any(isinstance(one, RandomMatrix) and not solution.has(one) for one in letters)
    return has_noise or reader.has_moments(typed)


def meaning_of(name: Name | None, reader: Reader) -> Expr | None:
    """None, too, for a function such as h(x), which has no value until it is called."""
    definition = reader.lexer.named.get(name) if name else None
    return definition and definition.meaning


def is_scalar(expr: Expr) -> bool:
    return getattr(expr, "shape", (1, 1)) == (1, 1)


def letter_of(variable: Expr) -> Expr:
    """The θ of θ_j, and the σ of σ²."""
    is_letter = isinstance(variable, MatrixSymbol | Symbol)
    return variable if is_letter else letter_of(variable.args[0])


def is_renaming(name: Name, letter: Expr) -> bool:
    """θ̂, θ* and θ_ridge are names for θ, and β̂₀ for the number β₀. But θ₀ and θ_j are entries."""
    own = Name.of(letter.name)
    if not own or name == own:
        return False
    is_latin = {name.base, own.base} == {"b", "β"}
    is_latin &= "hat" in (name.accent, own.accent) or name.subscript.isdigit()
    if name.base != own.base and not is_latin:
        return False
    if name.accent == "bar" and name.base not in "θβw":  # x̄ is a mean.
        return False
    is_entry = name.subscript.isdigit() or name.subscript in INDICES
    return name.subscript == own.subscript or not (is_entry or own.subscript)


def renamings(reader: Reader, typed: str, unknowns: Iterable[Expr]) -> dict[Name, Expr]:
    """Each name in a line that could be that of a solution, with the letter that it stands for."""
    pairs = ((name, one) for one in unknowns for name in reader.names_in(typed))
    return {
        name: one for name, one in pairs if is_renaming(name, one) and may_be(name, one, reader)
    }


def may_be(name: Name, unknown: Expr, reader: Reader) -> bool:
    """A column is no name for a number, and β̂ is b only if it has b's shape."""
    if "b" not in (str(name), unknown.name):
        return is_scalar(unknown) <= is_scalar(reader.letters.get(name, unknown))
    letter = reader.letters.get(name, reader.letters.get(name._replace(accent=""), unknown))
    return getattr(letter, "shape", 1) == getattr(unknown, "shape", 1)


def is_estimate(reader: Reader, typed: str, unknown: Expr) -> bool:
    """Whether the line has a statistician's b for β, and is not naming the b of Aβ = b."""
    b = Name("b")
    if unknown.name != "beta" or b in reader.lexer.known or b not in reader.names_in(typed):
        return False
    return reader.line(typed).subject != b or bool(re.search(r"-1|⁻¹|inv|solve", typed))


def solved_for(letter: Expr, equation: Equation) -> Expr | None:
    """The other side, if one is the letter alone and the other is free of it."""
    bare = unwrapped if letter.is_Matrix or equation.left.shape != (1, 1) else as_scalar
    for side, other in (equation, equation[::-1]):
        if bare(side) == letter and not other.has(letter):
            return bare(other)
    return None


def is_zero(side: Expr) -> bool:
    """Whether it is a 0 as typed."""
    return repr(side) == "0"
