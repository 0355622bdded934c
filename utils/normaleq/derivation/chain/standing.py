"""Where an argument stands, and so how its next line is read."""

import re
from itertools import product, takewhile

from sympy import Expr

from ..errors import DerivationError, SlipError
from ..parse.lines import Head, Line, Reader
from ..prove.prover import is_equal
from ..terms.arranging import plain
from ..terms.facts import Facts
from ..terms.names import Name
from ..terms.operations import Expectation, RandomMatrix, Variance, unwrapped
from ..terms.statements import Equation, same_sizes, sides_of
from ..terms.tree import Node
from ..words.layout import Row
from .derivation import Derivation, Stage
from .naming import (
    Naming,
    is_estimate,
    is_renaming,
    is_scalar,
    letter_of,
    renamings,
    solved_for,
)

BY_WHAT = "With respect to what? Write it as ∇_θ or ∂J/∂θ, or pass wrt=."


class Standing:
    """A chain, and the names that have been given along it. Nothing here changes either."""

    chain: Derivation

    def __init__(self, naming: Naming) -> None:
        self.naming, self.given = naming, naming.given
        self.names: set[Name | None] = set()  # of the chain's first expression, such as J
        self.arguments = ""  # where the first line says that its function is evaluated
        self.reserved: set[Expr] | None = (
            None  # An exercise keeps its goal's letters, and its chain.
        )
        self.defined: Expr | None = None  # what the last line gave a name to
        self.is_past_solving = False  # The last statement used θ̂, or θ, after it was found.
        self.rows: list[Row] = []  # those that the last line added

    @property
    def has_begun(self) -> bool:
        return hasattr(self, "chain")

    @property
    def status(self) -> str:
        """Of the last line."""
        statuses = [row.status for row in self.rows]
        return "tested" if "tested" in statuses else statuses[-1] if statuses else "proved"

    def used(self) -> set[Expr]:
        facts = self.chain.facts if self.has_begun else Facts(self.given, [])
        return {*facts.matrices, *facts.scalars}

    def unknowns(self) -> list[Expr]:
        """What may be solved for: whatever has been differentiated by, or else θ."""
        if not self.has_begun:
            return []
        by = [letter_of(link.stage[0]) for link in self.chain.links if link.stage]
        usual = [self.naming.variable] * (self.averaged() is None)
        return by or [v for v in usual if v is not None and v in self.used()]

    def averaged(self) -> Expr | None:
        """The Z of a chain that begins with E[Z] or Var(Z). There θ is the true value."""
        first = self.chain.lines[0] if self.has_begun else None
        first = unwrapped(first) if isinstance(first, Expr) else None
        return first.args[0] if isinstance(first, Expectation | Variance) else None

    def is_solved(self) -> bool:
        """Whether each unknown has a named solution, and no gradient has come since the last."""
        lines = takewhile(lambda line: isinstance(line, Equation), self.chain.lines[::-1])
        pairs = product(unknowns := self.unknowns(), lines)
        is_found = any(solved_for(one, line) is not None for one, line in pairs)
        names = self.naming.solutions
        return is_found and all(any(is_renaming(n, one) for n in names) for one in unknowns)

    def read(self, typed: str) -> tuple[Reader, Line]:
        """Unless it is defined, the θ̂ of E[θ̂] is what the chain averages."""
        naming, estimate, θ = self.naming, self.averaged(), self.naming.variable
        if estimate is not None and θ is not None and estimate.shape == getattr(θ, "shape", None):
            for name in renamings(naming.reader, typed, [θ]).keys() - naming.reader.lexer.known:
                if naming.reader.line(typed).subject != name:
                    naming = naming.naming(name, estimate)
        if θ is not None and θ in self.unknowns() and is_estimate(naming.reader, typed, θ):
            naming = naming.naming(Name("b"), θ)
        return naming.read(typed, self.unknowns(), self.used())

    def like(self, line: Line) -> Expr | None:
        """What gives its size to a lone I or 0 in this line, if anything does."""
        if not self.has_begun or (line.subject and not line.head):
            return None
        last, _, stage, *_ = self.chain.links[-1]
        if isinstance(last, Equation):
            return last.left if line.continues else None
        return last if not line.head or line.head.order == len(stage) else None

    def drawing(self, typed: str) -> tuple[Node, str]:
        """How a line would be read, and its reason."""
        reader, line = self.read(typed)
        if line.is_remark:
            raise DerivationError("This line is only a remark.")
        return self.naming.tree(reader, line, self.like(line)), line.reason

    def stage_of(self, head: Head, line: Line) -> Stage:
        variable = self.naming.variable if head.variable is None else head.variable
        if head.order and variable is None:
            raise SlipError(BY_WHAT, line.text, *head.span)
        return (variable,) * head.order

    def is_definition(self, reader: Reader, line: Line) -> bool:
        if not (name := line.subject):
            return False
        letter = reader.letters.get(name)
        if name in {*self.names, *reader.named} or letter in self.used() | (self.reserved or set()):
            if line.is_let:
                raise DerivationError(f"{name} already has a meaning here. Choose another letter.")
            return False
        if line.is_let or letter is not None or isinstance(last := self.chain.last, Equation):
            return True
        try:
            value = reader.sides(line)[0]
        except SlipError:
            return bool(line.head and line.head.arguments)  # as in h(x) = θᵀx
        may_be_the_chains = not self.names and same_sizes(value.shape, last.shape)
        may_be_the_chains &= self.averaged() is None or not name.accent
        is_a_derivative = self.names and self.chain.links[-1].stage  # as in H = 2XᵀX
        return bool(is_a_derivative) or not (may_be_the_chains or is_equal(value, last, self.given))

    def is_another_estimate(self, reader: Reader, line: Line) -> bool:
        """Such as θ̂_ridge, once θ̂ has been found."""
        unsolved = self.naming.aliases(reader) - {*self.naming.solutions}
        return line.subject in unsolved and self.is_solved()

    def is_ours(self, reader: Reader, line: Line, head: Head, stage: Stage) -> bool:
        """Whether a head is about the chain's own expression, whatever it calls that."""
        if isinstance(self.chain.lines[0], Equation):
            return False
        if not head.operand:
            return head.name in self.names or head.name not in reader.named
        if (k := self.chain.latest(stage[:-1])) is None:
            return False
        old = self.chain.lines[k]
        return is_equal(reader.piece(line, head.operand, old), old, self.given)

    def is_to_be_solved(self, left: Expr, right: Expr) -> bool:
        """It must ask for an unknown, after a cost or its gradient, and be no identity."""
        facts, link = Facts(self.given, []), self.chain.links[-1]
        asks = any(facts.spelt_out(side).has(*self.unknowns()) for side in (left, right))
        is_due = link.stage or (self.names and is_scalar(link.line) and not is_scalar(left))
        return bool(asks and is_due) and not is_equal(left, right, self.given)

    def brings_noise(self, sides: list[Expr]) -> bool:
        new = {*Facts((), sides).matrices} - {*Facts((), sides_of(self.chain.last)).matrices}
        is_solving = isinstance(self.chain.last, Equation)
        return is_solving and any(isinstance(letter, RandomMatrix) for letter in new)

    def rewrites(self, defined: Expr, sides: list[Expr]) -> bool:
        """Whether a line that begins with = carries on a definition, and not the chain."""
        last = self.chain.last
        is_ours = is_equal(last.right if isinstance(last, Equation) else last, sides[0], self.given)
        return not is_ours and all(is_equal(defined, side, self.given) for side in sides)

    def are_letters(self, arguments: str, *names: Name) -> bool:
        letters = {"", *map(plain, self.used()), *map(str, names)}
        return set(re.split("[,;] ", arguments)) <= letters

    def check_arguments(self, reader: Reader, line: Line, head: Head) -> None:
        """J(0) is another thing than J(θ), whatever stands after it."""
        is_general = not self.arguments and self.are_letters(head.arguments, *reader.named)
        if head.arguments not in ("", self.arguments) and not is_general:
            problem = f"The checker cannot put {head.arguments} into a function. Leave it out."
            raise SlipError(problem, line.text, *head.span)
