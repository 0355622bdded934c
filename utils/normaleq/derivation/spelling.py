"""The ways to spell a name, such as θ̂, theta_hat and \\hat\\theta."""

import re
import unicodedata
from itertools import product
from typing import NamedTuple

WORDS = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi "
    "chi psi omega Gamma Delta Theta Lambda Phi Psi Omega ell"
)
GREEK = dict(zip(WORDS.split(), "αβγδεζηθικλμνξπρστφχψωΓΔΘΛΦΨΩℓ", strict=True))
WORD_FOR = {letter: word for word, letter in GREEK.items()}
VARIANTS = {"ε": ["ϵ", "eps", r"\varepsilon"], "μ": ["µ"], "φ": ["ϕ"]}
VARIANTS["λ"] = ["lamda", "lam", "lambda_"]
ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
RAISED_BACK = {low: plain for plain, low in LOWERED.items()}

ANY_ACCENT = "|".join(ACCENTS)
MARKS = "".join(ACCENTS.values())
NAME = re.compile(rf"([^\W\d_]+?)(?:_?({ANY_ACCENT})|([{MARKS}]))?(?:_(\w+)|(\d+))?")


class Name(NamedTuple):
    """A letter or a word, perhaps with an accent and a subscript."""

    base: str
    accent: str = ""
    subscript: str = ""

    @classmethod
    def of(cls, text: str) -> "Name | None":
        text = unicodedata.normalize("NFD", text.strip()).translate(RAISED_BACK)
        text = re.sub(rf"\\(?:wide)?({ANY_ACCENT})\s*\{{?(\\?[^\W_]+)\}}?", r"\2_\1", text)
        if not (found := NAME.fullmatch(re.sub(r"[\\{}]", "", text))):
            return None
        base, accent, mark, subscript, digits = found.groups("")
        accent = accent or next((word for word, sign in ACCENTS.items() if sign == mark), "")
        return cls(letter_for(base), accent, letter_for(subscript) or digits)

    def __str__(self) -> str:
        low = self.subscript.translate(LOWERED)
        accented = unicodedata.normalize("NFC", self.base + ACCENTS.get(self.accent, ""))
        return accented + (low if low.isdigit() or not low else f"_{low}")

    def for_sympy(self) -> str:
        base = WORD_FOR.get(self.base, self.base)
        if self.accent:
            base = rf"\{self.accent}{{{latex_of(self.base)}}}"
        return base + f"_{WORD_FOR.get(self.subscript, self.subscript)}" * bool(self.subscript)

    def spellings(self) -> set[str]:
        bases = spellings_of(self.base)
        if accent := self.accent:
            forms = ["%s_A", "%sA", "%s A", r"\A %s", r"\A%s", r"\A{%s}", r"\wideA{%s}"]
            forms += [r"\A{\mathbf{%s}}", r"\A{\boldsymbol{%s}}", r"\A{\boldsymbol%s}"]
            forms = [form.replace("A", accent) for form in forms] + ["%s" + ACCENTS[accent]]
            bases = [form % base for form in forms for base in bases]
        endings = [""]
        if low := self.subscript:
            endings = [form % word for form in ("_%s", "_{%s}") for word in spellings_of(low)]
            endings += [low, low.translate(LOWERED)] * low.isdigit()
        spelt = {base + ending for base, ending in product(bases, endings)}
        return spelt | {unicodedata.normalize("NFC", text) for text in spelt}


def letter_for(word: str) -> str:
    variants = (letter for letter, others in VARIANTS.items() if {word, f"\\{word}"} & set(others))
    return GREEK.get(word) or next(variants, word)


def spellings_of(letter: str) -> list[str]:
    if word := WORD_FOR.get(letter):
        return [letter, word, f"\\{word}", *VARIANTS.get(letter, [])]
    return [letter]


def latex_of(letter: str) -> str:
    return f"\\{WORD_FOR[letter]}" if letter in WORD_FOR else letter
