"""Find the few statements of a lesson that an answer needs. The rest could not run in a page."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from typing import NamedTuple


class Statement(NamedTuple):
    cell: int
    node: ast.stmt
    gives: set[str]
    needs: set[str]


def names_read(tree: ast.AST) -> set[str]:
    """The names that the code takes from outside any function or comprehension of its own."""
    inner = {name for child in ast.iter_child_nodes(tree) for name in names_read(child)}
    if isinstance(tree, ast.Name) and isinstance(tree.ctx, ast.Load):
        return {tree.id}
    if isinstance(tree, ast.FunctionDef | ast.Lambda):
        inner -= {node.arg for node in ast.walk(tree.args) if isinstance(node, ast.arg)}
        return inner - stored_in(ast.walk(tree))
    for loop in getattr(tree, "generators", []):
        inner -= stored_in(ast.walk(loop.target))
    return inner


def stored_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def names_given(node: ast.AST) -> set[str]:
    """The names that a statement assigns, or changes in place as `D[0, 0] = 0` does."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("load_checkers"):
        return {"check"}
    if isinstance(node, ast.Attribute) and node.attr == "set_printoptions":
        return names_read(node.value)
    if isinstance(node, ast.Lambda | ast.comprehension):
        return set()
    if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
        return names_read(node.value)
    return stored_in([node]).union(*map(names_given, ast.iter_child_nodes(node)))


def one_import_each(node: ast.stmt) -> Iterator[ast.stmt]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            single = copy(node)
            single.names = [alias]
            yield single
    else:
        yield node


def statements(cells: Mapping[int, str]) -> Iterator[Statement]:
    for cell, source in cells.items():
        try:
            body = ast.parse(source).body
        except SyntaxError:  # IPython's own syntax, such as %timeit
            continue
        for node in (single for whole in body for single in one_import_each(whole)):
            yield Statement(cell, node, names_given(node), names_read(node))


def free_names(tree: ast.Module) -> set[str]:
    """What a cell takes from other cells."""
    wanted: set[str] = set()
    own: set[str] = set()
    for node in tree.body:
        wanted |= names_read(node) - own
        own |= names_given(node)
    return wanted


def needed_for(names: set[str], earlier: list[Statement]) -> list[Statement]:
    """In the lesson's order."""
    wanted, found = set(names), []
    for statement in reversed(earlier):
        if statement.gives & wanted:
            found.append(statement)
            is_fresh = isinstance(statement.node, ast.Assign) and not (
                statement.gives & statement.needs
            )
            wanted = (wanted - statement.gives if is_fresh else wanted) | statement.needs
    return found[::-1]
