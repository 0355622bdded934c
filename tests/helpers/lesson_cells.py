"""Read a lesson's exercises out of its notebook, and make small notebooks."""

import ast
import re
from dataclasses import dataclass

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from normaleq.course.lessons import has_tag, lesson_paths, read
from normaleq.course.refresh import KERNEL

FIRST = "00_start_here.ipynb"
every_lesson = pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)


@dataclass
class Stub:
    name: str
    position: int
    source: str
    check_call: str
    solution: str


def stubs_in(path):
    cells = read(path).cells
    for position, cell in enumerate(cells):
        if has_tag(cell, "stub"):
            call = ast.parse(cell.source).body[-1].value
            worked = next(later for later in cells[position:] if has_tag(later, "solution"))
            solution = "\n".join(re.findall(r"```python\n(.*?)```", worked.source, re.S))
            yield Stub(call.args[0].value, position, cell.source, ast.unparse(call), solution)


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def cell_with(path, text):
    """The position of the first cell that holds the text."""
    return next(i for i, cell in enumerate(read(path).cells) if text in cell.source)


def write(path, *sources):
    cells = [new_code_cell(source) for source in sources]
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), path)
    return path
