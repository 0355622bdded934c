"""Time a verdict on each line of lesson 03, beside an earlier commit's `compare`.

python tests/benchmarks/line_verdicts.py [COMMIT]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT, ROUNDS = Path(__file__).parents[2], 15
START = "J = (Xθ - y)'(Xθ - y) / 2m"
COST = "(X*t - y).T * (X*t - y) / (2*m)"
GRADIENT = "(2*X.T*X*t - 2*X.T*y) / (2*m)"
# The lines before, the typed line, and the same step in SymPy.
STEPS = {
    "multiply out": (
        START,
        "= (θ'X'Xθ - θ'X'y - y'Xθ + y'y) / 2m",
        f"{COST}, (t.T*X.T*X*t - t.T*X.T*y - y.T*X*t + y.T*y) / (2*m)",
    ),
    "merge the cross terms": (
        START,
        "= (θ'X'Xθ - 2y'Xθ + y'y) / 2m",
        f"{COST}, (t.T*X.T*X*t - 2*y.T*X*t + y.T*y) / (2*m)",
    ),
    "differentiate": (START, "∇J = (2X'Xθ - 2X'y) / 2m", f"({COST}).diff(t), {GRADIENT}"),
    "factor": (
        f"{START}\n∇J = (2X'Xθ - 2X'y) / 2m",
        "= X'(Xθ - y) / m",
        f"{GRADIENT}, X.T * (X*t - y) / m",
    ),
    "a lost term, stopped": (
        START,
        "= (θ'X'Xθ - 2y'Xθ) / 2m",
        f"{COST}, (t.T*X.T*X*t - 2*y.T*X*t) / (2*m)",
    ),
}


def time_compare(_before, _typed, in_sympy):
    import sympy

    from normaleq.derivation import compare

    m, n = sympy.symbols("m n", positive=True, integer=True)
    shapes = {"X": (m, n + 1), "y": (m, 1), "t": (n + 1, 1)}
    letters = {name: sympy.MatrixSymbol(name, *shape) for name, shape in shapes.items()}
    sides = eval(in_sympy, letters | {"m": m})  # Building the sides is not counted.
    return timed(lambda: compare(*sides))


def time_lab(before, typed, _in_sympy):
    from normaleq.derivation import Notation
    from normaleq.labs import DerivationLab

    lab = DerivationLab(Notation("X: m x (n+1); y: m; θ: n+1"), before, goal="∇J = X'(Xθ - y) / m")
    return timed(lambda: setattr(lab, "lines", [typed]))


def timed(action):
    from sympy.core.cache import clear_cache

    # A reader never types the same line twice. Only the grammar, built once, is kept.
    clear_cache()
    for name, module in list(sys.modules.items()):
        for member in vars(module).values() if name.startswith("normaleq.derivation") else ():
            if hasattr(member, "cache_clear") and member.__name__ != "parser":
                member.cache_clear()
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def medians(timer):
    return [median(timer(*step) for _ in range(ROUNDS)) for step in STEPS.values()]


def in_a_process(timer, package):
    code = f"import line_verdicts as own; print(own.medians(own.{timer.__name__}))"
    path = {"PYTHONPATH": os.pathsep.join([str(package), str(Path(__file__).parent)])}
    return json.loads(subprocess.check_output([sys.executable, "-c", code], env=os.environ | path))


def main(earlier="3c668d1"):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
        subprocess.run(["git", "checkout", "--quiet", earlier], cwd=folder, check=True)
        then = in_a_process(time_compare, Path(folder) / "utils")
    now = in_a_process(time_lab, ROOT / "utils")
    print(f"| Line | `compare` at {earlier}, ms | The lab, ms | Ratio |\n|:--|--:|--:|--:|")
    for name, old, new in zip(STEPS, then, now, strict=True):
        print(f"| {name} | {old:.0f} | {new:.0f} | {new / old:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
