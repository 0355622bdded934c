"""Two more tests of each lesson, in the kernel in which nbval has just run it."""

import ast
import re
from hashlib import sha256

import pytest
from nbformat.v4 import output_from_msg
from nbval.plugin import IPyNbFile, coalesce_streams

from lesson_cells import stubs_in, to_try
from normaleq.cells import names_given
from normaleq.course.lessons import has_tag, lesson_paths

TIMING = re.compile(r" *\d[\d,.]* ms\b")
# The names are those given above the stub. Arrays are copied, so that no answer leaks to the next.
TRY_SOLUTION = """
import copy, numpy
names = {name: lesson[name] for name in known if name in lesson}
names |= {name: copy.deepcopy(v) for name, v in names.items() if isinstance(v, numpy.ndarray)}
exec(stub, blank := dict(names))
untouched = eval(call, blank)
for code in hinted:
    eval(code, blank)
exec(solution, names)
solved = eval(call, names)
print(f"\\n{untouched.status, solved.passed or repr(solved)}")
"""


def outputs_of(lesson, source):
    outputs = []

    def keep(message):
        if message["msg_type"] in ("stream", "display_data", "execute_result", "error"):
            outputs.append(output_from_msg(message))

    timeout = lesson.config.option.nbval_cell_timeout
    lesson.kernel.kc.execute_interactive(
        source, output_hook=keep, timeout=timeout, store_history=False, stop_on_error=False
    )
    return coalesce_streams(outputs)


def said(outputs):
    """A cell's text, pictures and errors."""
    parts = []
    for output in outputs:
        data = output.get("data", {})
        text = output.get("text") or output.get("evalue") or data.get("text/plain", "")
        parts.append((TIMING.sub("", text), sha256(data.get("image/png", "").encode()).hexdigest()))
    return parts


def every_cell_says_the_same_when_it_is_run_again(lesson, cells):
    # Backwards, so that no cell has its inputs put right by the one before it.
    again = {item.name: said(outputs_of(lesson, item.cell.source)) for item in reversed(cells)}
    assert again == {item.name: said(item.test_outputs) for item in cells}


def each_solution_passes_and_each_stub_is_not_yet(lesson, _):
    verdicts = {}
    for stub in stubs_in(lesson.path):
        above = [cell for cell in lesson.nb.cells[: stub.position] if cell.cell_type == "code"]
        code = "\n".join(cell.source for cell in above if not has_tag(cell, "stub"))
        given = {"stub": stub.source, "call": stub.check_call, "solution": stub.solution}
        given["known"] = names_given(ast.parse(code))
        given["hinted"] = to_try(stub.hint, stub)
        trial = f"exec({TRY_SOLUTION!r}, {given!r} | dict(lesson=globals()))"
        outputs = outputs_of(lesson, trial)
        errors = [f"{out.ename}: {out.evalue}" for out in outputs if out.output_type == "error"]
        printed = "".join(out.text for out in outputs if out.get("name") == "stdout")
        verdicts[stub.name] = errors or printed.splitlines()[-1]
    assert verdicts == dict.fromkeys(verdicts, "('not yet', True)") != {}


class AfterRunAll(pytest.Item):
    def __init__(self, *, test, cells, **node):
        super().__init__(name=test.__name__, **node)
        self.test, self.cells = test, cells

    def runtest(self):
        for item in self.cells:
            if item.test_outputs is None:  # -k or --last-failed left it out.
                item.test_outputs = outputs_of(self.parent, item.cell.source)
        self.test(self.parent, self.cells)

    def repr_failure(self, excinfo):
        return super().repr_failure(excinfo, style="short")

    def reportinfo(self):
        return self.path, 0, self.name


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and collector.path.resolve() in lesson_paths():
        cells = list(report.result)
        tests = [every_cell_says_the_same_when_it_is_run_again]
        tests += [each_solution_passes_and_each_stub_is_not_yet] * any(stubs_in(collector.path))
        report.result += [AfterRunAll.from_parent(collector, test=t, cells=cells) for t in tests]
    return report
