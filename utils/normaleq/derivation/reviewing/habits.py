"""What authors write in documents, and nobody types into a lab."""

import re
from dataclasses import replace

from ..parse.typography import undressed
from ..terms.names import Name
from .passages import Passage
from .runs import DOTS, with_sums

GROUP, FONT = r"\{(?:[^{}]|\{[^{}]*\})*\}", r"(?:\\(?:operatorname\*?|mathop|mathrm|text)\s*)?"
BELOW = r"(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\\[A-Za-z]+|\w)"
MINIMUM = re.compile(  # as in \underset{θ}{\operatorname{arg\,min}} and \arg\min_θ
    rf"[\s⇒]*(?:\\underset{GROUP}\s*)?(?:{FONT}\{{){{0,3}}\s*(?:\\?arg[\s\\,!}}]*)?(?:{FONT}\{{)?"
    rf"(?:\\rm )?\\?m(?:in|ax)(?:imi[sz]e)?\s*\}}*(?:\\limits)?(?:_\s*{BELOW})?"
)
EQUALS = re.compile(r"(?<!:)=(?![^{}]*\})|:=")  # but not that of a Σ's limit
HYPOTHESIS = re.compile(r"(?<![A-Za-z\\])h_\{?(?:\\theta|θ)\}?\s*(?:\\left)?\(")
AT_THE_SOLUTION = rf"\\(?:right|[bB]igg?r?)\|_(?=\{{(?:[^=}}]*=\s*)?\\hat){BELOW}"
A_RANGE = re.compile(r"[ijkl]\s*=\s*\d\s*(?:$|[,:]|\.\.|…|\\[lc]?dots)")  # j = 0, …, n
A_SHAPE = re.compile(r"[^=]{1,400}(?:\\(?:in|sim|backsim)(?![a-z])|[∈∼])[^=]*$")  # X ∈ ℝᵐˣⁿ
AN_ESTIMATE = re.compile(
    r"[⇒\s]*((?:\\hat|.̂)[^=]{0,40}?)(?:\\sim|[∼~])\s*(?:N|𝒩)(?:_\w)?\s*\(([^,]+),([^,]+)\)\s*"
)
WRITTEN_OUT = re.compile(rf"\\begin\{{(?:.?matrix|array)|[,;]\s*{DOTS}")
NO_D = r"\\(?:[dD]elta|nabla)"
OVER = r"\\[dt]?frac\s*\{\s*"
RESPELLINGS = {  # Each would be a guess in a lab, where the reader can be asked instead.
    # log p(y | θ) is a name.
    r"\\?(?:log|ln)\s*[pPf]\s*\((?![^()]*[_^]\W*i)[^()=]*(?:\||\\mid)[^()=]*\)": r"\\text{logp}",
    # min J = … says what J is.
    rf"^{MINIMUM.pattern}(?=.*=(?![^{{}}]*\}}))(?!.*m(?:in|ax))": "",
    # V[ε] is a variance, Δ_θ a gradient, and δJ/δθ and ∂J/θ are derivatives.
    r"(?<![A-Za-z\\])V(?=\s*(?:\\left)?(?:\[|\((?:\\hat|\\(?:var)?epsilon)))": "Var",
    r"(?:\\Delta|Δ)(?=_\{?(?:\\[tT]heta|\\beta|[θΘβw]))": "∇",
    rf"({OVER}){NO_D}([^{{}}]*\}}\s*\{{\s*){NO_D}": r"\1\\partial\2\\partial",
    rf"({OVER}\\partial[^{{}}]*\}}\s*\{{)(?![^=+]{{0,12}}\\part)": r"\1\\partial ",
    # Braces around ∇ or (θ), a full stop for "times", and an opening "∵" change nothing.
    r"\{(\\(?:nabla|bigtriangledown)\b(?:_(?:\\\w+|\w))?)\}": r"\1",
    r"(?<=[A-Zy)}'θβ]) ?\. ?(?=[(\\θβ]|(?![TIt]\b)[A-Za-z](?![a-z.]))": " ",
    r"(?<=[EJLQS])\{(\([^{}()]*\))\}": r"\1",
    r"^(?:\\because|∵|\\hline)": "",
    rf"=\s*{DOTS}\s*=": "=",  # Steps are left out.
    # A gradient is set to zero by ":= 0", and may be said to be taken at the solution.
    r"\\text\{\s*:?=\s*\}|:=(?=\s*0\s*$)": "=",
    rf"(?:\\left\.(.{{,200}}?))?{AT_THE_SOLUTION}(?=\s*=.{{,500}}=\s*0)": r"\1",
}


def as_steps(passages: list[Passage]) -> list[Passage]:
    """An index's range is no step, nor is a letter's shape or distribution."""
    claims = (respelt(claim) for passage in passages for claim in claims_in(passage))
    return [one for one in claims if not (A_RANGE.match(one.text) or A_SHAPE.match(one.text))]


def explains(passage: Passage, earlier: Passage) -> bool:
    """As "where H = …" does, in the sentence after a line that has H in it."""
    name = re.fullmatch(r"(?:\\\w+)?\W*([A-DGHK-W])\W*:?=[^=]+", passage.text)
    if not name or len(passage.before) > 60 or name[1] in earlier.text.partition("=")[0]:
        return False
    return bool(re.search(rf"(?<![\\^]){name[1]}", earlier.text))


def claims_in(passage: Passage) -> list[Passage]:
    """β̂ ∼ N(β, V) claims a mean and a variance. That it is normal is not checked."""
    found = AN_ESTIMATE.fullmatch(undressed(passage.text))
    if not found:
        return [passage]
    claims = [f"E[{found[1]}] = {found[2]}", f"Var({found[1]}) = {found[3]}"]
    return [replace(passage, text=claim) for claim in claims]


def respelt(passage: Passage) -> Passage:
    text = with_sums(passage.text)
    for habit, plain in RESPELLINGS.items():
        text = re.sub(habit, plain, text)
    return replace(passage, text=text)


def without_minimum(passage: Passage) -> Passage:
    """The cost alone, from which shapes can be inferred."""
    found = list(re.finditer(rf"(?:^|=){MINIMUM.pattern}", passage.text))
    return replace(passage, text=passage.text[found[-1].end() :]) if found else passage


def written_out(text: str) -> Name | None:
    """The letter of a line such as X = [… ⋮ …]."""
    left, _, right = text.partition("=")
    name = Name.of(left.strip(" :")) if WRITTEN_OUT.search(right) else None
    return name if name and len(name.base) == 1 else None


def has_linear_hypothesis(text: str) -> bool:
    return bool(HYPOTHESIS.search(text)) and not re.search(r"(?i)logistic|sigmoid|e\^|\\exp", text)
