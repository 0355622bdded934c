"""How a typed line looks: a tree with MathML's tags, written out as text, LaTeX or MathML."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from .spelling import ACCENTS, Name, latex_of

SUPERSCRIPT = str.maketrans("-−0123456789T⊤()i", "⁻⁻⁰¹²³⁴⁵⁶⁷⁸⁹ᵀᵀ⁽⁾ⁱ")
LATEX = {"−": "-", "⊤": r"\top", "·": r"\cdot", "𝟙": r"\mathbf{1}", "Σ": r"\sum", "‖": r"\|"}
LATEX |= {"∇": r"\nabla", "∂": r"\partial", "\\": r"\backslash", "^": r"\hat{\ }", "~": r"\sim"}
LATEX |= {"<": r"\lt", ">": r"\gt", "ᵀ": r"{}^\top", "²": "{}^2"}
LATEX |= {character: f"\\{character}" for character in "{}$%&#_"}
OVER = {"hat": "^", "bar": "‾", "tilde": "~"}
SPACED = {"+": " + ", "−": " − ", "=": " = ", ",": ", ", ";": "; "}


@dataclass(frozen=True)
class Look:
    tag: str
    parts: tuple["Look", ...] = ()
    content: str = ""
    shape: tuple[Any, Any] | None = None  # of a part whose shape the reader may ask to see

    def text(self) -> str:
        texts = [part.text() for part in self.parts]
        match self.tag:
            case "product":
                texts = [f"({p.text()})" if p.tag == "mfrac" else p.text() for p in self.parts]
                gaps = [" " * needs_gap(*pair) for pair in pairwise(texts)]
                return "".join(text + gap for text, gap in zip(texts, [*gaps, ""], strict=True))
            case "mfrac":
                top, bottom = self.parts
                over = f"({texts[0]})" if top.tag in ("sum", "mfrac") else texts[0]
                compound = bottom.tag in ("sum", "product", "mfrac", "call")
                return f"{over}/({texts[1]})" if compound else f"{over}/{texts[1]}"
            case "msup":
                return texts[0] + texts[1].translate(SUPERSCRIPT)
            case "msub":
                return f"{texts[0]}_{texts[1] if len(texts[1]) == 1 else f'({texts[1]})'}"
            case "sum":
                return texts[0] + "".join(SPACED.get(text, text) for text in texts[1:])
            case "call":
                return (" " * (self.parts[1].tag != "fence")).join(texts)
            case "name":
                return self.content
        return self.content + "".join(texts)

    def latex(self) -> str:
        texts = [part.latex() for part in self.parts]
        match self.tag:
            case "mfrac":
                top, bottom = (part.bare().latex() for part in self.parts)
                return rf"\frac{{{top}}}{{{bottom}}}"
            case "msup" | "msub":
                return f"{{{texts[0]}}}{'^' if self.tag == 'msup' else '_'}{{{texts[1]}}}"
            case "mover":
                return rf"\{self.content}{{{texts[0]}}}"
            case "fence" if re.search(r"\\(frac|sum)", texts[1]):
                return rf"\left{texts[0]} {texts[1]} \right{texts[2]}"
            case "call":
                return rf"\operatorname{{{self.parts[0].content}}} {texts[1]}"
            case "mi" | "mo" | "mn":
                letters = [LATEX.get(letter) or latex_of(letter) for letter in self.content]
                spelt = "".join(f"{text} " if len(text) > 1 else text for text in letters).strip()
                return rf"\mathrm{{{spelt}}}" if self.tag == "mi" and len(letters) > 1 else spelt
        return " ".join(texts)

    def mathml(self, describe: Callable[[Any], str]) -> list[Any]:
        """[tag, attributes, *children], for a browser to build. No text is ever read as markup."""
        parts = [part.bare() if self.tag == "mfrac" else part for part in self.parts]
        children = [part.mathml(describe) for part in parts]
        if self.tag == "mover":
            node = ["mover", {"accent": "true"}, *children, ["mo", FIXED, OVER[self.content]]]
        elif self.tag in ("mi", "mn", "mo"):
            signs = {"Σ": "∑", "⊤": "T"}
            node = [
                self.tag,
                ATTRIBUTES.get(self.content, {}),
                signs.get(self.content, self.content),
            ]
        else:
            node = [self.tag if self.tag in ("mfrac", "msup", "msub") else "mrow", {}, *children]
        if self.shape:
            return ["munder", {"class": "neq-shaped"}, node, ["mtext", {}, describe(self.shape)]]
        return node

    def bare(self) -> "Look":
        """Without round brackets, which a fraction's bar makes needless."""
        return self.parts[1] if self.tag == "fence" and self.parts[0].content == "(" else self


FIXED = {"stretchy": "false"}
TIGHT = {"lspace": "0", "rspace": "0"}
ATTRIBUTES = dict.fromkeys("()[]‖", FIXED | TIGHT) | {"⊤": {"mathvariant": "normal"}}


def needs_gap(left: str, right: str) -> bool:
    """Words must not run together, as they would in `m log σ`."""
    ends = left[-1].isalnum() and right[0].isalnum()
    return ends and bool(
        re.search(r"([A-Za-z]{3}|_\w+|\de[-+]?\d+)$", left) or re.match(r"[a-z]{2}", right)
    )


def sign(text: str) -> Look:
    return Look("mo", content=text)


def word(text: str) -> Look:
    return Look("mn" if text[0].isdigit() else "mi", content=text)


def fenced(opening: str, inside: Look, closing: str) -> Look:
    return Look("fence", (sign(opening), inside, sign(closing)))


def in_a_row(tag: str, parts: list[Look]) -> Look:
    return parts[0] if len(parts) == 1 else Look(tag, tuple(parts))


def named(name: Name) -> Look:
    look = word(name.base)
    if name.accent in ACCENTS:
        look = Look("mover", (look,), name.accent)
    if name.subscript:
        look = Look("msub", (look, word(name.subscript)))
    return Look("name", (look,), str(name))
