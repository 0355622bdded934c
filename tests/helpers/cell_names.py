"""Which names a cell gives a value to, and which it takes from other cells."""

import dis
from types import CodeType


def names_in(source):
    """(assigned, borrowed). A name is borrowed if it is read before the cell has assigned it."""
    code = compile(source, "cell", "exec")
    assigned, borrowed = set(), set()
    for step in dis.get_instructions(code):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL", "DELETE_NAME"):
            assigned.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in assigned:
            borrowed.add(step.argval)
    return assigned, borrowed | (read_by_functions(code) - assigned)


def read_by_functions(code):
    names = set()
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            steps = dis.get_instructions(inner)
            names |= {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
            names |= read_by_functions(inner)
    return names
