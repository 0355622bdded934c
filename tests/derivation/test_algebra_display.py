"""How checked algebra reads."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from sympy import Identity

from derivation_symbols import A, D, X, best, d, e, lam, m, theta, y
from normaleq.derivation import Derivation, group

SCRIPT = """
from derivation_symbols import *
from sympy import Eq
from normaleq.derivation import compare
result = compare(cost(best + d), cost(best) + lam * r.T * r, [Eq(X.T * X * best, X.T * y)])
print(ascii(repr(result) + result._repr_latex_()))
"""


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (y - X * theta, "y − Xθ"),
        (X * (best + d) - y, "X(θ̂ + d) − y"),
        (X.T * X + lam * D, "XᵀX + λD"),
        (theta + (X.T * X).I * X.T * e, "θ + (XᵀX)⁻¹Xᵀe"),
        ((Identity(m) - X * X.T) ** 2, "(I − XXᵀ)²"),
        (0.5 * A, "(1/2)A"),
        (group(-y, X * theta), "−y + Xθ"),
        (group(X * theta).T * y, "(Xθ)ᵀy"),
        (y - group(y, -e), "y − (y − e)"),
    ],
)
def test_line_reads_as_written(line, text):
    assert repr(Derivation(line)).splitlines()[0] == text


def test_reason_stays_text():
    latex = Derivation(A).step(A, r"$5 & }\x")._repr_latex_()
    assert r"\$\text{5 }\&\text{ }\}\backslash \text{x}" in latex


def test_output_does_not_depend_on_the_hash_seed():
    def output(seed):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        command, tests = [sys.executable, "-c", SCRIPT], Path(__file__).parents[1] / "helpers"
        return subprocess.check_output(command, cwd=tests, env=environment)

    assert output("1") == output("2")
