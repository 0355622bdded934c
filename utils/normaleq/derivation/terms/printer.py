"""Write a tree as text, as LaTeX, or as MathML."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import sympy
from sympy import Expr, Symbol

from ..spellings import LOWERED
from .names import WORD_FOR, plain_name
from .operations import IndexSum
from .tree import Node, sign, word

SUPERSCRIPT = str.maketrans("-−0123456789T⊤()i", "⁻⁻⁰¹²³⁴⁵⁶⁷⁸⁹ᵀᵀ⁽⁾ⁱ")
SUBSCRIPT = str.maketrans(LOWERED)
SPACED = {"|": " | ", "+": " + ", "−": " − ", "=": " = ", ",": ", ", ";": "; "}

LATEX = {"−": "-", "⊤": r"\top", "·": r"\cdot", "𝟙": r"\mathbf{1}", "∑": r"\sum", "‖": r"\|"}
LATEX |= {"∇": r"\nabla", "∂": r"\partial", "\\": r"\backslash", "^": r"\hat{\ }", "~": r"{\sim}"}
LATEX |= {"<": r"{\lt}", ">": r"{\gt}", "ᵀ": r"{}^{\top}", "²": "{}^2", "⁻¹": "{}^{-1}"}
LATEX |= {character: f"\\{character}" for character in "{}$%&#_"}
LATEX |= {letter: f"\\{word}" for letter, word in WORD_FOR.items()} | {"θ̂": r"\hat{\theta}"}
LATEX |= {"∏": r"\prod", "⟨": r"\langle", "⟩": r"\rangle", "ε": r"\varepsilon"}
OUTSIDE_TEXT = re.compile(r"([\\^~<>{}$%&#_ᵀ]|⁻¹|θ̂|θ)")  # Renderers differ on these inside \text.

TAGS = {"fraction": "mfrac", "power": "msup", "subscript": "msub", "entry": "msub"}
TAGS |= {"limits": "munderover"}
LEAVES = {"word": "mi", "function": "mi", "number": "mn", "sign": "mo"}
GLYPHS, OVER = {"⊤": "T"}, {"hat": "^", "bar": "‾", "tilde": "~"}
FIXED, TIGHT = {"stretchy": "false"}, {"lspace": "0", "rspace": "0"}
ATTRIBUTES = dict.fromkeys("()[]‖", FIXED | TIGHT) | {"⊤": {"mathvariant": "normal"}}


def text(node: Node) -> str:
    texts = [text(part) for part in node.parts]

    def bracket(k: int, *kinds: str) -> str:
        return f"({texts[k]})" if node.parts[k].kind in kinds else texts[k]

    match node.kind:
        case "sum" | "line" | "rows" | "cells":
            return texts[0] + "".join(SPACED.get(piece, piece) for piece in texts[1:])
        case "product" | "operator":
            texts = [bracket(k, "fraction") for k in range(len(texts))]
            return texts[0] + "".join(" " * needs_gap(a, b) + b for a, b in pairwise(texts))
        case "fraction":
            bottom = bracket(1, "sum", "fraction", "product", "operator", "call")
            return f"{bracket(0, 'sum', 'fraction')}/{bottom}"
        case "power" if set(texts[1]) - set(map(chr, SUPERSCRIPT)) - {"*"}:
            return f"{texts[0]}^({texts[1]})"
        case "power" | "raised":
            return texts[0] + texts[1].translate(SUPERSCRIPT)
        case "subscript":
            return f"{texts[0]}_{texts[1] if len(texts[1]) == 1 else f'({texts[1]})'}"
        case "entry":
            is_lowered = set(texts[1]) <= LOWERED.keys()
            return texts[0] + (texts[1].translate(SUBSCRIPT) if is_lowered else f"_({texts[1]})")
        case "call":
            return (" " * (node.parts[1].kind != "fence")).join(texts)
        case "terms":
            return " ".join(signed(texts))
        case "factors" if "/" in texts[0]:
            return bracket(0, "scalar") + "".join(texts[1:])
        case "brackets":
            return f"({texts[0]})"
        case "typed":
            return node.expr.text
        case "symbol":
            return plain_name(node.expr.name)
        case "scalar":
            names = {symbol: plain_name(symbol.name) for symbol in node.expr.atoms(Symbol)}
            written = str(with_names(node, texts, names | {sympy.pi: "π"}))
            written = re.sub(r"\*\*([23])(?!\d)", lambda k: k[1].translate(SUPERSCRIPT), written)
            return written.replace("**", "^").replace("*", "").replace("-", "−")
    return node.content.join(texts) if texts and node.kind != "name" else node.content


def latex(node: Node) -> str:
    texts = [latex(part) for part in visible_parts(node)]
    match node.kind:
        case "fraction":
            return rf"\frac{{{texts[0]}}}{{{texts[1]}}}"
        case "limits":
            return f"{texts[0]}_{{{texts[1]}}}^{{{texts[2]}}}"
        case "entry" if node.parts[0].kind == "sign":
            return f"{texts[0]}_{{{texts[1]}}}"
        case "power" | "subscript" | "entry":
            return f"{{{texts[0]}}}{'^' if node.kind == 'power' else '_'}{{{texts[1]}}}"
        case "accent":
            return rf"\{node.content}{{{texts[0]}}}"
        case "fence" if re.search(r"\\(frac|sum)", texts[1]):
            return rf"\left{texts[0]} {texts[1]} \right{texts[2]}"
        case "function":
            return rf"\operatorname{{{node.content}}}"
        case "sign" if node.content == "Σ":  # As a word, it is a matrix.
            return LATEX["∑"]
        case "word" | "sign" | "number":
            letters = [LATEX.get(letter, letter) for letter in node.content]
            spelt = "".join(letter + " " * (len(letter) > 1) for letter in letters).strip()
            return rf"\mathrm{{{spelt}}}" if node.kind == "word" and len(letters) > 1 else spelt
        case "terms":
            return " ".join(signed(texts))
        case "raised":
            has_power = node.parts[0].kind == "symbol" and "^" in texts[0]
            return (f"{{{texts[0]}}}" if has_power else texts[0]) + f"^{{{texts[1]}}}"
        case "brackets":
            return in_brackets(texts[0])
        case "run":
            return node.content.join(texts)
        case "typed":
            return node.expr.latex
        case "symbol":
            drawn = sympy.latex(Symbol(node.expr.name.replace("_hat", "hat")))
            return drawn.replace(r"\epsilon", LATEX["ε"])
        case "scalar":
            as_they_are = {Symbol(name): name for name in texts}
            return sympy.latex(with_names(node, texts, {}), symbol_names=as_they_are)
    return " ".join(texts)


def mathml(node: Node, with_shape: bool = False) -> list[Any]:
    """[tag, attributes, *children] of a typed line, for a browser to build. No text is markup."""
    parts = visible_parts(node) * (node.kind != "rows")
    children = [mathml(part, node.kind in ("product", "line")) for part in parts]
    element: list[Any] = [TAGS.get(node.kind, "mrow"), {}, *children]
    if node.kind in LEAVES:
        content = "∑" if (node.kind, node.content) == ("sign", "Σ") else node.content
        element = [LEAVES[node.kind], ATTRIBUTES.get(content, {}), GLYPHS.get(content, content)]
    elif node.kind == "accent":
        element = ["mover", {"accent": "true"}, *children, ["mo", FIXED, OVER[node.content]]]
    elif node.kind == "rows":
        rows = (row.parts[::2] if row.kind == "cells" else [row] for row in node.parts[::2])
        cells = ([["mtd", {}, mathml(cell)] for cell in row] for row in rows)
        element = ["mtable", {"class": "neq-entries"}, *(["mtr", {}, *row] for row in cells)]
    elif node.kind == "fence" and node.parts[1].kind == "rows":
        element = children[1]  # Its brackets are borders, since few fonts can stretch one.
    elif node.kind == "line" and len(children) == 1:
        element = children[0]
    if with_shape and node.expr is not None and node.expr.is_Matrix:
        shape = ["mtext", {}, plain_sizes(node.expr.shape)]
        return ["munder", {"class": "neq-shaped"}, element, shape]
    return element


def prose(words: str) -> str:
    """Anyone's words as LaTeX, in which they stay words."""
    pieces = OUTSIDE_TEXT.split(" ".join(words.split()))
    return "".join(
        LATEX[piece] + " " * LATEX[piece][-1].isalpha() if k % 2 else rf"\text{{{piece}}}"
        for k, piece in enumerate(pieces)
        if piece
    )


def plain_sizes(sizes: Iterable[Expr]) -> str:
    written = ((size, text(Node("scalar", expr=size))) for size in map(sympy.sympify, sizes))
    return " × ".join(f"({name})" if size.is_Add else name for size, name in written)


def visible_parts(node: Node) -> list[Node]:
    """A Σ over the examples has its limits. A fraction's bar makes round brackets needless."""
    if node.kind == "operator" and isinstance(node.expr, IndexSum):
        _, index, count = node.expr.args
        if index.name == "i" and not count.has(sympy.Dummy):
            first = Node("row", (word("i"), sign("="), word("1")))
            last = Node("row", tuple(map(word, text(Node("scalar", expr=count)).split())))
            return [Node("limits", (sign("Σ"), first, last)), *node.parts[1:]]
    return [
        part.parts[1]
        if node.kind == "fraction" and part.kind == "fence" and part.parts[0].content == "("
        else part
        for part in node.parts
    ]


def with_names(scalar: Node, texts: list[str], names: dict[Expr, str]) -> Expr:
    """SymPy writes a scalar, and sees each part that we have written as a symbol of that name."""
    names = names | {part.expr: name for part, name in zip(scalar.parts, texts, strict=True)}
    return scalar.expr.xreplace({expr: Symbol(name) for expr, name in names.items()})


def signed(terms: list[str]) -> list[str]:
    return [terms[0], *(f"{t[0]} {t[1:]}" if t[0] in "-−" else f"+ {t}" for t in terms[1:])]


def in_brackets(latex: str) -> str:
    if r"\frac" in latex:
        return rf"\left({latex}\right)"
    return rf"\bigl({latex}\bigr)" if "(" in latex else f"({latex})"


def needs_gap(left: str, right: str) -> bool:
    """Words must not run together, as they would in `m log σ`."""
    ends = left[-1].isalnum() and right[0].isalnum()
    is_word = re.search(r"([A-Za-z]{3}|_\w+|\de[-+]?\d+)$", left)
    return ends and bool(is_word or re.match(r"[a-z]{2}|Var|Cov", right))
