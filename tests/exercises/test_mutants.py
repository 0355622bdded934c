"""Each printed function, changed in one small way, fails unless it still means the same."""

import ast
import re
from copy import deepcopy

import pytest

from lesson_cells import stubs_in
from normaleq import check
from normaleq.course.lessons import lesson_paths, read
from normaleq.in_page.lesson import Lesson

OTHERS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div], ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult], ast.Pow: [ast.Mult], ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt], ast.Gt: [ast.Lt],
}  # fmt: skip
STUBS = [(path, s) for path in lesson_paths() for s in stubs_in(path) if "def " in s.solution]
# The mutants that are right too, by how the new part begins: a sign that is squared away,
# the order of an inner product, a constant that cancels, and a rank that cannot fall.
SAME = {
    "cost": ["y.ravel() - X @ theta"],
    "is_determined": ["np.linalg.matrix_rank(np.vstack([X, x_new])) <= "],
    "r_squared_gain": ["0", "2", "columns @ np.linalg.lstsq(columns, y)[0] - y", "y.mean() - y"],
    "original_units": ["mean @ slopes"],
    "leave_one_out": [
        "X[i] @ ridge(X[others], y[others], lam) - y[i]",
        "ridge(X[others], y[others], lam) @",
    ],
    "f_statistic": ["X @ np.linalg.lstsq(X, y)[0] - y"],
    "cost_from_sums": ["Xty @ theta"],
    "least_median_line": ["with_ones(x) @ theta - y"],
    "mend_standard_errors": ["X @ normal_equation(X, y) - y"],
    "prediction_interval": ["X @ best - y", "best @ x", "np.linalg.solve(X.T @ X, x) @ x"],
    "indicators_for_new_rows": ["[[float("],
    "honest_errors": ["trial.predict(x[test]) - y[test]", "y[~test].mean() - y[test]"],
}


def changes(node, arguments):
    """The expressions that might be written for this one."""
    match node:
        case ast.BinOp(left, operator, right):
            yield from (ast.BinOp(left, other(), right) for other in OTHERS[type(operator)])
            yield from (left, right)
            if not isinstance(operator, ast.Add | ast.Mult):
                yield ast.BinOp(right, operator, left)
        case ast.Compare(left, [operator], [right]):
            yield from (ast.Compare(left, [other()], [right]) for other in OTHERS[type(operator)])
            yield ast.Compare(ast.BinOp(left, ast.Pow(), ast.Constant(2)), [operator], [right])
        case ast.Constant(int() | float() as number) if not isinstance(number, bool):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Attribute(inner, "T") | ast.UnaryOp(_, inner) | ast.Subscript(inner):
            yield inner
        case ast.Call(ast.Attribute(inner, name), given) if (
            ast.unparse(inner) != "np" and not given
        ):
            yield inner
        case ast.Call(ast.Attribute(inner, name), [first, *rest], options):
            yield first
            for other in {"mean": ["sum", "median"], "median": ["mean"], "sum": ["mean"]}.get(
                name, []
            ):
                yield ast.Call(ast.Attribute(inner, other, ast.Load()), [first, *rest], options)
        case ast.Name(name, ast.Load()) if name in arguments:
            yield from (ast.Name(other, ast.Load()) for other in arguments if other != name)


def mutants(function):
    arguments = [argument.arg for argument in function.args.args]
    counts = (
        n for n in ast.walk(function) if re.fullmatch(r"len\(\w+\)|\w+\.shape", ast.unparse(n))
    )
    counted = {name for count in counts for name in ast.iter_child_nodes(count)}  # len(X) is len(y)
    for position, node in enumerate(ast.walk(function)):
        for new in changes(node, arguments):
            if node in counted or ast.unparse(new) == ast.unparse(node):
                continue
            copy = deepcopy(function)
            target = list(ast.walk(copy))[position]
            target.__class__, target.__dict__ = type(new), deepcopy(vars(new))
            yield ast.unparse(new), ast.unparse(ast.fix_missing_locations(copy))


@pytest.mark.parametrize(("path", "stub"), STUBS, ids=[stub.name for _, stub in STUBS])
@pytest.mark.filterwarnings("ignore")
def test_no_wrong_mutant_of_a_solution_passes(path, stub):
    cells = enumerate(read(path).cells)
    code = {i: c.source for i, c in cells if c.cell_type == "code" and "check(" not in c.source}
    function = next(node for node in ast.parse(stub.solution).body if type(node) is ast.FunctionDef)
    names = Lesson(code, {}).show(ast.unparse(function), "", stub.position, "solution")
    assert check(stub.name, names[function.name])
    survivors, tried = [], list(mutants(function))
    for label, source in tried:
        exec(source, names)
        if check(stub.name, names[function.name]):
            survivors.append(label)
    assert len(tried) >= 3
    assert [new for new in survivors if not new.startswith((*SAME.get(stub.name, []),))] == []
