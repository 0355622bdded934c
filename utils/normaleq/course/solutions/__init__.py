"""Take every form of solution out of a notebook.

Each line is given a fate: by its cell's tags, by a marked block (`lines`), by a comment (`code`)
or by a fold or a heading (`prose`). Code that is cut leaves blanks that can be filled in.
"""

import ast
import re
from copy import deepcopy
from html import unescape
from urllib.parse import unquote

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell

from ...cells import checks_in, parsed
from .. import CourseError
from ..deck import STYLES_KEY
from . import code, prose
from .lines import Fate, Line, cut, cut_blocks

TAG = re.compile(
    r"(?i)(?<![a-z])(?:solutions?|solns?|sol|(?:model|hidden).(?:answer|test)s?|remove.cell"
    r"|(?:instructor|teacher)s?(?:.only|.notes?|$))\b"
)
ANSWER_TAG = re.compile(r"(?i)answers?(?:.key)?")
# Any other entry may hold typed lines, a widget's state, tests, or a digest of the solution.
OF_A_NOTEBOOK = {"kernelspec", "language_info", "title", "authors", "rise", "jupyterlab-deck"}
OF_A_NOTEBOOK |= {STYLES_KEY}
OF_A_CELL = {"tags", "slideshow", "alt", "needs", "jupyter", "editable", "deletable", "nbgrader"}
OF_A_CELL |= {"format", "raw_mimetype", "jupyterlab-deck", STYLES_KEY}


def is_code(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and not re.match(r"\s*%%(markdown|html|latex)", cell.source)


def is_tagged(cell: NotebookNode) -> bool:
    """A cell tagged `answer` may instead be the place for one."""
    tags = [tag.strip().replace("_", "-") for tag in cell.metadata.get("tags", [])]
    is_answer = any(map(ANSWER_TAG.fullmatch, tags))
    if is_answer and is_code(cell):
        is_answer = not (code.BLANK.search(cell.source) or checks_in(parsed(cell.source)))
    return is_answer or any(map(TAG.search, tags))


def fates_of(cells: list[NotebookNode]) -> list[list[Line]]:
    """A marked block, or a section headed "Solution", may run over several cells."""
    block, began, sections = None, 0, prose.Sections()
    sources = prose.without_folds([prose.OTTER_FENCE.sub(r"\1", cell.source) for cell in cells])
    fates = [[Line(text) for text in source.split("\n")] for source in sources]
    for number, (cell, lines) in enumerate(zip(cells, fates, strict=True), 1):
        ends_block, opens = cut_blocks(lines, is_code(cell))
        if ends_block and not block:
            raise CourseError(f"cell {number} ends a solution that was not begun. Mark its start.")
        if is_code(cell):
            code.cut_comments(lines)
        is_marked = any(line.fate is not Fate.KEPT for line in lines)
        is_stub = is_code(cell) and code.BLANK.search(cell.source)
        if is_stub or {"exercise", "stub"} & {*cell.metadata.get("tags", [])}:
            sections.close()
        if is_tagged(cell) or block is Fate.GONE or is_settings(cell):
            for line in lines:
                line.fate = Fate.GONE
        elif (block and not ends_block) or cell.metadata.get("nbgrader", {}).get("solution"):
            cut([] if is_marked or is_stub else lines, Fate.BLANK)
        elif not is_code(cell):
            sections.cut(lines)
        elif sections.level:
            cut(lines, Fate.WORKED)
        block, began = (opens, number) if ends_block or not block else (block, began)
    if block:
        raise CourseError(f"cell {began} begins a solution that never ends. Mark its end.")
    return fates


def is_settings(cell: NotebookNode) -> bool:
    """Otter's cells between the questions."""
    fenced = prose.OTTER_FENCE.fullmatch(cell.source.strip())
    source = fenced[1] if fenced else cell.source * (cell.cell_type == "raw")
    return bool(prose.OTTER_SETTINGS.match(source))


def cells_left(notebook: NotebookNode) -> dict[int, NotebookNode]:
    """What students get of each cell, by the cell's number in the original."""
    pairs = list(zip(notebook.cells, fates_of(notebook.cells), strict=True))
    of_code = [lines for cell, lines in pairs if is_code(cell)]
    is_cut = any(line.fate is not Fate.KEPT for lines in of_code for line in lines)
    rest = [node for lines in of_code * is_cut for node in code.what_is_left(lines).body]
    left = {}
    for number, (cell, lines) in enumerate(pairs, 1):
        if not is_code(cell):
            source = prose.with_room(lines)
        elif all(line.fate is Fate.KEPT for line in lines):
            source = code.text_of(lines)
        else:
            source = code.with_blanks(lines, ast.Module(rest, []))
        if source.strip() or (source == cell.source and not is_tagged(cell)):
            left[number] = remade(cell, source)
    return left


def remade(original: NotebookNode, source: str) -> NotebookNode:
    cell = deepcopy(original)
    cell.metadata = only(OF_A_CELL, cell.metadata)
    cell.metadata.get("nbgrader", {}).pop("checksum", None)
    if source != cell.source:
        cell.source = source.strip("\n")
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    if "attachments" in cell:
        plain = unquote(unescape(source))
        shown = {name for name in cell.attachments if unquote(f"attachment:{name}") in plain}
        cell.attachments = only(shown, cell.attachments)
    return cell


def only(keys: set[str], entries: NotebookNode) -> NotebookNode:
    return from_dict({key: value for key, value in entries.items() if key in keys})


def with_cells(notebook: NotebookNode, cells: list[NotebookNode]) -> NotebookNode:
    metadata = only(OF_A_NOTEBOOK, notebook.metadata)
    return from_dict({**notebook, "metadata": metadata, "cells": cells})


def without_solutions(notebook: NotebookNode) -> NotebookNode:
    return with_cells(notebook, list(cells_left(notebook).values()))


def text_without_solutions(text: str, is_python: bool) -> str:
    """A module or a Markdown document is cut as one cell would be."""
    cell = new_code_cell(text) if is_python else new_markdown_cell(text)
    return "".join(left.source for left in cells_left(from_dict({"cells": [cell]})).values())
