"""Read a lesson's exercises out of its notebook."""

import ast
import re
from dataclasses import dataclass

from normaleq.course.lessons import has_tag, read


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
            solution = "\n".join(
                re.findall(r"```python\n(.*?)```", cells[position + 2].source, re.S)
            )
            yield Stub(call.args[0].value, position, cell.source, ast.unparse(call), solution)
