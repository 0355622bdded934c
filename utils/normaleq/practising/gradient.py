"""The gradient of a new cost. A cost is a sum of terms, over a divisor."""

import re
from functools import partial
from typing import Any, NamedTuple

from ..exercises.feedback import Feedback, not_quite
from ..exercises.typed import Chain, Formula
from .letters import Letters
from .problem import Dice, Form, Posed, not_yet

HOW = "Begin a line with = to rewrite, or with grad J = to differentiate. Type ' to transpose."
RULES = "rules 2 and 1; a term with no $θ$ drops out"


class Term(NamedTuple):
    cost: str
    expanded: str
    derivative: str
    half: str  # of the derivative, tidied


ERRORS = Term("‖Xθ − y‖²", "θᵀXᵀXθ − 2yᵀXθ + yᵀy", "2XᵀXθ − 2Xᵀy", "Xᵀ(Xθ − y)")
RESIDUALS = ERRORS._replace(cost="(y − Xθ)ᵀ(y − Xθ)", expanded="yᵀy − 2yᵀXθ + θᵀXᵀXθ")
WEIGHTED = Term("(Xθ − y)ᵀW(Xθ − y)", "θᵀXᵀWXθ − 2yᵀWXθ + yᵀWy", "2XᵀWXθ − 2XᵀWy", "XᵀW(Xθ − y)")
RIDGE = Term("λ‖θ‖²", "λθᵀθ", "2λθ", "λθ")
PRIOR = Term("λ‖θ − c‖²", "λθᵀθ − 2λcᵀθ + λcᵀc", "2λθ − 2λc", "λ(θ − c)")
ROUGHNESS = Term("λ‖Dθ‖²", "λθᵀDᵀDθ", "2λDᵀDθ", "λDᵀDθ")
SLIPS = {  # a piece of the answer, and what is often written for it
    ("(Xθ − y)", "(y − Xθ)"): "That points downhill. The errors are $Xθ − y$, in that order.",
    ("Xᵀ(", "X("): "Check the shapes. Rule 1 turns $yᵀXθ$ into $Xᵀy$, with a transpose.",
    ("Xᵀ(Xθ − y)", "(Xθ − y)ᵀX"): "That is a row. A gradient is a column, like $θ$.",
    ("Xᵀ(", "("): "The chain rule is not finished: the inside, $Xθ$, brings out $Xᵀ$.",
    ("XᵀW", "Xᵀ"): "That is the gradient without weights. Where is $W$?",
    ("XᵀW(Xθ − y)", "Xᵀ(WXθ − y)"): "$W$ is in the cross terms too: they are $−2yᵀWXθ$.",
    ("XᵀW", "WXᵀ"): "Factors keep their order, and $W$ stands between $Xᵀ$ and the errors.",
    ("λθ", "λθ / 2"): "The penalty is a square too, and brings down a 2.",
    ("(θ − c)", "θ"): "$cᵀc$ drops out, but the cross term $−2cᵀθ$ does not.",
    ("(θ − c)", "θ − c"): "The penalty's weight multiplies all of $θ − c$.",
    ("DᵀD", "D"): "$‖Dθ‖²$ is $θᵀDᵀDθ$, so rule 2 applies to the matrix $DᵀD$.",
    ("(A + Aᵀ)", "2A"): "That holds only if $A$ is symmetric. Rule 2 has $A + Aᵀ$.",
    ("(A + Aᵀ)", "A"): "$θ$ appears twice in $θᵀAθ$, and each appearance gives a term.",
    ("λb", "λbᵀ"): "A gradient is a column, so rule 1 gives $b$, and not $bᵀ$.",
}


def scaled(text: str, times: str, over: str) -> str:
    is_a_sum = re.search("[+−]", re.sub(r"\(.*?\)|‖.*?‖", "", text))
    return times + (f"({text})" if is_a_sum and times + over else text) + f" / {over}" * bool(over)


def posed(dice: Dice, story: str, lines: list[tuple[str, str]], slips: dict[str, str]) -> Posed:
    letters = Letters(dice, lines[0][0], ["λ", 2, 3, 4, 5])
    start, answer = letters.math(lines[0][0]), lines[-1][0].partition("= ")[2]
    slips |= {answer.replace(old, new): why for (old, new), why in SLIPS.items() if old in answer}
    mistakes = [(letters.math(wrong), letters.prose(why)) for wrong, why in slips.items()]
    lesson = f"At its tidiest, {(goal := '∇J = ' + letters.math(answer))}."
    formula = Formula(letters.declared, letters.math(answer), lesson, mistakes, letters.given)
    chain = Chain(letters.declared, start, goal, lesson, letters.given, wrt=letters.unknown)

    def judge(answer: Any) -> Feedback:
        from ..derivation import Derivation, DerivationError
        from ..exercises.algebra import in_one_line

        if isinstance(answer, str) and (answer.count("=") > 1 or "\n" in answer.strip()):
            try:
                answer = chain.task.follow(answer)
            except DerivationError as error:
                return not_quite(in_one_line(error))
        if not isinstance(answer := getattr(answer, "derivation", answer), Derivation):
            return formula(answer)
        # Every line is true, so all that is left to ask is whether one is the gradient.
        found = (link.line for link in answer.links if link.is_own and len(link.stage) == 1)
        verdicts = (formula(line) for line in found if not re.search("[∇∂=]", str(line)))
        return next(filter(None, verdicts), not_yet("Right so far. Carry on, and work out ∇J."))

    question = letters.prose(f"{story} Find the gradient with respect to $θ$.\n${lines[0][0]}$")
    working = [letters.prose(f"${line}$" + f"  # {why}" * bool(why)) for line, why in lines]
    return Posed(f"{question}\n{letters.setting}", HOW, goal, working, judge, mistakes, chain)


def of_squares(story: str, fits: list[Term], others: list[Term], dice: Dice) -> Posed:
    terms = [dice.pick(fits), *others]
    over, times, left = dice.pick([("2m", "", "m"), ("2", "", ""), ("", "2", ""), ("m", "2", "m")])
    cost, expanded, derivative, half = (" + ".join(t[k] for t in terms) for k in (0, 1, 2, 3))
    lines = [
        (f"J = {scaled(cost, '', over)}", ""),
        (f"= {scaled(expanded, '', over)}", "multiply out; the cross terms are equal"),
        (f"∇J = {scaled(derivative, '', over)}", RULES),
        (f"= {scaled(half, times, left)}", "take out the common factors"),
    ]
    slips = {scaled(half, "", over): "Differentiating a square brings down a 2, which is lost."}
    if not times:
        slips[scaled(half, "2", left)] = "The ½ in J cancels the 2 that a square brings down."
    slips[scaled(half, times, "" if left else "m")] = "∇J has a factor $1/m$ just when J has."
    if others:
        slips[scaled(terms[0].half, times, left)] = "The penalty has $θ$ in it too."
    return posed(dice, story, lines, slips)


def a_quadratic(dice: Dice) -> Posed:
    sign, constant = dice.pick("+−"), dice.between(1, 9)
    linear, why = dice.pick([("bᵀθ", RULES), ("θᵀb", f"$θᵀb$ is $bᵀθ$; {RULES}")])
    answer = f"(A + Aᵀ)θ {sign} λb"
    lines = [(f"J = θᵀAθ {sign} λ{linear} + {constant}", ""), (f"∇J = {answer}", why)]
    slips = {f"{answer} + {constant}": "A constant has no slope, so it drops out."}
    return posed(dice, "Not every cost is a sum of squares.", lines, slips)


FORMS: list[Form] = [
    partial(of_squares, "A penalty keeps the differences $Dθ$ small.", [ERRORS], [ROUGHNESS]),
    partial(of_squares, "Books differ in their letters and factors.", [ERRORS, RESIDUALS], []),
    partial(of_squares, "A penalty keeps the parameters small.", [ERRORS, WEIGHTED], [RIDGE]),
    a_quadratic,
    partial(of_squares, "Some examples are trusted more than others.", [WEIGHTED], []),
    partial(of_squares, "A penalty pulls towards a guess, $c$.", [ERRORS, RESIDUALS], [PRIOR]),
]
