"""After Run All, any one cell of any lesson runs again and says the same."""

import re
from collections import defaultdict
from hashlib import sha256

import pytest
from nbclient import NotebookClient

from cell_names import names_in
from lesson_cells import every_lesson, stubs_in
from normaleq.course.lessons import read

TIMING = re.compile(r" *\d[\d,.]* ms\b")


def said(cell):
    """A cell's text, pictures and errors."""
    parts = []
    for output in cell.outputs:
        data = output.get("data", {})
        text = output.get("text") or output.get("evalue") or data.get("text/plain", "")
        parts.append((TIMING.sub("", text), sha256(data.get("image/png", "").encode()).hexdigest()))
    return parts


@every_lesson
def test_every_cell_says_the_same_when_it_is_run_again(path, tmp_path):
    notebook = read(path)
    client = NotebookClient(
        notebook,
        timeout=240,
        allow_errors=True,
        coalesce_streams=True,
        resources={"metadata": {"path": tmp_path}},
    )
    code = [(i, cell) for i, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    with client.setup_kernel():
        first = {i: said(client.execute_cell(cell, i)) for i, cell in code}
        # Backwards, so that no cell has its inputs put right by the one before it.
        again = {i: said(client.execute_cell(cell, i)) for i, cell in reversed(code)}
    assert {i: again[i] for i in again if again[i] != first[i]} == {}


def overloaded(sources):
    """The names that a cell takes from elsewhere, though several cells assign them."""
    homes, borrowed = defaultdict(list), set()
    for position, source in sources.items():
        assigned, needed = names_in(source)
        borrowed |= needed
        for name in assigned:
            homes[name].append(position)
    return {name: homes[name] for name in borrowed if len(homes[name]) > 1}


@every_lesson
def test_a_name_means_one_thing_from_top_to_bottom_solutions_included(path):
    sources = {
        i: cell.source for i, cell in enumerate(read(path).cells) if cell.cell_type == "code"
    }
    for stub in stubs_in(path):
        sources[stub.position] += f"\n{stub.solution}"
    assert overloaded(sources) == {}


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["X = 1", "print(X)", "X = 2"], {"X"}),
        (["X = 1", "X = X + 1"], {"X"}),
        (["m = 1", "def cost(r): return r / m", "for m in (1, 2): pass"], {"m"}),
        (["for k in (1, 2): print(k)", "k = 3; print(k)", "[k for k in (1, 2)]"], set()),
    ],
)
def test_a_reused_name_is_found(cells, names):
    assert set(overloaded(dict(enumerate(cells)))) == names
