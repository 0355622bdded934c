"""Answer a notebook as a student would, and read the marks."""

import csv

import nbformat

from lesson_cells import stubs_in
from normaleq.course.lessons import read, without_solutions


def answered(path, **own):
    """The notebook with its printed solutions, except where `own` has code for an exercise."""
    notebook = read(path)
    for stub in stubs_in(path):
        blank = stub.source.rpartition("check(")[0]
        code = own.get(stub.name, stub.solution)
        notebook.cells[stub.position].source = f"{blank}\n{code}\n{stub.check_call}"
    return without_solutions(notebook)


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def marks_in(table):
    with table.open(encoding="utf-8-sig", newline="") as file:
        return {row.pop("notebook"): row for row in csv.DictReader(file)}
