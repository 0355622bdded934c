"""From a line's parse trees, which need no letters, to the terms that bear on shapes."""

from typing import Any, get_args

from lark import Token

from ..errors import SlipError
from ..parse.builder import Liberty, is_a
from ..parse.declarations import Letters
from ..parse.lexer import Lexer
from ..parse.lines import Reader
from ..spellings import DOTS
from ..terms.names import Name
from .conventions import COEFFICIENTS, FUNCTIONS, among
from .shapes import Term

READER, UNKNOWN = Reader({}, Lexer({})), Term("unknown")
KIND_FOR = {"tr": "trace", "log": "scalar", "E": "mean", "Var": "covariance", "inv": "inverse"}
KIND_FOR |= {"exp": "scalar", "sqrt": "scalar"}
KIND_FOR |= {"diag": "diagonal", "norm": "norm", "transpose": "transpose"}


def lenient_reader(letters: Letters) -> Reader:
    """One that takes every liberty with a line that does not fit as it stands."""
    return Reader(letters, Lexer(letters), liberties=get_args(Liberty)[1:])


def sides_of(line: str) -> list[Term]:
    try:
        return [UNKNOWN if side is None else term(side) for side in READER.syntax(line)]
    except SlipError:
        return []


def term(tree: Any) -> Term:
    if isinstance(tree, Token):
        return leaf(tree)
    first, *rest = children = tree.children
    inner = [child for child in children if not isinstance(child, Token)]
    match tree.data:
        case "product":
            return product(children)
        case "marked" if rest == ["'"] and str(first) in "fg":  # a derivative
            return UNKNOWN
        case "marked":
            return marked(term(first), rest)
        case "fraction":
            return together("product", [term(rest[0]), Term("scalar", (term(rest[1]),))])
        case "quotient":
            return derivative(first, term(inner[0]))
        case "call":
            return applied(first.value, parts(rest[0]))
        case "application":
            return application(first.value, parts(rest[0]))
        case "norm":
            return Term("norm", (term(inner[0]),))
        case "inner":
            return Term("norm", (Term("sum", tuple(parts(tree))),))
        case "total":
            return together("sum", parts(tree))
    return together("unknown", parts(tree))  # brackets, or blocks


def parts(tree: Any) -> list[Term]:
    return [term(child) for child in tree.children if not isinstance(child, Token)]


def together(kind: str, terms: list[Term]) -> Term:
    return terms[0] if len(terms) == 1 else Term(kind, tuple(terms))


def leaf(token: Token) -> Term:
    if token.type == "NAME" and token.value != Name("π") and token.value.base < "\u3000":
        return Term("letter", name=token.value)
    if token.type == "ONES" or token == "0":
        return UNKNOWN
    return Term("identity", limit=token.value) if token.type == "IDENTITY" else Term("number")


def product(items: list[Any]) -> Term:
    factors: list[Term] = []
    for at, item in enumerate(items):
        kind = item.type if isinstance(item, Token) else ""
        if kind in ("SIGMA", "PREFIX", "DERIVATIVE"):
            return together("product", [*factors, operator(item, product(items[at + 1 :]))])
        if kind == "TIMES" and item in DOTS.split() and factors:
            return Term("dot", (together("product", factors), product(items[at + 1 :])))
        if kind not in ("TIMES", "SLASH"):
            factor = term(item)
            is_divisor = at and items[at - 1] in ("/", "÷") and factor.kind != "transpose"
            is_multiple = (
                factor.name.base.islower()
                and any(  # the b of b𝟙
                    is_a(after, "ONES") for after in items[at + 1 : at + 2]
                )
            )
            factors.append(Term("scalar", (factor,)) if is_divisor or is_multiple else factor)
    return together("product", factors)


def operator(sign: Token, operand: Term) -> Term:
    if sign.type == "DERIVATIVE":
        return derivative(sign, operand)
    if sign.type == "PREFIX":
        return applied(sign.value, [operand])
    indices, first, last = sign.value
    is_bare = all(term.kind not in ("entry", "transpose") for term in operand.walk())
    if is_bare and not set(operand.letters()) & set(map(Name, COEFFICIENTS)):  # Σxy is Σxᵢyᵢ.
        operand = by_example(operand)
    for index in indices or ["i"]:
        operand = Term("over", (operand,), Name(index), last + "+1" * bool(last and first == "0"))
    return operand


def by_example(term: Term) -> Term:
    data = (Term("letter", name=Name(letter)) for letter in "xyXY")
    return term.replaced({column: Term("entry", (column,), Name("i")) for column in data})


def derivative(sign: Token, operand: Term) -> Term:
    """Its own shape is left open, since some write a gradient as a row."""
    variables = [
        marked(Term("letter", name=by.name), [Token("INDEX", by[1])] * bool(by[1]))
        for by in sign.value.by[:1]
        if by
    ]
    if operand.kind == "letter" and is_function(operand.name):
        operand = Term("call", name=operand.name)
    return Term("derivative", (operand, *variables))


def marked(base: Term, marks: list[Any]) -> Term:
    for mark in marks:
        if not isinstance(mark, Token) and mark.data == "exponent":
            base = Term("unknown", (base,))
        elif not isinstance(mark, Token):
            base = Term("dot", (base, *parts(mark.children[1])[:1]))
        elif mark.type == "INDEX":
            for index in mark.value:
                base = Term("entry", (base,), Name(index))
        elif mark.type == "POWER":
            base = Term("inverse" if mark.value.startswith("-") else "power", (base,))
        else:
            kind = {"TRANSPOSE": "transpose", "INVERSE_T": "inverse"}.get(mark.type, "norm")
            base = Term(kind, (base,))
    return base


def applied(function: str, arguments: list[Term]) -> Term:
    first, last = arguments[0], arguments[-1]
    is_coefficient = first.kind == "letter" and among(first.name, COEFFICIENTS + "WΘ")
    if function == "E" and is_coefficient and first.name == Name(first.name.base):
        return Term("call", (first,), Name("E"))  # the error, and no expectation
    if function == "mean" and {str(name) for name in first.letters()} <= {*"xyXY"}:
        return Term("over", (by_example(first),), Name("i"))
    if function in KIND_FOR:
        return Term(KIND_FOR[function], (first,))
    if function in ("dot", "solve"):
        return Term("dot", (first if function == "dot" else Term("inverse", (first,)), last))
    if function == "crossprod":
        return Term("product", (Term("transpose", (first,)), last))
    return Term("unknown", tuple(arguments))


def application(name: Name, arguments: list[Term]) -> Term:
    if is_function(name) or len(arguments) > 1 or name.accent == "hat" or name.base in "er":
        return Term("call", tuple(arguments), name)
    return Term("product", (Term("letter", name=name), *arguments))


def is_function(name: Name) -> bool:
    return (len(name.base) > 1 and name.base[0] != "Δ") or among(name, FUNCTIONS)
