"""Find the wrong line of a derivation, and mend it.

A slip is a few replacements, “old → new”. They make one step wrong, and carry its mistake on.
"""

import re
from functools import partial
from typing import Any

from ..exercises.feedback import Feedback, not_quite
from ..exercises.typed import Formula
from .letters import Letters
from .problem import Dice, Form, Posed, not_yet

HOW = "Give the line's number, a colon, and the line as it should be, with ' for a transpose."
NUMBERED = re.compile(r"(?is)\s*(?:line\s*)?\(?([0-9]{1,2})(?:\)?\s*[:,;]|[.)]?(?:\s|$)|\))(.*)")

EXPANDING = {
    "J = (Xθ − y)ᵀW(Xθ − y) / 2m": "",
    "= (θᵀXᵀ − yᵀ)W(Xθ − y) / 2m": "transpose each term",
    "= (θᵀXᵀWXθ − θᵀXᵀWy − yᵀWXθ + yᵀWy) / 2m": "multiply out",
    "= (θᵀXᵀWXθ − 2yᵀWXθ + yᵀWy) / 2m": "merge the cross terms",
    "∇J = (2XᵀWXθ − 2XᵀWy) / 2m": "differentiate by rules 2 and 1",
    "= XᵀW(Xθ − y) / m": "cancel the 2, and factor",
}
IN_EXPANDING = {
    "θᵀXᵀ → Xᵀθᵀ": "Transposing a product reverses it: $(Xθ)ᵀ = θᵀXᵀ$.",
    "+ yᵀWy → − yᵀWy": "The last term is a minus times a minus.",
    "2yᵀ → yᵀ; 2XᵀWy → XᵀWy; y) / m → y/2) / m": "Two equal cross terms add up to twice one.",
    "2XᵀWXθ → XᵀWXθ; θ − y) / m → θ/2 − y) / m": "Rule 2 gives a matrix plus its transpose.",
    "2XᵀWy → 2yᵀWX": "Rule 1 gives a column, so $yᵀWX$ must be transposed.",
    ") / m → )": "The 2 cancels, but the $1/m$ stays in the gradient.",
}
SOLVING = {
    "XᵀW(Xθ − y) / m = 0": "",
    "XᵀW(Xθ − y) = 0": "multiply by $m$",
    "XᵀWXθ − XᵀWy = 0": "multiply out",
    "XᵀWXθ = XᵀWy": "add $XᵀWy$ to both sides",
    "θ = (XᵀWX)⁻¹XᵀWy": "multiply by the inverse",
}
IN_SOLVING = {
    "XᵀWXθ = XᵀWy → Xθ = y; (XᵀWX)⁻¹XᵀW → X⁻¹": "$XᵀW$ has no inverse, so it cannot be cancelled.",
    "XᵀWy → y": "$XᵀW$ multiplies both terms in the bracket.",
    "= XᵀWy → = XᵀWθ; ¹XᵀWy → ¹XᵀWθ": "The right side needs $y$. $XᵀWθ$ does not even exist.",
    "= XᵀWy → = −XᵀWy; θ = ( → θ = −(": "A term changes its sign when it changes sides.",
    "(XᵀWX)⁻¹XᵀWy → XᵀWy(XᵀWX)⁻¹": "The inverse multiplies both sides on the left.",
    "(XᵀWX)⁻¹XᵀW → X⁻¹": "$X$ is tall, and only a square matrix can have an inverse.",
}
PENALISED = {
    "J = ‖Xθ − y‖² + λ‖θ − c‖²": "",
    "∇J = 2Xᵀ(Xθ − y) + 2λ(θ − c)": "differentiate each square",
    "XᵀXθ − Xᵀy + λθ − λc = 0": "set the gradient to zero, and halve it",
    "(XᵀX + λI)θ = Xᵀy + λc": "collect the terms in $θ$",
    "θ = (XᵀX + λI)⁻¹(Xᵀy + λc)": "multiply by the inverse",
}
IN_PENALISED = {
    "λθ → μθ; λc → μc; λI → μI; 2λ( → λ(": "The penalty is a square too, and brings down a 2.",
    "λc → c": "The penalty's weight multiplies all of $θ − c$.",
    "λI → λ": "A number cannot be added to a matrix. Taking $θ$ out of $λθ$ leaves $λI$.",
    "(XᵀX + λI)⁻¹ → ((XᵀX)⁻¹ + I/λ)": "The inverse of a sum is not the sum of the inverses.",
    "(Xᵀy + λc) → Xᵀy + λc": "The inverse multiplies the whole of the right side.",
}
QUADRATIC = {
    "J = θᵀAθ − λθᵀb + 1": "",
    "= θᵀAθ − λbᵀθ + 1": "transpose a 1 × 1 term",
    "∇J = (A + Aᵀ)θ − λb": "differentiate by rules 2 and 1",
    "(A + Aᵀ)θ = λb": "set the gradient to zero",
    "θ = λ(A + Aᵀ)⁻¹b": "multiply by the inverse",
}
IN_QUADRATIC = {
    "bᵀθ → bθᵀ": "Transposing reverses a product, and transposes each factor: $θᵀb = bᵀθ$.",
    "λ(A + Aᵀ) → μA; (A + Aᵀ) → 2A": "The gradient of $θᵀAθ$ is $2Aθ$ only if $A$ is symmetric.",
    "= λ → = −λ": "A term changes its sign when it changes sides.",
    "λ(A + Aᵀ)⁻¹b → λb(A + Aᵀ)⁻¹": "The inverse multiplies both sides on the left.",
}


def mended(letters: Letters, above: list[str], true: str, typed: str, lesson: str) -> Feedback:
    """Any line will do that follows from those above, is news, and says as much as the true one."""
    from ..derivation import DerivationError, Notation
    from ..exercises.algebra import in_one_line

    head, _, side = true.partition("=")
    is_equation, is_solved = head not in ("", "∇J "), head == f"{letters.unknown} "
    if (is_solved or not is_equation) and "=" not in typed.lstrip("="):
        typed = f"{head}= {typed.lstrip('=')}"
    paper = Notation(letters.declared)
    before = paper.working("\n".join(above), letters.unknown, letters.given, is_claim=False)
    try:
        chain = before.then(" ".join(typed.split())).chain
    except DerivationError as error:
        said = in_one_line(error).removeprefix(f"{error.step}: ")  # Lines have their own numbers.
        return not_quite(f"That is the line, but it is not mended yet. {said}")
    lines = [*before.chain.lines, chain.last]
    *earlier, sides = ({side.strip("\u0302*") for side in str(one).split(" = ")} for one in lines)
    if sides in earlier or (is_solved and letters.unknown not in sides):
        return not_yet("That is true, but it does not take the step that this line was to take.")
    step = Formula(letters.declared, true if is_equation else side, lesson, (), letters.given)
    return step(chain)


def with_a_slip(story: str, steps: dict[str, str], slips: dict[str, str], dice: Dice) -> Posed:
    slip, letters = (
        dice.pick(list(slips)),
        Letters(dice, "".join(steps), [4, 6, 8, 10], ["W", "", ""]),
    )
    wrong = right = "\n".join(steps)
    for old, new in (change.split(" → ") for change in slip.split("; ")):
        wrong = wrong.replace(old, new)
    true, shown = letters.math(right).splitlines(), letters.math(wrong).splitlines()
    why, *reasons = map(letters.prose, [slips[slip], *steps.values()])
    k = next(k for k, line in enumerate(shown) if line != true[k])
    words = {0: "The first line is where we start, so it claims nothing."}
    words |= {j: f"That line is right. Its step is to {reasons[j]}." for j in range(1, k)}
    words |= dict.fromkeys(range(k + 1, len(shown)), "Something has gone wrong before that line.")

    def judge(answer: Any) -> Feedback:
        text = ": ".join(map(str, answer)) if isinstance(answer, tuple | list) else str(answer)
        text = re.sub(r"(?i)\b(is wrong|(it )?should (be|read))\b[:,.]?", " ", text)
        if not (found := NUMBERED.match(text)) or not 1 <= int(found[1]) <= len(shown):
            return not_yet(f"The lines are numbered 1 to {len(shown)}. {HOW}")
        if int(found[1]) - 1 != k:
            return not_quite(words[int(found[1]) - 1])
        if "".join(found[2].replace("'", "ᵀ").split()) in ("", "".join(shown[k].split())):
            return not_yet(f"Yes, that is the line. Now mend it, after “{k + 1}:”.")
        return mended(letters, shown[:k], true[k], found[2].strip(), why)

    page = "\n".join(f"{j}. ${line}$" for j, line in enumerate(shown, 1))
    question = f"A write-up {story}. {letters.setting}\n{page}\nMend the first line that is wrong."
    working = [f"Line {k + 1} is the first that is wrong. {why} From there it should go:"]
    working += [f"${true[j]}$  # {reasons[j]}" for j in range(k, len(true))]
    mistakes = [(f"{j + 1}: {true[j]}", words[j]) for j in words]
    return Posed(question, HOW, f"{k + 1}: {true[k]}", working, judge, mistakes)


FORMS: list[Form] = [
    partial(with_a_slip, "looks for level ground on a quadratic", QUADRATIC, IN_QUADRATIC),
    partial(with_a_slip, "differentiates a cost", EXPANDING, IN_EXPANDING),
    partial(with_a_slip, "sets a gradient to zero, and solves", SOLVING, IN_SOLVING),
    partial(with_a_slip, "minimises a cost with a penalty", PENALISED, IN_PENALISED),
]
