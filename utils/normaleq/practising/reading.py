"""Read numbers as people type them: 11/6, 1,83, 1½, θ₁ = 2, (2, 5)/3, [3 3; 3 5], 1 + 2x."""

import ast
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations
from typing import Any

import numpy as np

from ..exercises.matching import as_floats
from ..inputs import Array

SIGNS = str.maketrans("−–—⁄÷×·⋅≈:[{]};\n", "---//***==(()),,", "$")
SPELLINGS = [
    (r"\\[dt]?frac\((.*?)\)\((.*?)\)", r"((\1)/(\2))"),
    (r"(?<=\))\s*(\^?[Tt]\b|'|\.T)|\b(np\.)?array| hat\b|\\|_|[\s.,]+$", ""),
    (r"[\s,]*\b(and|or)\b|,[\s,]*,", ","),
    (r"\bis\b", "="),
    (r"\^", "**"),
    (r"^\((\D+0,\D+1|c, ?J|a, ?b)\) ?=", ""),
]
LABEL = re.compile(r"(?:^|[,\s])\s*([^\W\d][^\s,=]*)\s*=")
LATER = {"b": 1, "m": 2, "slope": 2, "gradient": 2, "j": 2, "cost": 2}  # labels, in an answer
DOUBTS = [  # Each may or may not be meant. How many numbers are wanted settles it.
    (r"(?<=[\d.)])\s+(?=[-+]?[\d.(])", ","),
    (r"(?<=\d),(?=\d)", "."),
    (r"(\d+) +(\d+/\d+)", r"(\1+\2)"),
]
ARITHMETIC: dict[type, np.ufunc] = {ast.Add: np.add, ast.Sub: np.subtract, ast.Pow: np.power}
ARITHMETIC |= {
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}


def in_plain_signs(text: str) -> str:
    text = re.sub(r"(\d*)([¼-¾⅐-⅞])", r"(\1+\2)", text.replace("²", "^2"))
    text = unicodedata.normalize("NFKC", text).strip().translate(SIGNS)
    return reduce(rewritten, SPELLINGS, text)


def rewritten(text: str, rule: tuple[str, str]) -> str:
    return re.sub(*rule, text)


def unlabelled(text: str) -> str:
    """θ1 = 2, θ0 = 1 is (1, 2)."""
    before, *rest = LABEL.split(text)
    labelled = list(zip(rest[::2], rest[1::2], strict=True))
    if len(dict(labelled)) == len(labelled):
        labelled.sort(key=lambda one: (re.findall(r"\d", one[0]), LATER.get(one[0].lower(), 0)))
    values = [before, *(value for _, value in labelled)]
    return ",".join(f"({value.strip()})" for value in values if value.strip())


def value_of(node: ast.AST, letters: Mapping[str, float]) -> Array:
    parts = [value_of(n, letters) for n in ast.iter_child_nodes(node) if isinstance(n, ast.expr)]
    match node:
        case ast.Constant(int() | float() as number):
            return np.array([float(number)])
        case ast.Name(letter) if letter in letters:
            return np.array([float(letters[letter])])
        case ast.BinOp(op=ast.MatMult()):  # side by side: 2(1, 3), or (1, 2)(3, 4)
            return parts[0] * parts[1] if parts[0].size == 1 else np.hstack(parts)
        case ast.BinOp(op=op) | ast.UnaryOp(op=op) if type(op) in ARITHMETIC:
            return np.asarray(ARITHMETIC[type(op)](*parts))
        case ast.Compare(ops=ops) if all(isinstance(op, ast.Eq) for op in ops):  # 11/6 = 1.8
            if all(np.allclose(part, parts[0], atol=0.05) for part in parts):
                return parts[0]
        case ast.Tuple() | ast.Expression():
            return np.hstack(parts)
    raise ValueError


def evaluated(text: str, letters: Mapping[str, float]) -> Array | None:
    code = re.sub(r"(?<=[\d)])\s*(?=\()|(?<=[\d)])\s*(?=[xmn])", "@", text).replace("=", "==")
    unreadable = (SyntaxError, ValueError, OverflowError, RecursionError, MemoryError)
    with suppress(*unreadable), np.errstate(all="ignore"):
        numbers = value_of(ast.parse(code.strip(), mode="eval"), letters)
        return numbers if np.isfinite(numbers).all() else None
    return None


def numbers_in(
    answer: Any, wanted: int, letters: Mapping[str, float] | None = None
) -> Array | None:
    """All the numbers in an answer, in a row."""
    if not isinstance(answer, str):
        if (numbers := as_floats(answer)) is not None:
            return numbers.ravel() if np.isfinite(numbers).all() else None
        answer = str(answer).replace("'", "")  # such as ("1/2", 3)
    text = unlabelled(in_plain_signs(answer))
    ways = (way for k in range(len(DOUBTS) + 1) for way in combinations(DOUBTS[::-1], k))
    readings = (evaluated(reduce(rewritten, way, text), letters or {}) for way in ways)
    found = [numbers for numbers in readings if numbers is not None]
    return next((one for one in found if one.size == wanted), found[0] if found else None)


def coefficients_in(text: str, letters: Sequence[str]) -> Array | None:
    """The constant of a sum such as 1 + 2x, and then each letter's multiple."""
    places = np.vstack([np.eye(len(letters) + 1)[:, 1:], np.arange(len(letters)) + np.pi])
    values = [evaluated(text, dict(zip(letters, place, strict=True))) for place in places]
    if not all(value is not None and value.size == 1 for value in values):
        return None
    constant, *at_one, elsewhere = np.array(values).ravel()
    slopes = np.array(at_one) - constant
    is_linear = np.isclose(elsewhere, constant + slopes @ places[-1])
    return np.append(constant, slopes) if is_linear else None


def stands_for(given: Array, exact: Array) -> bool:
    """Whether each number is exact, or is rounded or cut off at two decimal places or more."""
    if given.shape != exact.shape:
        return False
    scales = 10.0 ** np.arange(2, 10)[:, None]
    short = [np.trunc(exact * scales + half * np.sign(exact)) / scales for half in (0, 0.500001)]
    is_short = np.isclose(given, np.vstack(short), 1e-12, 0).any(axis=0)
    is_exact = np.isclose(given, exact, 1e-9, 1e-12 * abs(exact).max())
    return bool((is_exact | is_short & np.isclose(given, exact, 0.15, 0)).all())
