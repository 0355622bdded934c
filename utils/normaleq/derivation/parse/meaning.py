"""Give each piece of a parsed line its node: how it is written, and what it means in SymPy."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from typing import Any

import sympy
from lark import Token, Tree
from sympy import Expr, Identity, MatAdd, MatMul, Trace, Transpose

from ..terms.arranging import plain
from ..terms.exponentials import ONLY_IN_PRODUCTS, is_exponential
from ..terms.from_sympy import SAME_SHAPE
from ..terms.names import Name
from ..terms.operations import Beside, Entry, IndexSum, index
from ..terms.printer import text
from ..terms.statements import as_matrix
from ..terms.tree import Node, enclosed, fenced, listed, named, node, number, sign, word
from .builder import (
    LEFT_OUT,
    MOST_DIGITS,
    SUPPLIED,
    TOO_LONG,
    Parsed,
    indices_of,
    is_a,
    rule_of,
    spanning,
    times,
    tokens_in,
)
from .derivatives import alone
from .functions import ONLY_SQUARED
from .lexer import ODD_POWER, span
from .phrases import retyped
from .products import reaches_on, tight
from .reach import Reach

LONE_NUMBER = "Has the number lost a letter? To add it to each entry, multiply it by ones."


class Meaning(Reach):
    """Reads the expressions of one line."""

    def sides(self, parsed: Iterable[Parsed], like: Expr | None) -> list[Node]:
        """The sides, and `like`, settle the sizes that any of them leaves out."""
        sides = list(map(self, parsed))
        shaped = [side.expr for side in sides if side.expr != 0] + [like] * (like is not None)
        for a, b in pairwise(shaped):
            self.fit_shapes(a, b)  # A mismatch is for the step to report.
        matrices = [symbol for symbol in self.letters.values() if symbol.is_Matrix]
        for token, size in sorted(self.unsized, key=lambda pair: pair[0].type != "ONES"):
            if not self.settled(size).has(sympy.Dummy):
                continue
            if token.type == "ZERO":
                self.fit(size, sympy.S.One)
            elif token.type == "ONES" and matrices:
                self.fit(size, matrices[0].rows)  # one for each example
            else:
                problem = f"Nothing here gives the size of “{token}”."
                raise self.slip(f"{problem} Write it, as in {token}(m).", token)
        self.check_ranges(sides)
        if self.liberty == "summed" and any("i" in indices_of(side.expr) for side in sides):
            raise self.slip("No Σ runs over i.", *sides)
        for side in (side for side in sides if is_exponential(side.expr)):
            if not (side.expr.has(sympy.exp) and self.is_number(side)):
                raise self.slip(ONLY_IN_PRODUCTS, side)
            self.log_of(side)  # This refuses any but a product.
        zero = sympy.ZeroMatrix(*self.shape(shaped[0])) if shaped else sympy.S.Zero
        return [replace(side, expr=as_matrix(side.expr, zero)) for side in map(self.sized, sides)]

    def sized(self, part: Node) -> Node:
        if not self.known:
            return part
        expr = None if part.expr is None else self.settled(part.expr)
        return replace(part, parts=tuple(map(self.sized, part.parts)), expr=expr)

    def letter(self, token: Token) -> Node:
        if token.type == "NAME":
            return self.for_one_example(self.name(token, token.value))
        if token.type == "HALF":
            expr, look = sympy.S.Half, node("fraction", word("1"), word("2"))
        elif token.type == "NUMBER":
            digits, _, power = token.value.partition("e")
            if len(digits) > MOST_DIGITS or abs(int(power or 0)) > MOST_DIGITS:
                raise self.slip(f"A number may have {MOST_DIGITS} digits.", token)
            expr, look = sympy.Rational(token.value), number(token.value)
        else:
            size, look = self.size_in(token), word("I" if token.type == "IDENTITY" else "𝟙")
            expr = Identity(size) if token.type == "IDENTITY" else sympy.OneMatrix(size, 1)
            look = node("subscript", look, word(plain(size))) if token.value else look
        return Node(look.kind, look.parts, look.content, expr, *span(token))

    def name(self, token: Token, meant: Name) -> Node:
        look = named(token.value)
        if meant not in self.lexer.named:
            return Node(look.kind, look.parts, look.content, self.letters[meant], *span(token))
        if (meaning := self.lexer.named[meant].meaning) is None:
            raise self.slip(f"{meant} is a function. Say of what, as in {meant}(x).", token)
        return self.defined(token, look, meaning)

    def for_one_example(self, part: Node) -> Node:
        if self.liberty not in LEFT_OUT or self.is_number(part):
            return part
        rows, cols = self.shape(part.expr)
        if cols != 1:
            raise self.slip(f"{self.described(part)}, is about every example.", part)
        if not any(target.rows == rows for target in self.targets()):
            return part
        entry = replace(part, expr=Entry(part.expr, index(LEFT_OUT[self.liberty])))
        if self.liberty == "summed":
            return replace(entry, kind="power", parts=(part, number("(i)")), content=SUPPLIED)
        return entry

    def indexed(self, token: Token, mark: Token) -> Node:
        """x stands for X in x⁽ⁱ⁾, unless it is a column with entries of its own to number."""
        name, matrix = token.value, self.lexer.matrix_for(token.value)
        is_declared = name in self.letters and Name.of(str(self.letters[name])) == name
        if matrix and is_declared and matrix in self.letters:
            (rows, cols), own = self.letters[matrix].shape, self.shape(self.letters[name])
            is_example = len(mark.value) > 1 or (
                mark.value[0] not in "jk" and own == (cols, 1) != (rows, 1)
            )
            is_example &= own[1] == 1 and self.liberty != "one example"
            return self.name(token, matrix if is_example else name)
        return self.name(token, name if name in self.lexer.known or not matrix else matrix)

    def inner(self, opening: Token, left: Parsed, right: Parsed, closing: Token) -> Node:
        a, b = self(left), self(right)
        whole = self.multiplied([self.transposed(a), b])
        if self.shape(a.expr)[1] != 1:  # of matrices, the sum of the entries' products
            whole = self.applied(retyped(opening, "FUNCTION", "tr"), whole)
        return spanning(whole, opening, closing)

    def brackets(self, opening: Token, inside: Parsed, closing: Token) -> Node:
        return spanning(fenced(self(inside)), opening, closing)

    def braces(self, opening: Token, inside: Parsed, closing: Token) -> Node:
        return spanning(self(inside), opening, closing)

    def total(self, *items: Parsed) -> Node:
        if len(items) == 1:
            return self(items[0])
        terms, parts, is_negative = [], [], False
        for item in items:
            if isinstance(item, Token):
                is_negative ^= item != "+"
                parts.append(sign("+" if item == "+" else "−"))
            else:
                parts.append(enclosed(part := self(item)))
                terms.append(replace(part, expr=times(-1, part.expr)) if is_negative else part)
                is_negative = False
        self.check_reach(terms)
        products = [item for item in items if isinstance(item, Tree)]
        for item, term in zip(products, terms[:-1], strict=False):
            if (
                is_open_derivative(item)
                and len({self.shape(t.expr) for t in terms if t.expr != 0}) > 1
            ):
                problem = "A derivative reaches to the next + or −, and then the shapes differ."
                raise self.slip(f"{problem} Put what is differentiated in brackets.", term)
        return self.made(self.added(terms), node("sum", *parts), *terms)

    def check_reach(self, terms: list[Node]) -> None:
        """A Σ stops at + or −, so in Σ aᵢ − bᵢ the second i would be left over."""
        for k, term in enumerate(terms):
            for total in term.expr.atoms(IndexSum) if reaches_on(term) else ():
                for later in terms[k + 1 :]:
                    if total.args[1].name in indices_of(later.expr) - indices_of(term.expr):
                        problem = (
                            f"A Σ reaches to the next + or −, so {text(later)} is not under it."
                        )
                        raise self.slip(f"{problem} Put what is summed in brackets.", term, later)

    def added(self, terms: list[Node]) -> Expr:
        if not any(term.expr.is_Matrix for term in terms):
            return sympy.Add(*(term.expr for term in terms))
        first, *others = [term for term in terms if term.expr != 0]
        for other in others:
            if not self.fit_shapes(first.expr, other.expr):
                remedy = SAME_SHAPE
                if not (first.expr.is_Matrix and other.expr.is_Matrix):
                    is_square = any(t.expr.is_Matrix and t.expr.cols != 1 for t in (first, other))
                    remedy = "To add a number, multiply it by I."
                    remedy = remedy if is_square else LONE_NUMBER
                elif self.shape(first.expr) == self.shape(other.expr)[::-1]:
                    remedy = "Is a transpose missing?"
                both = f"{self.described(first)}, to {self.described(other)}"
                raise self.misfit(f"Cannot add {both}. {remedy}", first, other)
        matrices = [as_matrix(term.expr) for term in (first, *others)]
        return MatAdd(*matrices) if others else matrices[0]

    def fraction(self, command: Token, top: Parsed, bottom: Parsed) -> Node:
        return spanning(self.divided(self(top), self(bottom)), command)

    def marked(self, base: Parsed, *marks: Any) -> Node:
        (rule, children), first = rule_of(base), marks[0]
        if (inside := norm_of(base)) and is_a(first, "POWER"):
            return reduce(self.mark, marks[1:], self.squared_norm(inside, first))
        if is_a(method := marks[-1], "METHOD"):
            column = Tree("marked", [base, *marks[:-1]]) if marks[1:] else base
            return self.entries_added([column], method, is_mean="mean" in method)
        part = (
            self.indexed(base, first) if is_a(base, "NAME") and is_a(first, "INDEX") else self(base)
        )
        is_inverse = is_a(first, "INVERSE_T") or (is_a(first, "POWER") and first.value[0] == "-")
        if self.liberty == "columns" and is_a(first, "INDEX") and first.value in [("j",), ("k",)]:
            is_matrix = self.shape(part.expr)[1] != 1
            part = replace(part, expr=Transpose(part.expr)) if is_matrix else part
        whole = self.mark(part, first)
        if is_a(base, "NAME") and is_a(first, "INDEX") and not self.is_number(whole):
            is_row = self.liberty == ("capital rows" if base.value.base.isupper() else "rows")
            whole = self.transposed(whole) if is_row else whole
        whole = reduce(self.mark, marks[1:], whole)
        if rule == "braces" and part.kind == "product" and isinstance(first, Token):
            last = text(self.mark(part, first)).removeprefix(text(fenced(part)))
            raise self.ask(text(fenced(part)) + last, f"{text(part)}{last} as it is printed", whole)
        if rule == "call" and children[0].value == "tr" and is_inverse:
            matrix = text(part).removeprefix("tr")
            raise self.ask(f"tr({matrix}⁻¹)", f"({text(part)})⁻¹", whole)
        if is_a(base, "NAME") and is_entry_of_inverse(marks):
            raise self.ask(f"({text(part)}⁻¹)_ij", f"({text(part)}_ij)⁻¹", whole)
        return whole

    def mark(self, part: Node, mark: Any) -> Node:
        if rule_of(mark)[0] == "exponent":
            return self.to_the_power(part, *mark.children)
        is_column = self.shape(part.expr)[0] != 1 == self.shape(part.expr)[1]
        if self.liberty == "squares" and is_column and is_a(mark, "POWER") and mark.value == "2":
            return self.squared(part, mark)
        if isinstance(mark, Tree):  # .dot(y)
            dot, arguments = rule_of(mark)[1]
            right = [self(item) for item in arguments.children if isinstance(item, Tree)]
            whole = self.of_two(retyped(dot, "FUNCTION", "dot"), part, *right)
            return spanning(whole, *tokens_in(arguments))
        if mark.type == "INDEX":
            return self.entry(part, mark.value, mark)
        power = int(mark.value[:6]) if mark.type == "POWER" else 1
        if mark.type == "POWER":
            expr, above = self.raised(part, power), number(mark.value.replace("-", "−"))
        elif mark.type == "METHOD":
            raise self.slip(f"Put brackets around all up to “{mark}”.", mark)
        elif not part.expr.is_Matrix and (mark.type != "TRANSPOSE" or part.expr.is_Number):
            remedy = "For a column of 1s, write ones."
            raise self.slip(f"{text(part)} is a number, with no rows. {remedy}", part)
        elif mark.type == "INVERSE_T":
            expr, above = Transpose(self.raised(part, -1)), number("−⊤")
        else:
            expr, above = self.transposed(part).expr, word("⊤")
        is_trace = part.kind == "call" and power < 0
        look = node("power", fenced(part) if is_trace else tight(part), above)
        terms, factors = part.terms ** abs(power), part.factors * abs(power)
        return spanning(self.made(expr, look, part, terms=terms, factors=factors), mark)

    def to_the_power(self, part: Node, caret: Token, inside: Parsed) -> Node:
        """As in (2πσ²)^{−m/2}."""
        if part.expr.is_Matrix or (power := self(inside)).expr.is_Matrix:
            raise self.slip(ODD_POWER % caret, caret)
        if power.expr.is_number and abs(power.expr) > 1:
            raise self.slip(TOO_LONG, part, power)
        return self.made(part.expr**power.expr, node("power", tight(part), power), part, power)

    def norm(self, opening: Token, _inside: Parsed, closing: Token) -> Node:
        raise self.slip(ONLY_SQUARED, opening, closing)

    def squared_norm(self, fence: list[Any], mark: Token) -> Node:
        if (power := int(mark.value[:6])) % 2 or not power:
            return self.norm(*fence)
        return self.squared(self.braces(*fence), mark, fence[-1])

    def squared(self, part: Node, mark: Token, closing: str = "") -> Node:
        power, inside = int(mark.value[:6]), part.parts[1] if part.kind == "fence" else part
        v, bars = as_matrix(part.expr), fenced(part if closing else inside, "‖", "‖")
        square = MatMul(self.transposed(replace(part, expr=v)).expr, v)
        if self.shape(v)[1] != 1:  # The squares of all its entries, as the F shows.
            is_other = re.search("[2₂]", closing) or re.match(r"\|(?!\|)|\\[lr]?vert", closing)
            if self.shape(v)[0] != 1 and is_other:
                raise self.slip("The checker knows a matrix's norm only as ||A||_F^2.", part)
            square, bars = Trace(square), node("subscript", bars, word("F"))
        look = node("power", bars, word(mark.value.replace("-", "−")))
        squared = self.made(square, look, part, terms=part.terms**2, factors=2 * part.factors)
        terms, factors = squared.terms ** min(abs(power) // 2, 11), abs(power) * part.factors
        expr = self.raised(squared, power // 2)
        return spanning(self.made(expr, look, part, terms=terms, factors=factors), mark)

    def blocks(self, *items: Any) -> Node:
        rows = [self(item) for item in items if isinstance(item, Tree)]
        inside = rows[0]
        if len(rows) > 1:
            flipped = [replace(row, expr=Transpose(as_matrix(row.expr))) for row in rows]
            expr = Transpose(self.beside(flipped, "columns"))
            inside = Node("rows", listed(rows, ";"), expr=expr)
        whole = self.made(inside.expr, fenced(inside, "[", "]"), *rows)
        return spanning(whole, items[0], items[-1])

    def row(self, *items: Parsed) -> Node:
        if len(parts := list(map(self, items))) == 1:
            return parts[0]
        return self.made(self.beside(parts, "rows"), node("cells", *listed(parts, ",")), *parts)

    def beside(self, parts: list[Node], shared: str) -> Expr:
        blocks = [as_matrix(part.expr) for part in parts]
        for part, block in zip(parts, blocks, strict=True):
            if not self.fit(blocks[0].rows, block.rows):
                counts = [plain(self.settled(b.rows)) for b in (blocks[0], block)]
                problem = f"These blocks have {' and '.join(counts)} {shared}, and need the same."
                raise self.misfit(f"{problem} For a column of 1s, write ones.", parts[0], part)
        return Beside(*blocks)


def norm_of(parsed: Parsed) -> list[Any]:
    """The opening, the inside and the closing of ‖v‖ or norm(v), or else nothing."""
    rule, children = rule_of(parsed)
    if rule == "braces" and rule_of(alone(parsed))[0] == "norm":
        return norm_of(alone(parsed))
    if rule == "call" and children[0].value == "norm":
        return children[1].children * (len(children[1].children) == 3)
    return children if rule == "norm" else []


def is_open_derivative(product: Parsed) -> bool:
    """∇θᵀθ is open, and ∇(θᵀθ) and ∇J are closed."""
    items = rule_of(product)[1]
    return any(is_a(item, "DERIVATIVE") for item in items[:-2])


def is_entry_of_inverse(marks: Sequence[Any]) -> bool:
    """A^{-1}_{ij} and A_{ij}^{-1} are printed alike."""
    is_entry = any(is_a(mark, "INDEX") and len(mark.value) == 2 for mark in marks[:2])
    return is_entry and any(is_a(mark, "POWER") and mark.value[0] == "-" for mark in marks[:2])
