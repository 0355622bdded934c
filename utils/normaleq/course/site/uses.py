"""What an exercise's code rests on: the labs that it reads, and what the page's Python lacks."""

import ast
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from nbformat import NotebookNode

from ...cells import free_names, names_given, names_read, needed_for, parsed, statements
from ...in_page.stand_ins import OFFERED
from ...labs.base import STATE_KEY
from ..solutions.code import BLANK


class Uses(NamedTuple):
    labs: Sequence[str] = ()  # their keys
    is_a_lab: bool = False  # It only passes on a lab's lines, and has no blank of its own.
    missing: str = ""


NOTHING = Uses()


def labs_in(cell: NotebookNode) -> dict[str, NotebookNode]:
    """The outputs that are derivation labs, by key."""
    notes = [(out, out.get("metadata", {}).get(STATE_KEY, {})) for out in cell.outputs]
    labs = [(out, note["state"]) for out, note in notes if note.get("script") == "derivation_lab"]
    return {json.loads(state)["_problem"]["key"]: out for out, state in labs}


def passes_on(node: ast.stmt) -> bool:
    """Unlike `answer = None`, or a function, which are there to be rewritten."""
    return not isinstance(node, ast.FunctionDef) and bool(names_read(node) or imported_by(node))


def imported_by(node: ast.AST) -> list[str]:
    prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    is_import = isinstance(node, ast.Import | ast.ImportFrom)
    return [prefix + alias.name for alias in getattr(node, "names", []) if is_import]


def is_in_the_page(name: str, companions: Iterable[str]) -> bool:
    package = name.partition(".")[0]
    own = {part.removesuffix(".py") for file in companions for part in file.split("/")}
    is_offered = any(f"{name}.".startswith(f"{offered}.") for offered in OFFERED.split())
    return is_offered or name == "normaleq" or package in own | sys.stdlib_module_names


def uses_of(
    stubs: list[int], cells: Mapping[int, NotebookNode], companions: Sequence[str]
) -> dict[int, Uses]:
    """`cells` are all of a lesson's code. Both are by position."""
    every = list(statements({k: cell.source for k, cell in cells.items() if k not in stubs}))

    def uses(position: int) -> Uses:
        stub = parsed(cells[position].source)
        needed = needed_for(free_names(stub), [s for s in every if s.cell < position])
        nodes = [*(statement.node for statement in needed), *stub.body]
        makers = [node for node in nodes if "DerivationLab(" in ast.unparse(node)]
        names = {name for maker in makers for name in names_given(maker)}
        showing = [c for k, c in cells.items() if k <= position and labs_in(c)]
        last = [c for c in showing if names & names_read(parsed(c.source))][-1:]
        keys = [key for cell in last for key in labs_in(cell)]
        is_blank = BLANK.search(cells[position].source) or not all(map(passes_on, stub.body))
        imports = [name for node in nodes for name in imported_by(node)]
        lacked = [name for name in imports if not is_in_the_page(name, companions)]
        return Uses(keys, bool(keys) and not is_blank, "".join(lacked[:1]))

    return {position: uses(position) for position in stubs}
