"""An argument that grows by typed lines: where each line joins the chain, and what it claims."""

from contextlib import suppress
from copy import copy
from dataclasses import replace

from sympy import Expr, S

from ..errors import AsideError, DerivationError, SlipError
from ..parse.lines import Head, Line, Reader
from ..prove.prover import Prover, is_equal
from ..terms.arranging import plain
from ..terms.facts import Facts
from ..terms.operations import is_about_chance, unwrapped
from ..terms.statements import Equation, alike, same_sizes, sides_of
from ..words.labels import BLANK, Label
from ..words.layout import Row
from .derivation import ONE, Derivation, Stage
from .naming import (
    is_scalar,
    is_zero,
    meaning_of,
)
from .standing import Standing

TO_DIFFERENTIATE = "To differentiate, begin the line with ∇J = or grad J =."
ASIDE = "This is true, but it is a side remark. The chain carries on from the line before it."
STRAY = "This does not carry on from the line before. Begin it with =."
NO_NOISE = "An estimate is worked out from the data, and not from the noise. Write this with y."
ONCE = "A line may differentiate the one before it once, and cannot undo that."


class Working(Standing):
    """Adds each line where it belongs: to the chain, or to the names."""

    def begin(self, typed: str, is_claim: bool) -> None:
        """`is_claim` says that a first line a = b is to be checked, and not assumed."""
        reader, line = self.read(typed)
        if line.continues:
            raise SlipError("The first line has nothing before it to equal.", line.text, 0, 0)
        if (head := line.head) and head.variable is not None:
            self.naming = self.naming.by(head.variable)
        if head and (head.operand or head.name in reader.named):
            self.take_up(reader, line, head)
            return self.add_headed(reader, line, head)
        first, *rest = sides = reader.sides(line)
        if len(sides) == 2 and not (head or is_claim):
            return self.start(Derivation(Equation(*sides), self.given))
        label, stage = (Label.drawn(head.tree), self.stage_of(head, line)) if head else (None, ())
        self.start(Derivation(first, self.given, label, stage))
        self.arguments = head.arguments if head else ""
        self.call_it(head)
        self.carry_on(line, rest)

    def start(self, chain: Derivation) -> None:
        chain.rows = [*(self.chain.rows if self.has_begun else self.rows), *chain.rows]
        self.chain, self.names, self.arguments = chain, set(), ""

    def take_up(self, reader: Reader, line: Line, head: Head) -> None:
        """Begin a chain with what a head is about: its operand, or the meaning of its name."""
        if head.operand or not head.name:
            self.start(Derivation(reader.piece(line, head.operand or head.span), self.given))
        else:
            self.start(Derivation(meaning_of(head.name, reader), self.given, str(head.name)))
            self.names = {head.name}

    def call_it(self, head: Head | None) -> None:
        if head and head.name and head.name not in self.names:
            self.names = self.names | {head.name}
            if (k := self.chain.latest(())) is not None and self.are_letters(head.arguments):
                self.naming = self.naming.naming(head.name, self.chain.lines[k])

    def then(self, typed: str) -> "Working":
        """The working with one more line. A wrong line raises, and changes nothing."""
        after, (reader, line) = copy(self), self.read(typed)
        after.chain = copy(self.chain)
        try:
            after.add(reader, line)
        except (SlipError, AsideError):
            raise
        except DerivationError as error:
            # A line often fails because it leans on a meaning that the checker was never given.
            known = Facts(self.given, sides_of(self.chain.lines[0])).matrices
            used = Facts((), reader.sides(line, self.like(line))).matrices
            new = " or ".join(plain(letter) for letter in used if letter not in known)
            advice = f"Nothing here says what {new} is, so write it out in full." * bool(new)
            if self.is_another_estimate(reader, line):
                advice = "To define another estimate, begin the line with let."
            raise error.with_advice(advice) from None
        after.rows = after.chain.rows[len(self.chain.rows) :]
        return after

    def past(self, typed: str) -> "Working":
        """Like `then`. A true side remark is passed over, as in the lab."""
        with suppress(AsideError):
            return self.then(typed)
        return self

    def add(self, reader: Reader, line: Line) -> None:
        head, defined, self.defined = line.head, self.defined, None
        aliases, solutions = self.naming.aliases(reader), self.naming.solutions
        if line.is_let and self.is_another_estimate(reader, line):
            return self.define_estimate(reader, line)
        if self.is_definition(reader, line):
            return self.define(reader, line)
        if head and (head.order or head.name in self.names or head.name not in reader.named):
            is_at_solution = {*reader.names_in(head.arguments)} & (solutions.keys() - aliases)
            if head.order or not (is_at_solution and self.is_solved()):
                return self.add_headed(reader, line, head)
        if not line.continues:
            self.is_past_solving = self.is_solved() and not aliases
        sides = [reader.piece(line, head.span)] if head else []
        sides += reader.sides(line, self.like(line))
        if aliases and is_about_chance(*sides):
            raise DerivationError("Solve for it first: until then it is a fixed, unknown value.")
        if aliases and self.brings_noise(sides):
            raise DerivationError(NO_NOISE)
        if line.continues and defined is not None and self.rewrites(defined, sides):
            raise AsideError(ASIDE)
        if line.continues or (len(sides) == 1 and not isinstance(self.chain.last, Equation)):
            self.carry_on(line, sides)
        elif len(sides) == 1:
            raise DerivationError("This is a chain of equations, so a line needs both its sides.")
        else:
            self.add_statement(reader, line, *sides[:2])
            self.carry_on(line, sides[2:])
        if isinstance(self.chain.last, Equation):
            self.naming = self.naming.solved(reader, line.text, self.chain.last, self.unknowns())

    def deduce(self, equation: Equation, line: Line) -> None:
        is_past = self.is_past_solving and self.is_solved()
        (self.chain.remark_on_solution if is_past else self.chain.deduce)(equation, line.reason)

    def define_estimate(self, reader: Reader, line: Line) -> None:
        assert line.subject
        before = self.naming
        self.define(reader, line)
        self.naming = replace(before, solutions={**before.solutions, line.subject: self.defined})

    def define(self, reader: Reader, line: Line) -> None:
        self.naming = self.naming.noting(reader, line).defining(line, reader)
        self.defined = meaning_of(line.subject, self.naming.reader)
        name, meaning, *others = map(Label.drawn, self.naming.tree(reader, line).parts[::2])
        rows = [Row(name, "=", meaning, line.reason or "a definition", "assumed")]
        if others:
            first, *rest = reader.sides(line)[not line.head :]
            side = Derivation(first, self.given)
            rows += [side.step(other).rows[-1] for other in rest]
        keeper = self.chain if self.has_begun else self
        keeper.rows = [*keeper.rows, *rows]

    def carry_on(self, line: Line, sides: list[Expr]) -> None:
        for side in sides:
            if isinstance(last := self.chain.last, Equation):
                self.deduce(Equation(last.left, side), line)
            else:
                self.restate(-1, ONE, side, line)

    def restate(self, k: int, times: Expr, side: Expr, line: Line, name: Label = BLANK) -> None:
        """The side equals an earlier expression or, if it is 0, sets a gradient to zero."""
        old, like = self.chain.lines[k], getattr(self.naming.variable, "shape", (1, 1))
        if is_zero(side) and self.chain.links[k].stage and not is_equal(old, S.Zero, self.given):
            self.chain.set_to_zero(k, line.reason)
            return
        try:
            self.chain.restate(k, times, side, line.reason, name)
        except DerivationError as error:
            if is_zero(side):
                self.chain.set_to_zero(k)  # This is no gradient, so it raises, and says why.
            is_a_gradient = is_scalar(old) and not is_scalar(side) and same_sizes(side.shape, like)
            raise error.with_advice(TO_DIFFERENTIATE * is_a_gradient) from None

    def add_headed(self, reader: Reader, line: Line, head: Head) -> None:
        """A line that begins with J, ∇J or ∇(…)."""
        stage, label = self.stage_of(head, line), Label.drawn(head.tree)
        if not self.is_ours(reader, line, head, stage):
            if self.reserved is not None or head.name not in reader.named:
                return self.set_aside(line)
            self.take_up(reader, line, head)
        self.check_arguments(reader, line, head)
        first, *rest = reader.sides(line, self.like(line))
        k, before = self.chain.latest(stage), self.chain.latest(stage[:-1])
        if k is not None and not head.operand:
            self.restate(k, ONE, first, line, BLANK if k == len(self.chain.links) - 1 else label)
        elif before is None:
            raise SlipError(ONCE, line.text, *head.span)
        else:
            operand = head.operand and reader.piece(line, head.operand, self.chain.lines[before])
            if head.operand and repr(operand) != repr(self.chain.lines[before]):
                self.restate(before, ONE, operand, line)
            self.differentiate(stage, None if is_zero(first) else first, line, label)
            rest = [first] * is_zero(first) + rest
        self.call_it(head)
        self.carry_on(line, rest)

    def differentiate(
        self, stage: Stage, side: Expr | None, line: Line, name: Label | None = None
    ) -> None:
        if (k := self.chain.latest(stage[:-1])) is None:
            raise DerivationError(STRAY)
        reason = "worked out by the checker" if side is None else line.reason
        self.chain.differentiate(k, stage[-1], side, reason, name)
        self.naming = self.naming.by(stage[-1])

    def add_statement(self, reader: Reader, line: Line, left: Expr, right: Expr) -> None:
        """A line with a left side of its own: an earlier line again, an equation, or a remark."""
        last, mentioned = self.chain.last, reader.names_in(line.text[: line.sides[0][1]])
        if self.names.intersection(mentioned) and (found := self.as_multiple(left, line)):
            self.restate(*found, right, line, Label.drawn(reader.tree(line).parts[0]))
        elif isinstance(last, Equation):
            self.deduce(Equation(left, right), line)
        elif is_equal(left, last, self.given):
            is_the_start = unwrapped(left) == unwrapped(self.chain.lines[0])  # Some repeat it.
            sides = [right] if is_the_start else [left, right]
            self.carry_on(line, [side for side in sides if repr(side) != repr(last)])
        elif line.subject not in self.naming.reader.named and self.is_to_be_solved(left, right):
            self.solve(Equation(left, right), line)
        else:
            self.set_aside(line)

    def as_multiple(self, left: Expr, line: Line) -> tuple[int, Expr] | None:
        """The line of which a left side such as 2mJ or m∇J is a multiple, and how many times."""
        is_slope = is_scalar(self.chain.lines[0]) and not is_scalar(left)
        stage = (self.naming.variable,) * is_slope
        if stage and self.chain.latest(stage) is None:
            self.differentiate(stage, None, line)
        with suppress(DerivationError):
            if (k := self.chain.latest(stage)) is not None:
                claim = alike(self.chain.lines[k], left)
                if times := Prover(Facts(self.given, claim)).ratio(*claim):
                    return k, times
        return None

    def solve(self, equation: Equation, line: Line) -> None:
        """Such an equation says, without a word, that the gradient is zero."""
        order, stage = len(self.chain.links[-1].stage), (self.naming.variable,)
        k = self.chain.latest(stage) if order > 1 else None  # before the Hessian
        if order != 1 and k is None:
            self.differentiate(stage, None, line)
        self.chain.set_to_zero(k or -1).deduce(equation, line.reason)

    def set_aside(self, line: Line) -> None:
        aside = Working(self.naming)
        aside.begin(line.text, is_claim=True)
        is_true = all(row.status in ("", "proved") for row in aside.chain.rows)
        raise AsideError(ASIDE) if is_true and aside.chain.links[1:] else DerivationError(STRAY)
