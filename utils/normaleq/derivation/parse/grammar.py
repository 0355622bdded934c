"""The grammar of a typed line. `meaning` has a method for each of its rules."""

from functools import cache

from lark import Lark, Token, Tree, UnexpectedToken

from ..errors import SlipError
from .lexer import slip

# A product is kept flat, because how far "/", Σ, ∇ and a PREFIX such as the tr of tr AB reach
# depends on the shapes of its factors.
GRAMMAR = """
    ?start: total
    total: SIGN* product (SIGN+ product)*
    product: _factor ((TIMES | SLASH)? _factor)*
    _factor: (SIGMA | PREFIX | DERIVATIVE)* power
    ?power: atom | atom _mark+ -> marked
    ?atom: NAME | NUMBER | HALF | ONES | IDENTITY | fence
        | FUNCTION arguments -> call | CALLEE arguments -> application
        | QUOTIENT LB total RB -> quotient | fraction
    ?argument: NAME | NUMBER | LB total RB -> braces
    ?fence: LP total RP -> brackets | LB total RB -> braces | OPEN total CLOSE -> norm
        | LS row (SEMICOLON row)* RS -> blocks | LANGLE total _COMMA total RANGLE -> inner
    arguments: LP _several RP | LS _several RS | LB _several RB
    _several: total ((_COMMA | SEMICOLON | GIVEN) total)*
    row: total (_COMMA total)*
    _mark: TRANSPOSE | POWER | INVERSE_T | INDEX | METHOD | dot | exponent
    exponent: RAISED (NAME | fence | fraction)
    fraction: FRAC argument argument
    dot: DOT arguments
    %declare SIGN TIMES SLASH SIGMA PREFIX DERIVATIVE QUOTIENT FUNCTION CALLEE NAME NUMBER HALF ONES
    %declare IDENTITY FRAC TRANSPOSE POWER INVERSE_T INDEX METHOD DOT GIVEN SEMICOLON _COMMA
    %declare RAISED LP RP LB RB LS RS OPEN CLOSE LANGLE RANGLE
"""
REMEDIES = {
    "_COMMA": "Columns side by side go in square brackets, as in [X, Z]. A decimal has a point.",
    "SIGN": "Put a negative factor in brackets.",
}


@cache
def parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic")


def parse(tokens: list[Token], line: str, end: int) -> Tree[Token]:
    if not tokens:
        raise SlipError("An expression is missing here. Type one.", line, end, end)
    try:
        parsing = parser().parse_interactive("")  # The tokens are already cut.
        for token in tokens:
            parsing.feed_token(token)
        return parsing.feed_eof()
    except UnexpectedToken as error:
        if error.token.type == "$END":
            problem = f"Something should follow “{tokens[-1]}”. Finish the line."
            raise slip(problem, line, tokens[-1]) from None
        remedy = REMEDIES.get(error.token.type, "Something is missing before it, or it is a slip.")
        raise slip(f"“{error.token}” is out of place. {remedy}", line, error.token) from None
