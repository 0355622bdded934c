"""From the tree of a typed line to what it means, in SymPy, and how it looks."""

from dataclasses import replace
from functools import reduce

import sympy
from lark import Token, Tree
from sympy import DiagMatrix, Expr, Identity, MatAdd, MatMul, MatPow, Trace, Transpose

from .errors import SlipError
from .looks import Look, fenced, in_a_row, named, sign, word
from .parts import Beside, OfExample
from .products import Products
from .reading import as_matrix, as_scalar
from .stretches import MOST_DIGITS, MOST_FACTORS, MOST_TERMS, TOO_LONG, Part, enclosed, span, times
from .tokens import slip
from .writing import plain


class Meaning(Products):
    """Reads the expressions of one line. Each rule of the grammar has a method of its name."""

    def __call__(self, node: Tree[Token] | Token) -> Part:
        if isinstance(node, Token):
            return self.letter(node)
        return getattr(self, node.data)(*node.children)

    def letter(self, token: Token) -> Part:
        if token.type == "NAME":
            expr, look = self.symbols[token.value], named(token.value)
        elif token.type == "HALF":
            expr, look = sympy.S.Half, Look("mfrac", (word("1"), word("2")))
        elif token.type == "NUMBER":
            digits, _, power = token.value.partition("e")
            if len(digits) > MOST_DIGITS or abs(int(power or 0)) > MOST_DIGITS:
                raise slip(f"A number may have {MOST_DIGITS} digits.", self.line, token)
            expr, look = sympy.Rational(token.value), Look("mn", content=token.value)
        else:
            size, look = self.size_in(token), word("I" if token.type == "IDENTITY" else "𝟙")
            expr = Identity(size) if token.type == "IDENTITY" else sympy.OneMatrix(size, 1)
            look = Look("msub", (look, word(plain(size)))) if token.value else look
        return Part(expr, look, *span(token))

    def brackets(self, opening: Token, node: Tree[Token], closing: Token) -> Part:
        part = self.braces(opening, node, closing)
        return replace(part, look=fenced("(", part.look, ")"))

    def braces(self, opening: Token, node: Tree[Token], closing: Token) -> Part:
        return replace(self(node), start=span(opening)[0], end=span(closing)[1])

    def total(self, *nodes: Tree[Token] | Token) -> Part:
        terms: list[Part] = []
        looks: list[Look] = []
        is_negative = False
        for node in nodes:
            if isinstance(node, Token):
                is_negative ^= node != "+"
                looks.append(sign("+" if node == "+" else "−"))
                continue
            part = self(node)
            looks.append(enclosed(part.look))
            terms.append(replace(part, expr=times(-1, part.expr)) if is_negative else part)
            is_negative = False
        if len(nodes) == 1:
            return part
        return self.made(self.added(terms), Look("sum", tuple(looks)), *terms)

    def added(self, terms: list[Part]) -> Expr:
        if not any(term.expr.is_Matrix for term in terms):
            return sympy.Add(*(term.expr for term in terms))
        first, *others = [term for term in terms if term.expr != 0]
        for other in others:
            if not self.sizes.fit_shapes(first.expr, other.expr):
                remedy = "The terms of a sum must have the same shape."
                if not (first.expr.is_Matrix and other.expr.is_Matrix):
                    is_square = any(t.expr.is_Matrix and t.expr.cols != 1 for t in (first, other))
                    remedy = f"To add a number, multiply it by {'I' if is_square else 'ones'}."
                elif self.sizes.shape(first.expr) == self.sizes.shape(other.expr)[::-1]:
                    remedy = "Is a transpose missing?"
                both = f"{self.described(first)}, to {self.described(other)}"
                raise self.slip(f"Cannot add {both}. {remedy}", first, other)
        matrices = [as_matrix(term.expr, term.expr) for term in (first, *others)]
        return MatAdd(*matrices) if others else matrices[0]

    def product(self, *nodes: Tree[Token] | Token) -> Part:
        operators = ("TIMES", "SLASH", "SIGMA")
        return self.run_of(
            [n if isinstance(n, Token) and n.type in operators else self(n) for n in nodes]
        )

    def fraction(self, command: Token, top: Tree[Token], bottom: Tree[Token]) -> Part:
        return replace(self.divided(self(top), self(bottom)), start=span(command)[0])

    def marked(self, node: Tree[Token] | Token, *marks: Token) -> Part:
        if isinstance(node, Tree) and is_norm(node) and marks[0].type == "POWER":
            return reduce(self.mark, marks[1:], self.squared_norm(node, marks[0]))
        if isinstance(node, Token) and node.type == "NAME" and node.value not in self.symbols:
            row_of = self.symbols[node.value._replace(base=node.value.base.upper())]
            return reduce(self.mark, marks, Part(row_of, named(node.value), *span(node)))
        return reduce(self.mark, marks, self(node))

    def mark(self, part: Part, mark: Token) -> Part:
        power = int(mark.value[:6]) if mark.type == "POWER" else 1
        if mark.type == "POWER":
            expr, text = self.raised(part, power), mark.value.replace("-", "−")
        elif not part.expr.is_Matrix and (mark.type != "TRANSPOSE" or part.expr.is_Number):
            remedy = "For a column of 1s, write ones."
            raise self.slip(f"{part.look.text()} is a number, with no rows. {remedy}", part)
        elif mark.type == "EXAMPLE":
            self.refuse_examples(part, "take a row of")
            expr, text = OfExample(part.expr), "(i)"
        else:
            expr = self.raised(part, -1) if mark.type == "INVERSE_T" else part.expr
            expr, text = Transpose(expr) if expr.is_Matrix else expr, "⊤"
            text = "−⊤" if mark.type == "INVERSE_T" else text
        base = part.look
        is_raised = base.tag == "msup" and base.parts[1].content[-1].isdigit()
        if is_raised or base.tag in ("sum", "product", "mfrac"):  # or ² and ² would read as ²²
            base = fenced("(", base, ")")
        look, count = (
            Look("msup", (base, Look("mi" if text == "⊤" else "mn", content=text))),
            abs(power),
        )
        terms, factors = part.terms**count, part.factors * count
        return replace(self.made(expr, look, part, terms=terms, factors=factors), end=span(mark)[1])

    def raised(self, part: Part, power: int) -> Expr:
        count = abs(power)
        if count * part.factors > MOST_FACTORS or part.terms**count > MOST_TERMS:
            raise self.slip(TOO_LONG, part)
        if not self.sizes.fit(*self.sizes.shape(part.expr)):
            what = "an inverse" if power < 0 else "powers"
            remedy = " For a sum of squares, write v'v or ||v||^2." * (part.expr.cols == 1 < power)
            problem = f"Only a square matrix has {what}, and {self.described(part)}, is not square."
            raise self.slip(problem + remedy, part)
        base = self.inverse(part) if power < 0 else self.sizes.settled(part.expr)
        return base if count == 1 else MatPow(base, count) if base.is_Matrix else base**count

    def norm(self, opening: Token, _node: Tree[Token], closing: Token) -> Part:
        problem = "The checker knows a norm only when it is squared. Write ||v||^2."
        raise SlipError(problem, self.line, span(opening)[0], span(closing)[1])

    def squared_norm(self, node: Tree[Token], mark: Token) -> Part:
        fence = node.children[1] if node.data == "call" else node
        opening, inside, closing = fence.children  # type: ignore[union-attr]
        power = int(mark.value[:6])
        if power % 2 or not power:
            return self.norm(opening, inside, closing)  # type: ignore[arg-type]
        part = self.braces(opening, inside, closing)  # type: ignore[arg-type]
        v, bars = as_matrix(part.expr, sympy.S.One), fenced("‖", part.look, "‖")
        square = MatMul(Transpose(v), v)
        if self.sizes.shape(v)[1] != 1:  # The squares of all its entries, as the F shows.
            if self.sizes.shape(v)[0] != 1 and "2" in str(closing).replace("₂", "2"):
                raise self.slip("The checker knows a matrix's norm only as ||A||_F^2.", part)
            square, bars = Trace(square), Look("msub", (bars, word("F")))
        look = Look("msup", (bars, word(mark.value.replace("-", "−"))))
        squared = self.made(square, look, part, terms=part.terms**2, factors=2 * part.factors)
        terms, factors = squared.terms ** min(abs(power) // 2, 11), abs(power) * part.factors
        expr = self.raised(squared, power // 2)
        return replace(self.made(expr, look, part, terms=terms, factors=factors), end=span(mark)[1])

    def call(self, function: Token, node: Tree[Token] | Token) -> Part:
        if function.value == "norm":
            return self.norm(function, node, function)  # type: ignore[arg-type]
        part, name = self(node), function.value
        matrix, (rows, cols) = as_matrix(part.expr, sympy.S.One), self.sizes.shape(part.expr)
        look = Look("call", (word(name), part.look))
        if name == "inv":
            base = part.look if part.look.tag == "fence" else fenced("(", part.look, ")")
            expr, look = self.raised(part, -1), Look("msup", (base, Look("mn", content="−1")))
        elif name == "∇":
            self.refuse_examples(part, "take the gradient of")
            if (expr := self.gradient and self.gradient(self.sizes.settled(matrix))) is None:
                problem = "The checker cannot work out this gradient. Write its value instead."
                raise self.slip(problem, part)
            look = Look("product", (sign("∇"), enclosed(part.look)))
        elif name == "tr" and self.sizes.fit(rows, cols):
            expr = Trace(self.sizes.settled(matrix))
        elif name == "diag" and cols == 1:
            self.refuse_examples(part, "take diag of")
            expr = DiagMatrix(matrix)
        elif name == "log" and rows == cols == 1 and not as_scalar(part.expr).is_nonpositive:
            self.refuse_examples(part, "take the log of")
            expr = sympy.log(as_scalar(part.expr))
        else:
            needs = {"tr": "a square matrix", "diag": "a column", "log": "a positive number"}[name]
            raise self.slip(f"{name} takes {needs}, and not {self.described(part)}.", part)
        return replace(self.made(expr, look, part), start=span(function)[0])

    def blocks(self, opening: Token, *nodes: Tree[Token] | Token) -> Part:
        rows = [self(node) for node in nodes if isinstance(node, Tree)]
        flipped = [replace(row, expr=Transpose(as_matrix(row.expr, sympy.S.One))) for row in rows]
        expr = rows[0].expr if len(rows) == 1 else Transpose(self.beside(flipped, "columns"))
        look = fenced("[", listed(rows, ";"), "]")
        return replace(self.made(expr, look, *rows), start=span(opening)[0], end=span(nodes[-1])[1])

    def row(self, *nodes: Tree[Token]) -> Part:
        parts = [self(node) for node in nodes]
        if len(parts) == 1:
            return parts[0]
        return self.made(self.beside(parts, "rows"), listed(parts, ","), *parts)

    def beside(self, parts: list[Part], shared: str) -> Expr:
        blocks = [as_matrix(part.expr, sympy.S.One) for part in parts]
        for part, block in zip(parts, blocks, strict=True):
            if not self.sizes.fit(blocks[0].rows, block.rows):
                counts = [plain(self.sizes.settled(b.rows)) for b in (blocks[0], block)]
                problem = f"These blocks have {' and '.join(counts)} {shared}, and need the same."
                raise self.slip(f"{problem} For a column of 1s, write ones.", parts[0], part)
        return Beside(*blocks)


def is_norm(node: Tree[Token]) -> bool:
    if node.data == "call" and getattr(node.children[0], "value", "") == "norm":
        return getattr(node.children[1], "data", "") == "brackets"
    return node.data == "norm"


def listed(parts: list[Part], separator: str) -> Look:
    looks = [look for part in parts for look in (sign(separator), part.look)]
    return in_a_row("sum", looks[1:])
