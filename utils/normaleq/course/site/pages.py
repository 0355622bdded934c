"""A lesson as a page of MyST Markdown."""

import re
from base64 import b64decode
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from ...labs.base import STATE_KEY
from ..lessons import has_tag, read

FIGURE = re.compile(r"<\w+ size \d+x\d+")  # how Matplotlib names a figure in text
INTRODUCTION = (
    "On this page the labs are live, but the code is not. To run a cell or check an answer, open "
    "{{download}}`this lesson <{name}>` in Jupyter, with `normaleq` installed."
)


def fenced(kind: str, text: str) -> str:
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{kind}\n{text.rstrip()}\n{fence}"


def raw(html: str) -> str:
    return fenced("{raw} html", html)


def needs_python(what: str) -> str:
    return raw(f'<p class="needs-python">{what} needs Python. Open this lesson in Jupyter.</p>')


def picture(output: NotebookNode, alt: str, file: Path) -> str:
    file.write_bytes(b64decode(output.data["image/png"]))
    image = f'<img src="_static/{file.name}" alt="{escape(alt)}">'
    lab = output.metadata.get(STATE_KEY)
    if lab is None:
        return raw(f'<div class="output">{image}</div>')
    attributes = f'data-lab="{escape(lab["script"])}" data-state="{escape(lab["state"])}"'
    return raw(f"<div {attributes}>{image}</div>")


def shown(output: NotebookNode, cell: NotebookNode, file: Path) -> list[str]:
    data = output.get("data", {})
    text = output.get("text") or data.get("text/plain", "")
    if "image/png" in data:
        is_widget = not FIGURE.match(text) and STATE_KEY not in output.metadata
        alt = cell.metadata.get("alt", text)
        return [picture(output, alt, file), *[needs_python("Using this")] * is_widget]
    if "text/latex" in data:
        formula = escape(data["text/latex"].strip().strip("$"))
        return [raw(f'<div class="output math">\\({formula}\\)</div>')]
    if "text/html" in data:
        return [raw(f'<div class="output">{data["text/html"]}</div>')]
    if text.startswith("IntProgress("):
        return [needs_python("The progress bar")]
    return [raw(f'<pre class="output">{escape(text.rstrip())}</pre>')]


def blocks(cell: NotebookNode, picture_stem: Path) -> list[str]:
    if cell.cell_type != "code":
        return [re.sub(r"\]\((\w+)\.ipynb", r"](\1.md", cell.source)]
    parts = [fenced("python", cell.source)]
    if has_tag(cell, "stub"):
        return [*parts, needs_python("Checking an answer")]
    for k, output in enumerate(cell.outputs):
        parts += shown(output, cell, Path(f"{picture_stem}_{k}.png"))
    return parts


def write_page(lesson: Path, folder: Path) -> None:
    parts = [
        block
        for index, cell in enumerate(read(lesson).cells)
        for block in blocks(cell, folder / "static" / f"{lesson.stem}_{index}")
    ]
    title, _, rest = "\n\n".join(parts).partition("\n")
    note = fenced("{note}", INTRODUCTION.format(name=f"notebooks/{lesson.name}"))
    (folder / f"{lesson.stem}.md").write_text(f"{title}\n\n{note}\n{rest}\n", encoding="utf-8")
    (folder / "notebooks").mkdir(exist_ok=True)
    (folder / "notebooks" / lesson.name).write_bytes(lesson.read_bytes())
