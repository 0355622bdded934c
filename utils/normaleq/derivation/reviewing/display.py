"""A report's HTML. Its styles are inline, and suit a light page or a dark one."""

from collections.abc import Iterator
from html import escape
from typing import Any

from ..terms.printer import mathml, text
from ..terms.tree import Node
from .passages import Passage

GREY = "#808080"
MARKS = {
    "proved": ("✓", "#009E73"),
    "tested": ("≈", "#B87A00"),
    "refuted": ("✗", "#D55E00"),
    "assumed": ("", GREY),
    "unread": ("?", GREY),
}
FONTS = "'Latin Modern Math', 'Cambria Math', 'STIX Two Math', 'Noto Sans Math', math"
BREAKS = ("=", "+", "−")
WRAPPING = "flex-wrap: wrap; align-items: baseline"
VERBATIM = "margin: 0.3em 0; padding: 0; background: none; color: inherit; white-space: pre-wrap"
# An untrusted notebook loses its MathML tags, so that ½ would read 12. There each line is text.
WHERE_TRUSTED = (
    "<style>.neq-drawn:has(math) { display: flex !important } "
    ".neq-drawn:has(math) + .neq-as-text { display: none }</style>"
)
BRACKETS = (
    "<style>.neq-entries "
    "{ border: solid; border-width: 0 1.5px; border-radius: 7px; margin: 2px }</style>"
)


def sheet(title: str, heading: list[str], rows: list[str]) -> str:
    top = [f"<strong>{escape(title)}</strong>"] * bool(title) + list(map(escape, heading))
    return (
        '<div class="neq-review tex2jax_ignore mathjax_ignore" '
        'style="max-width: 60em; line-height: 1.45; overflow-wrap: anywhere">'
        + WHERE_TRUSTED
        + BRACKETS * any("<mtable" in one for one in rows)
        + "".join(f'<p style="margin: 0.4em 0">{words}</p>' for words in top)
        + f'<ol style="list-style: none; margin: 0.6em 0; padding: 0">{"".join(rows)}</ol></div>'
    )


def place(words: str, passage: Passage) -> str:
    """The site leads from `data-line` back to the text. A cell's line is not the text's."""
    return words if passage.cell else f'<span data-line="{passage.line}">{words}</span>'


def row(status: str, tree: Node | None, typed: str, where: str, message: str, detail: str) -> str:
    """Only a refuted line is tinted, so that the eye goes there first."""
    (mark, colour), is_wrong = MARKS[status], status == "refuted"
    drawn = typeset(tree) if tree else verbatim(typed)
    size = "1em" if is_wrong else "0.9em"
    said = f'<div style="font-size: {size}">{escape(message)}</div>' * bool(message)
    return (
        f'<li data-status="{status}" style="margin: 0 0 3px; padding: 0.3em 0.6em; '
        f'border-left: 4px solid {colour}{f"; background: {colour}22" * is_wrong}">'
        f'<div style="display: flex; {WRAPPING}; gap: 0 1em">{drawn}'
        '<span style="margin-left: auto; font-size: 0.85em; white-space: nowrap">'
        f'<span aria-hidden="true" style="color: {colour}; font-size: 1.3em">{mark}</span> '
        f"{f'<strong>{status}</strong>' if is_wrong else status}, {where}</span></div>"
        f"{said}{verbatim(detail) * bool(detail)}</li>"
    )


def verbatim(words: str) -> str:
    return f'<pre style="{VERBATIM}; min-width: 0; font-size: 0.85em">{escape(words)}</pre>'


def typeset(tree: Node) -> str:
    """A browser does not break MathML, so each term is a formula of its own."""
    terms: list[list[Any]] = [[]]
    for part in outermost(tree):
        element = mathml(part)
        if part.kind == "sign" and part.content in BREAKS and terms[-1]:
            if len(terms[-1]) > 1 or terms[-1][0][0] != "mo":  # The minus in "= −a" stays close.
                terms.append([])
            element[1] = element[1] | {"form": "prefix" if terms[-1] else "infix"}
        terms[-1].append(element)
    settings = {"displaystyle": "true", "style": f"font-family: {FONTS}; margin: 0.15em 0"}
    return (
        f'<div class="neq-drawn" style="display: none; {WRAPPING}; max-width: 100%; '
        'padding: 0.15em; overflow-x: auto; overflow-y: hidden; font-size: 1.15em">'
        f"{''.join(markup(['math', settings, *term]) for term in terms)}</div>"
        f'<span class="neq-as-text">{escape(text(tree))}</span>'
    )


def outermost(node: Node) -> Iterator[Node]:
    """The terms of a line's sides, and the signs between them."""
    if node.kind in ("line", "sum"):
        for part in node.parts:
            yield from outermost(part)
    else:
        yield node


def markup(element: list[Any] | str) -> str:
    if isinstance(element, str):
        return escape(element)
    tag, attributes, *children = element
    if attributes.get("class") == "neq-shaped":  # The shapes are in the heading.
        return markup(children[0])
    settings = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{settings}>{''.join(map(markup, children))}</{tag}>"
