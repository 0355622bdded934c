"""A code cell and its stored outputs, as HTML."""

import ast
import re
from html import escape

from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

from ...labs.base import STATE_KEY
from ..refresh import NARROW_KEY
from .markup import from_markdown, python_code

FIGURE = re.compile(r"<[\w.]+ (?:size \d+x\d+|object)")  # how a picture is named in text
DRAWING = re.compile(
    r"\b(plt|fig|ax\w*|labs|figures|draw_\w+|\w+_ax)\b|\.(plot|scatter|set|hist|legend)\("
)
CHECKED_LINE = re.compile(r"(.*?)\s*\[(proved|tested|refuted)\] ?(.*)")
PHONE = "screen and (max-width: 600px)"
PICTURES = ["image/png", "image/jpeg", "image/gif"]


def needs_jupyter(what: str) -> str:
    return f'<p class="aside">{escape(what)} Download this lesson, and open it in Jupyter.</p>'


def fold_name(cell: NotebookNode) -> str:
    """What a cell is called if it is mostly plumbing, which the reader need not see."""
    try:
        body = ast.parse(cell.source).body
    except SyntaxError:
        return ""
    imports = sum(isinstance(node, ast.Import | ast.ImportFrom) for node in body)
    drawing = sum(bool(DRAWING.search(ast.unparse(node))) for node in body)
    is_drawn = any("image/png" in output.get("data", {}) for output in cell.outputs)
    is_for_drawing = any(getattr(node, "name", "").startswith("draw_") for node in body)
    is_lab = any(STATE_KEY in output.get("metadata", {}) for output in cell.outputs)
    if is_lab or (is_drawn and 2 * (drawing + imports) >= len(body)):
        return "The code that draws this"
    if imports > 1 or 0 < imports == len(body):
        return "Imports and set-up"
    return "Set-up for the next figure" * is_for_drawing


def code(cell: NotebookNode) -> str:
    html = python_code(cell.source) if cell.source.strip() else ""
    if name := fold_name(cell):
        return f'<details class="plumbing"><summary>{name}</summary>{html}</details>'
    return html


def picture(output: NotebookNode, kind: str, alt: str, position: int) -> str:
    text = output.data.get("text/plain", "")
    source = f"data:{kind};base64,{''.join(output.data[kind].split())}"
    image = f'<img src="{source}" alt="{escape(alt or text)}">'
    if lab := output.metadata.get(STATE_KEY):
        state = f'data-state="{escape(lab["state"])}" data-cell="{position}"'
        return f'<div data-lab="{escape(lab["script"])}" {state}>{image}</div>'
    if (narrow := output.metadata.get(NARROW_KEY, {})).get("version") == 1:
        copy = f"data:image/webp;base64,{escape(narrow['webp'])}"
        image = f'<picture><source media="{PHONE}" srcset="{copy}">{image}</picture>'
    note = needs_jupyter("This is only a picture.") * bool(text and not FIGURE.match(text))
    return f'<div class="output">{image}</div>{note}'


def checked_lines(text: str) -> str:
    """A chain as text that wraps. On a phone it replaces the formula, whose marks would be cut."""
    rows = []
    for line in text.splitlines():
        found = CHECKED_LINE.fullmatch(line)
        formula, status, reason = map(escape, found.groups() if found else (line, "", ""))
        mark = f' <small><b class="{status}">{status}</b> {reason}</small>' * bool(status)
        rows.append(f"<p>{formula.strip()}{mark}</p>")
    return f'<div class="narrow mathjax_ignore">{"".join(rows)}</div>'


def shown(output: NotebookNode, alt: str, position: int) -> str:
    data = output.get("data", {})
    text = output.get("text") or data.get("text/plain", "")
    if output.output_type == "error":
        text = f"{output.ename}: {output.evalue}"
    # In JupyterLab's order of preference, but for a lab, whose picture holds its state.
    if "text/html" in data and STATE_KEY not in output.metadata:
        return f'<div class="output wide">{data["text/html"]}</div>'
    if "text/markdown" in data:
        return f'<div class="output">{from_markdown(data["text/markdown"])}</div>'
    if "text/latex" in data:
        latex = data["text/latex"].strip()
        formula = f'<div class="output math display">{escape(latex)}</div>'
        is_chain = CHECKED_LINE.search(text)
        return f'<div class="chain">{formula}{checked_lines(text)}</div>' if is_chain else formula
    if "image/svg+xml" in data:
        return f'<div class="output">{data["image/svg+xml"]}</div>'
    if kind := next((kind for kind in PICTURES if kind in data), None):
        return picture(output, kind, alt, position)
    if text.startswith("IntProgress("):
        return ""
    return f'<pre class="output wide">{escape(strip_ansi(text).rstrip())}</pre>'


def outputs(cell: NotebookNode, position: int) -> str:
    return "".join(shown(out, cell.metadata.get("alt", ""), position) for out in cell.outputs)
