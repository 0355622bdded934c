"""Runs inside a submission's kernel. Each `check` in its code is judged here, and written down."""

import ast
import builtins
import json
import os
import sys
from pathlib import Path
from typing import Any

from IPython import get_ipython

from ...exercises import checker, latest, read_checkers, verdict_of
from ...labs import keeping

RECORD = "__normaleq_record__"


class TakeOverChecks(ast.NodeTransformer):
    """The notebook's own `check` may be anything, so it is never called."""

    def __init__(self, names: list[str]) -> None:
        self.names = names

    def visit_Call(self, call: ast.Call) -> ast.AST:
        self.generic_visit(call)
        called = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        given = [*call.args, *(keyword.value for keyword in call.keywords)]
        if called == "check" and given and getattr(given[0], "value", None) in self.names:
            call.func = ast.copy_location(ast.Name(RECORD, ast.Load()), call.func)
        return call


def set_up(names: list[str], checkers: list[str], lines: dict[str, list[str]], log: str) -> None:
    own = {name: judge for file in checkers for name, judge in read_checkers(Path(file)).items()}

    def record(exercise_name: str, answer: Any) -> Any:
        verdict = latest[exercise_name] = verdict_of(checker(exercise_name, own), answer)
        with open(log, "a", encoding="utf-8") as file:
            print(json.dumps([exercise_name, verdict.status, verdict.message]), file=file)
        return verdict

    setattr(builtins, RECORD, record)
    keeping.copies.update({("", key): typed for key, typed in lines.items()})
    shell: Any = get_ipython()
    shell.ast_transformers.append(TakeOverChecks(names))
    # IPython's own would end the kernel a cell late.
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    shell.system = lambda _command: None  # `!pip install` must not change the marker's Python.
    # Nobody looks at the output, and drawing it takes most of a lesson's time.
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
