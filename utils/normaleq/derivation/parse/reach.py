"""How far "/", Σ, ∇, tr, log and E reach without brackets. Where paper leaves it open, ask."""

from collections.abc import Callable

import sympy
from lark import Token

from ..errors import SlipError
from ..spellings import DOTS
from ..terms.printer import text
from ..terms.tree import Node, bracketed, fenced
from .builder import Parsed, indices_of, is_a, rule_of, tokens_in
from .derivatives import Derivatives, derivative_tree
from .lexer import span
from .typography import BLANK, undressed

OPERATORS = ("SIGMA", "PREFIX", "DERIVATIVE")


class Reach(Derivatives):
    """Each method takes what it reads off the front of `items`."""

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)  # type: ignore[arg-type]
        self.seen: dict[int, tuple[Parsed, Node]] = {}

    def factor(self, item: Parsed) -> Node:
        """An item may be looked at before it is taken, and is read only once."""
        if id(item) not in self.seen:
            self.seen[id(item)] = item, self(item)
        return self.seen[id(item)][1]

    def product(self, *items: Parsed) -> Node:
        return self.multiplied(self.factors(list(items)))

    def factors(self, items: list[Parsed]) -> list[Node]:
        factors: list[Node] = []
        while items:
            if is_a(items[0], "TIMES"):
                is_dot = items.pop(0) in DOTS.split()
                factors = self.with_next(factors, self.next_factor(items), is_dot)
            elif is_a(items[0], "SLASH"):
                items.pop(0)
                top = self.multiplied(factors)
                factors = [self.divided(top, self.denominator(top, items))]
            else:
                factors.append(self.next_factor(items))
        return factors

    def next_factor(self, items: list[Parsed]) -> Node:
        first = items.pop(0)
        if not isinstance(first, Token) or first.type not in OPERATORS:
            return self.factor(first)
        if first.type == "SIGMA":
            return self.under_sigma(first, items)
        return (self.under_nabla if first.type == "DERIVATIVE" else self.under_function)(
            first, items
        )

    def under_sigma(self, sigma: Token, items: list[Parsed]) -> Node:
        """All that follows, up to a "/" after which its index is gone."""

        def is_end(k: int) -> bool:
            later = taken(items[k + 1 :], lambda item: is_a(item, "SIGMA"), first=0)
            is_indexed = any(self.changes(item, sigma) for item in later)
            return is_a(items[k], "SLASH") and not is_indexed

        reach = next((k for k in range(len(items)) if is_a(items[k], "SLASH") and is_end(k)), None)
        under, items[:reach] = items[:reach], []
        has_index = any(is_a(piece, "INDEX") for item in under for piece in tokens_in(item))
        if not (has_index or any(sigma.value) or self.liberty == "summed"):
            return self.entries_added(under, sigma)
        return self.summed(sigma, self.factors(under))

    def changes(self, item: Parsed, sigma: Token) -> bool:
        loose = set() if is_operator(item) else indices_of(self.factor(item).expr)
        return bool(loose & set(sigma.value.indices or loose))

    def under_function(self, function: Token, items: list[Parsed]) -> Node:
        """The factors side by side, up to the next function: tr AB, log 2πσ² and E εεᵀ."""
        if is_operator(items[0]):
            return self.applied(function, self.next_factor(items))
        if function.value in ("diag", "inv", "exp", "sqrt"):
            return self.applied(function, self.factor(items.pop(0)))
        under = taken(items[:], lambda item: is_operator(item) and item not in ("@", "%*%"))
        under = taken(under, is_new_function)
        under = under[:-1] if is_operator(under[-1]) else under
        first = self.factor(under[0])
        try:
            whole = self.product(*under)
            found = self.applied(function, whole)
        except SlipError:  # In tr A θ, only A is square.
            if len(under) == 1 or (function.value == "log" and not self.is_number(first)):
                raise
            if function.value == "tr" and len(set(self.shape(first.expr))) > 1:
                raise
            return self.applied(function, self.factor(items.pop(0)))
        del items[: len(under)]
        self.check_end(
            function, [self.factor(i) for i in under if not is_operator(i)], whole, items
        )
        return found

    def check_end(
        self, function: Token, parts: list[Node], whole: Node, rest: list[Parsed]
    ) -> None:
        """log 2π is plain, but log σ yᵀy, log a/b and tr A · B are not."""
        name, first = function.value, parts[0]
        is_mixed = any(part.expr.is_Matrix or part.kind == "fence" for part in parts[1:])
        if name == "log" and is_mixed and not first.expr.is_Matrix:
            others = "".join(map(text, parts[1:]))
            raise self.ask(f"log({text(whole)})", f"log({text(first)}){others}", function, whole)
        if rest[1:] and is_a(rest[0], "TIMES", "SLASH") and not is_operator(rest[1]):
            after = self.factor(rest[1])
            is_constant = name == "tr" and self.is_number(after)  # Then both readings agree.
            is_constant |= name == "E" and not after.expr.has(sympy.MatrixExpr)
            is_function = after.kind == "call" and text(after).startswith(name)
            if not (is_constant or is_function or (name == "log" and not self.is_number(after))):
                tail = f"{rest[0]} {text(after)}"
                one, other = f"{name}({text(whole)} {tail})", f"{name}({text(whole)}) {tail}"
                raise self.ask(one, other, function, after)

    def under_nabla(self, operator: Token, items: list[Parsed]) -> Node:
        """A function's name alone, as in ∇J(θ)ᵀd, or else all up to the next derivative."""
        if is_operator(items[0]):
            return self.differentiated(operator, self.multiplied(self.factors(taken(items))))
        rule, children = rule_of(items[0])
        base, *marks = children if rule == "marked" else items[:1]
        is_closed = rule_of(base)[0] in ("brackets", "blocks", "braces", "application")
        is_named = is_a(base, "NAME", "CALLEE") and base.value in self.lexer.named
        is_named |= rule_of(base)[0] == "application"
        is_turned = all(is_a(mark, "TRANSPOSE") for mark in marks)
        if (is_named or (is_closed and marks)) and is_turned and self.is_number(self.factor(base)):
            found = self.differentiated(
                operator, self.factor(items.pop(0) if not marks else base), base
            )
            del items[: bool(marks)]
            return self.transposed(found) if len(marks) % 2 else found
        under = taken(
            items, lambda item: is_a(item, "DERIVATIVE") or rule_of(item)[0] == "quotient"
        )
        if is_operator(under[-1]):
            items.insert(0, under.pop())
        dot = next((k for k, item in enumerate(under) if item in ("·", "⋅", r"\cdot")), 0)
        cut = dot or int(is_closed and not (marks and is_turned) and len(under) > 1)
        if (
            cut
            and not is_a(under[cut], "SLASH")
            and self.stops_at(operator, under[:cut], under[cut:])
        ):
            under, items[:0] = under[:cut], under[cut:]
        return self.differentiated(
            operator, self.product(*under), under[0] if len(under) == 1 else None
        )

    def stops_at(self, operator: Token, front: list[Parsed], back: list[Parsed]) -> bool:
        """∇(f) g is (∇f)g if g is constant, and ∇(fg) if f is."""
        first = self.product(*front)
        if not self.is_number(first) or self.is_constant(operator, first):
            return False
        rest = self.product(*back[is_a(back[0], "TIMES") :])
        if self.is_constant(operator, rest):
            return True
        whole = derivative_tree(operator.value, self.product(*front, *back))
        part = fenced(derivative_tree(operator.value, first))
        raise self.ask(text(whole), text(part) + text(bracketed(rest)), operator, rest)

    def is_constant(self, operator: Token, part: Node) -> bool:
        if variable := self.variable(operator.value.by[0], operator):
            letters = {symbol for symbol in variable.free_symbols if not symbol.is_integer}
            if part.expr.has(*letters):
                return False
        once = Token(operator.type, operator, *span(operator)[:1], end_pos=operator.end_pos)
        once.value = operator.value._replace(by=operator.value.by[:1])
        if not part.expr.free_symbols:
            return True
        slope = self.slope(once, part.expr if self.is_number(part) else squared(part))
        return slope is not None and bool(slope.is_ZeroMatrix or slope == 0)

    def touches(self, before: Node, after: Node) -> bool:
        return not undressed(self.line)[before.end : after.start].strip(BLANK + "{}")

    def denominator(self, top: Node, items: list[Parsed]) -> Node:
        """As on paper, /2m is /(2m) and 1/2 λ is half of λ. A space alone never decides."""
        parts = [self.next_factor(items)]
        # A row and what follows it, up to a column, are one number: x'y / x'x.
        if not self.is_number(parts[0]):
            parts += self.up_to_number(parts, items)
            del items[: len(parts) - 1]
        is_coefficient = not top.expr.has(sympy.MatrixExpr)
        while items and not is_operator(items[0]):
            after = self.factor(items[0])
            if after.kind in ("call", "fraction"):
                break
            more = [after] if self.is_number(after) else self.up_to_number([], items)
            is_plain = not after.expr.has(sympy.MatrixExpr)
            was_plain = not any(part.expr.has(sympy.MatrixExpr) for part in parts)
            if not more or (is_coefficient and was_plain and not is_plain):
                break
            touches = self.touches(parts[-1], after)
            is_size = is_plain and {s.is_integer for s in after.expr.free_symbols} == {True}
            if is_size and was_plain:
                is_taken, is_open = True, is_coefficient and not touches
            elif is_coefficient or not was_plain:
                is_taken, is_open = False, touches or not (is_plain or is_coefficient)
            else:
                is_apart = self.line[parts[0].start - 1].isspace()  # y'y / 2 σ², but not y'y/2 σ²
                is_taken, is_open = True, not (touches or (is_apart and is_plain))
            if is_open:
                below, extra = "".join(map(text, parts)), "".join(map(text, more))
                above = text(fenced(top) if top.kind == "sum" else top)
                one, other = f"{above}/({below}{extra})", f"({above}/{below}){extra}"
                raise self.ask(one, other, top, *more)
            if not is_taken:
                break
            parts += more
            del items[: len(more)]
        return self.multiplied(parts)

    def up_to_number(self, begun: list[Node], items: list[Parsed]) -> list[Node]:
        """The fewest factors that make a row into a number, if any do."""
        more: list[Node] = []
        for item in taken(items[:], is_operator, first=0):
            more.append(self.factor(item))
            if self.shape((begun or more)[0].expr)[0] != 1:
                break
            if more[-1].expr.is_Matrix and self.shape(more[-1].expr)[1] == 1:
                return more
        return []


def squared(part: Node) -> sympy.Expr:
    return sympy.Trace(sympy.MatMul(sympy.Transpose(part.expr), part.expr))


def is_new_function(item: Parsed) -> bool:
    """log c exp(z) is the log of it all."""
    rule, children = rule_of(item)
    return rule == "quotient" or (rule == "call" and children[0].value not in ("exp", "sqrt"))


def is_operator(item: Parsed) -> bool:
    return is_a(item, *OPERATORS, "TIMES", "SLASH")


def taken(
    items: list[Parsed], is_end: Callable[[Parsed], bool] = lambda _: False, first: int = 1
) -> list[Parsed]:
    """Take items off the front, up to one that ends them. The `first` so many never do."""
    end = next((k for k in range(first, len(items)) if is_end(items[k])), len(items))
    front, items[:end] = items[:end], []
    return front
