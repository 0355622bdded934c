"""Ask whether two expressions are equal."""

from typing import Any

import sympy

from .facts import Facts
from .layout import Row, as_latex, as_text, escape, refutation
from .reading import Equation, alike, read_expression, read_given
from .verdicts import decide
from .writing import Writer, plain


class Comparison:
    """What `compare` found: a `status`, and a `counterexample` if that is "refuted"."""

    def __init__(self, claim: Equation, facts: Facts) -> None:
        verdict = decide(claim, facts)
        self.status = verdict.status
        self.counterexample = verdict.counterexample
        self._remark, self._claim, self._facts = verdict.remark, claim, facts

    def __bool__(self) -> bool:
        return self.status == "proved"

    def _row(self) -> Row:
        reason = "on examples, with no proof" if self.status == "tested" else ""
        relation = "≠" if self.counterexample else "="
        return Row(self._claim.left, relation, self._claim.right, reason, self.status)

    def __repr__(self) -> str:
        text = as_text([self._row()], self._facts)
        if found := self.counterexample:
            first, second = map(plain, self._claim)
            text += "\n" + refutation(found, first, second) + f"\n{self._remark}".rstrip()
        return text

    def _repr_latex_(self) -> str:
        notes = []
        if found := self.counterexample:
            name = Writer(latex=True).name
            values = [f"{name(key)} = {latex_value(value)}" for key, value in found.values.items()]
            notes = [r",\quad ".join(values[i : i + 5]) + "," for i in range(0, len(values), 5)]
            notes[:1] = [r"\text{With }" + note for note in notes[:1]]
            notes.append(
                rf"\text{{the left side is }} {latex_value(found.left)}"
                rf"\text{{ but the right side is }} {latex_value(found.right)}."
            )
            notes += [escape(self._remark)] * bool(self._remark)
        return as_latex([self._row()], self._facts, notes)


def latex_value(value: sympy.Expr | sympy.Matrix) -> str:
    return sympy.latex(value[0] if value.is_Matrix and len(value) == 1 else value)


def compare(a: Any, b: Any, given: Any = ()) -> Comparison:
    """Whether a = b for all matrices that satisfy the given equations."""
    claim = alike(read_expression(a), read_expression(b))
    return Comparison(claim, Facts(read_given(given), claim))
