"""Read a lesson's exercises out of its notebook, and make small notebooks."""

import ast
import re
from dataclasses import dataclass

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from normaleq.cells import free_names, names_given, parsed
from normaleq.course.lessons import has_tag, lesson_paths, read
from normaleq.course.refresh import KERNEL

FIRST = "00_start_here.ipynb"
STAND_FOR_ANYTHING = {"A", "B", "b", "score"}  # in a hint
every_lesson = pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)


@dataclass
class Stub:
    name: str
    position: int
    source: str
    check_call: str
    solution: str  # Python that takes the place of all that is above the check
    lines: list[str]  # what the solution types into a DerivationLab
    hint: str


def stubs_in(path):
    cells = read(path).cells
    for position, cell in enumerate(cells):
        if has_tag(cell, "stub"):
            call = ast.parse(cell.source).body[-1].value
            hint, worked = (
                next((later.source for later in cells[position:] if has_tag(later, tag)), "")
                for tag in ("hint", "solution")
            )
            solution, lines = fenced("python", worked), fenced("text", worked).splitlines()
            if lines:
                taking = re.search(r"\w+ = (\w+)\.derivation", cell.source)
                solution = f"{taking[1]}.lines = {lines!r}\n{taking[0]}\n"
            name = call.args[0].value
            yield Stub(name, position, cell.source, ast.unparse(call), solution, lines, hint)


def fenced(language, markdown):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", markdown, re.S))


def to_try(hint, stub):
    """Each call, index and attribute in a hint's code that needs no name from the answer itself."""
    answer = ast.parse(stub.solution)
    own = {node.arg for node in ast.walk(answer) if isinstance(node, ast.arg)}
    own |= {
        n.id
        for n in ast.walk(answer)
        if isinstance(getattr(n, "ctx", 0), ast.Store) and hasattr(n, "id")
    }
    own -= names_given(ast.parse(stub.source))
    trees = [parsed(code) for code in re.findall(r"`([^`]+)`", hint)]
    return [
        ast.unparse(node)
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Call | ast.Subscript | ast.Attribute)
        and not free_names(ast.parse(ast.unparse(node))) & (own | STAND_FOR_ANYTHING)
    ]


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def cell_with(path, text):
    """The position of the first cell that holds the text."""
    return next(i for i, cell in enumerate(read(path).cells) if text in cell.source)


def write(path, *sources):
    cells = [new_code_cell(source) for source in sources]
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), path)
    return path
