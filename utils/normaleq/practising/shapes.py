"""The shape of an expression, or why it has none."""

import re
from functools import partial
from itertools import pairwise
from typing import Any

from ..english import listing
from ..exercises.feedback import Feedback, correct, not_quite
from .problem import Dice, Form, Mistakes, Posed, not_yet
from .reading import in_plain_signs, numbers_in

Shape = tuple[float, ...]

# Spaces part the factors.
PRODUCTS = ["Xᵀ X", "X Xᵀ", "Xᵀ y", "X θ", "θᵀ Xᵀ", "yᵀ X", "θ θᵀ", "y θᵀ", "Xᵀ X θ", "yᵀ X θ"]
PRODUCTS += ["Xᵀ (Xθ−y)", "(Xθ−y)ᵀ X", "(XᵀX)⁻¹ Xᵀ", "X (XᵀX)⁻¹ Xᵀ", "(XᵀX)⁻¹ Xᵀ y", "θᵀ Xᵀ X θ"]
DOUBTFUL = ["θ X", "Xᵀ θ", "X y", "θᵀ X", "Xᵀ θᵀ", "X (Xθ−y)", "Xᵀ y (XᵀX)⁻¹", "(XᵀX)⁻¹ y"]
DOUBTFUL += ["X⁻¹ y", "X Xᵀ θ", "X Xᵀ y", "yᵀ X (XᵀX)⁻¹", "θ yᵀ X"]
NONE = re.compile(
    r"(?i)\b(no|none|not)\b|n['’o]?t\b|undef|imposs|invalid|mismatch|clash|differ|≠|!="
)
SIZES = "Give rows × columns, as in 30x20."
HOW = f"{SIZES} If it has no shape, give the two sizes that clash, as in: none, 20 and 30."
NO_ONES = "X has a ones column as well as the features, and θ has a bias to go with it."
AGAIN = "Write each factor's shape under it, and look again."


def by(shape: Shape) -> str:
    return " × ".join(map(str, shape))


def factors(m: int, p: int) -> dict[str, Shape]:
    known = {"X": (m, p), "y": (m, 1), "θ": (p, 1), "(Xθ−y)": (m, 1), "(XᵀX)⁻¹": (p, p)}
    return {**known, **{f"{name}ᵀ": shape[::-1] for name, shape in known.items()}}


def sizes_in(answer: Any, m: int, n: int) -> Shape | None:
    text = in_plain_signs(str(answer).lower())
    if re.fullmatch(r"(it = )?(an? )?(single )?(scalar|number)", text):
        return (1, 1)
    bare = re.sub(r"\b(an?|matrix|vector|rows?|col(umn)?s?)\b|=", "", text)
    sizes = numbers_in(re.sub(r"\s*([x*]|by|times)\s*", ",", bare), 2, {"m": m, "n": n})
    if sizes is None or (sizes.size == 1 and re.search("row|columns", text)):
        return None
    return tuple(sizes.tolist()[:: -1 if re.search("col.*row", text) else 1])


def with_a_shape(
    question: str, how: str, m: int, n: int, right: Shape, slips: Mistakes, working: list[str]
) -> Posed:
    is_on_paper = how.startswith(SIZES)  # where one size makes a column
    flipped = (right[::-1], "The other way round: the rows come first, and then the columns.")
    words = {wrong: why for wrong, why in [flipped, *slips[::-1]] if wrong != right}

    def judge(answer: Any) -> Feedback:
        if NONE.search(str(answer)):
            return not_quite(f"It does have a shape. {AGAIN}")
        if not (given := sizes_in(answer, m, n)):
            return not_yet(f"That could not be read. {how}")
        given += (1,) * (is_on_paper and len(given) == 1)
        return correct(working[-1]) if given == right else not_quite(words.get(given, AGAIN))

    typed = by if is_on_paper else str
    return Posed(question, how, typed(right), working, judge, [(typed(k), words[k]) for k in words])


def with_no_shape(question: str, m: int, n: int, why: str, working: list[str]) -> Posed:
    def judge(answer: Any) -> Feedback:
        if not NONE.search(text := str(answer)) and sizes_in(answer, m, n):
            return not_quite("Before you give a shape, check that each step exists.")
        if not NONE.search(text):
            return not_yet(f"That could not be read. {HOW}")
        text = re.sub(r"\bm\b", str(m), re.sub(r"\bn ?\+ ?1", str(n + 1), text))
        named = set(map(int, re.findall(r"(?<![\d^-])[0-9]+", text)))
        if clash <= named <= {1, m, n + 1} or ("square" in text and "square" in why):
            return correct(why)
        if named <= {1}:
            return not_yet("Right, it has none. Now say why: add the two sizes that clash.")
        return not_quite(
            f"It has none, but not for that reason. {NO_ONES if n in named else AGAIN}"
        )

    clash = set(map(int, sizes := re.findall("[0-9]+", why)))
    return Posed(question, HOW, f"none, {listing(sizes)}", [*working, why], judge, [])


def a_table(dice: Dice) -> tuple[int, int, str]:
    m, n = dice.pick([12, 25, 40, 60, 100]), dice.between(2, 8)
    return m, n, f"There are {m} examples and {n} features, and $X$ has its ones column."


def a_product(products: list[str], dice: Dice) -> Posed:
    (m, n, setting), names = a_table(dice), dice.pick(products).split()
    question = f"{setting} What is the shape of ${''.join(names).replace('−', ' − ')}$?"
    if "X⁻¹" in names:
        why = f"$X$ is ${m} × {n + 1}$, and only a square matrix can have an inverse."
        return with_no_shape(question, m, n, why, [])

    def shape(m: int, p: int) -> Shape:
        return factors(m, p)[names[0]][0], factors(m, p)[names[-1]][1]

    known = factors(m, n + 1)
    working = [listing([f"${a}$ is ${by(known[a])}$" for a in dict.fromkeys(names)]) + "."]
    for a, b in pairwise(names):
        if known[a][1] != known[b][0]:
            why = f"In ${a}{b}$ the inner sizes, {known[a][1]} and {known[b][0]}, do not match."
            return with_no_shape(question, m, n, why, working)
    working += [f"The inner sizes match, and the outer ones remain: ${by(shape(m, n + 1))}$."]
    slips = [(shape(m, n), NO_ONES), (shape(n + 1, m), "X has a row for each example.")]
    return with_a_shape(question, HOW, m, n, shape(m, n + 1), slips, working)


def the_missing_matrix(dice: Dice) -> Posed:
    m, n, setting = a_table(dice)
    a, b = dice.pick(["Xᵀ", "X", "θᵀ", "yᵀ"]), dice.pick(["X", "Xᵀ", "θ", "y"])
    (left, right), short = map(factors(m, n + 1).__getitem__, (a, b)), factors(m, n)
    working = [f"${a}$ is ${by(left)}$ and ${b}$ is ${by(right)}$."]
    working += [f"Both pairs of inner sizes must match, so $W$ is ${by((left[1], right[0]))}$."]
    slips = [((short[a][1], short[b][0]), NO_ONES)]
    slips += [((left[0], right[1]), "That is the whole product's shape. W fills the middle.")]
    question = f"{setting} What shape must $W$ have, if ${a}W{b}$ is to exist?"
    return with_a_shape(question, SIZES, m, n, (left[1], right[0]), slips, working)


def in_numpy(dice: Dice) -> Posed:
    m, p = dice.between(6, 12), dice.between(2, 5)
    flat = "A flat vector is neither row nor column, and `@` leaves it flat."
    spread = "`X @ theta` is flat and `y` is a column, so NumPy pairs each entry with each."
    cases = [  # the shape of y, the code, its shape, the one that people expect, and why not
        ((m, 1), "y - X @ theta", (m, m), (m, 1), spread),
        ((m, 1), "X.T @ (X @ theta - y)", (p, m), (p,), spread),
        ((m,), "y - X @ theta", (m,), (m, 1), flat),
        ((m,), "y @ X", (p,), (1, p), flat),
        ((m, 1), "X.T @ y", (p, 1), (p,), "A true column is a matrix, and `@` keeps it one."),
        ((m,), "X * theta", (m, p), (m,), "`*` multiplies entry by entry, and adds nothing up."),
        ((m,), "theta.T", (p,), (1, p), "A flat vector has one axis, so `.T` changes nothing."),
    ]
    y, code, shape, wrong, why = dice.pick(cases)
    question = f"In NumPy, `X` has shape `{(m, p)}`, `theta` has `{(p,)}` and `y` has `{y}`. "
    question += f"What is the shape of `{code}`?"
    how, working = "Give it as NumPy would: (30, 20) or (30,).", [f"{why} The shape is `{shape}`."]
    return with_a_shape(question, how, m, p - 1, shape, [(wrong, why)], working)


FORMS: list[Form] = [the_missing_matrix, partial(a_product, PRODUCTS), in_numpy]
FORMS += [partial(a_product, DOUBTFUL)]
