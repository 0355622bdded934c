"""Places at which a reader might be stuck, written without any help from the tutor's rules."""

import random
from typing import NamedTuple

from normaleq.derivation import Notation

LETTERS = "X: m x p; y, w: m; θ, g: p; W: m x m; D: p x p; λ: positive"
# A part of a cost: its spellings, those of half its gradient, and its share of Aθ = b.
FITS = [
    (
        ["‖Xθ - y‖²", "(y - Xθ)'(y - Xθ)", "Σ(θ'x_i - y_i)²", "Σ(y_i - x_i'θ)²",
         "(θ'X' - y')(Xθ - y)", "θ'X'Xθ - 2θ'X'y + y'y", "‖Xθ‖² - 2y'Xθ + ‖y‖²",
         "y'y - y'Xθ - (Xθ)'y + (Xθ)'(Xθ)", "tr((Xθ - y)(Xθ - y)')"],
        ["X'(Xθ - y)", "-X'(y - Xθ)", "X'Xθ - X'y", "Σ(θ'x_i - y_i)x_i", "((Xθ - y)'X)'",
         "Σ x_i x_i'θ - Σ y_i x_i", "(X'X + (X'X)')θ/2 - (y'X)'"],
        "X'X", "X'y",
    ),
    (
        ["(Xθ - y)'W(Xθ - y)", "(y - Xθ)'(Wy - WXθ)", "θ'X'WXθ - θ'X'Wy - y'WXθ + y'Wy"],
        ["X'W(Xθ - y)", "X'WXθ - X'Wy", "X'(W + W')(Xθ - y)/2", "X'(WXθ - W'y)"],
        "X'WX", "X'Wy",
    ),
    (
        ["Σ w_i (θ'x_i - y_i)²", "(Xθ - y)'diag(w)(Xθ - y)"],
        ["X'diag(w)(Xθ - y)", "Σ w_i (θ'x_i - y_i) x_i"],
        "X'diag(w)X", "X'diag(w)y",
    ),
]  # fmt: skip
PENALTIES = [
    ([""], [""], "", ""),
    ([" + λ‖θ‖²", " + λθ'θ", " + λΣ_j θ_j²"], [" + λθ", " + λIθ"], " + λI", ""),
    ([" + λ‖θ - g‖²", " + λ(g - θ)'(g - θ)"], [" + λ(θ - g)", " - λg + λθ"], " + λI", " + λg"),
    ([" + 3‖Dθ‖²", " + 3θ'D'Dθ"], [" + 3D'Dθ"], " + 3D'D", ""),
    ([" + 2g'θ", " + θ'g + g'θ"], [" + g"], "", " - g"),
]
# A cost, its gradient as it comes, and that tidied.
SCALES = [
    ("{}", "2({})", "2({})"),
    ("({})/2", "2({})/2", "{}"),
    ("({})/2m", "2({})/2m", "({})/m"),
    ("(1/m)({})", "(2/m)({})", "2({})/m"),
]


class Position(NamedTuple):
    paper: Notation
    lines: list[str]
    goal: str
    given: list[str]


def position(seed):
    pick = random.Random(seed).choice
    fit, penalty, (whole, raw, tidy) = pick(FITS), pick(PENALTIES), pick(SCALES)
    A, b = fit[2] + penalty[2], fit[3] + penalty[3]

    def cost():
        return whole.format(pick(fit[0]) + pick(penalty[0]))

    def slope():
        return pick(fit[1]) + pick(penalty[1])

    lines = [f"J = {cost()}", f"= {cost()}", f"∇J = {pick([raw, tidy]).format(slope())}"]
    lines += [pick(["∇J = 0", f"{slope()} = 0", f"{b} = ({A})θ", f"({A})θ/m = ({b})/m"])]
    gradients = [fit[1][0] + penalty[1][0], f"({A})θ - ({b})"]
    goals = [f"θ̂ = ({A})⁻¹({b})", f"({A})θ = {b}", *(f"∇J = {tidy.format(g)}" for g in gradients)]
    goal = pick(goals)
    lines = lines[: pick([1, 2, 3] if "∇" in goal else [1, 2, 3, 4])]
    letters = str.maketrans(pick([{}, {"θ": "β", "m": "n", "λ": "α", "y": "z"}]))
    paper = Notation(LETTERS.translate(letters))
    return Position(
        paper, [t.translate(letters) for t in lines], goal.translate(letters), ["W' = W"]
    )
