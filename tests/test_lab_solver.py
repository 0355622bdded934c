"""A lab follows its solver's newest definition, in a real IPython shell."""

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

LAB = "from normaleq.labs import FitLab\nlab = FitLab([0, 1], [1, 3], solver={})"


@pytest.fixture
def cell():
    """cell(source) runs it, and returns the lab's text form."""
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))

    def run(source):
        shell.run_cell(source, store_history=True)
        return repr(shell.user_ns.get("lab"))

    yield run
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("solver", ["mine", "lambda X, y: mine(X, y)"])
def test_breaking_and_mending_the_function_reach_the_lab(cell, solver):
    cell("def mine(X, y): return [1, 2]")
    assert "your solver gives θ = (1, 2)" in cell(LAB.format(solver))
    assert "ZeroDivisionError" in cell("def mine(X, y): return 1 / 0\nmine(0, 0)")
    assert "your solver gives θ = (3, 4)" in cell("def mine(X, y): return [3, 4]")
    assert "your solver gives θ = (3, 4)" in cell("lab.points = [(1, 1), (2, 5)]")


def test_a_function_defined_after_the_lab_or_after_a_gap_is_followed(cell):
    assert "NameError" in cell("def mine(X, y): return later()\n" + LAB.format("mine"))
    assert "gives θ = (5, 6)" in cell("def later(): return [5, 6]")
    cell("del mine")
    assert "gives θ = (7, 8)" in cell("def mine(X, y): return [7, 8]")


def test_another_function_of_the_same_name_is_not_taken_up(cell):
    cell("from normaleq import solvers\n" + LAB.format("solvers.svd"))
    cell("def svd(X, y): return [0, 0]")
    assert "your solver gives θ = (1, 2)" in cell("def svd(X, y): return [9, 9]")


def test_other_cells_neither_run_the_solver_nor_get_its_prints(cell, capsys):
    cell("calls = []\ndef mine(X, y): calls.append(1); print('hello')\n" + LAB.format("mine"))
    capsys.readouterr()
    cell("x = 1")
    cell("print(len(calls))")
    cell("def mine(X, y): calls.append(1); print('hello')")
    cell("lab.close()")
    cell("def mine(X, y): calls.append(1)")
    cell("print(len(calls))")
    assert capsys.readouterr().out.split() == ["1", "2"]
