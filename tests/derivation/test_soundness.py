"""No false claim is proved or tested, and no true one is refuted, at any size.

Each setting builds floats that satisfy its givens, with NumPy alone, and judges claims by them.
"""

import re
from contextlib import suppress
from random import Random

import numpy as np
import pytest
from numpy.linalg import inv, qr
from sympy import Eq, Inverse, MatrixSymbol

from normaleq.derivation import Derivation, DerivationError, Notation, compare

SIZES = {"symbolic": ("m", "p"), "small": (5, 2), "past small": (8, 7), "large": (100, 3)}


def notation(m, p):
    return Notation(f"X, Q: {m} x {p}; W, H: {m} x {m}; A, B: {p} x {p}; y, w: {m}; u, v: {p}")


def symmetric(world, _):
    world["W"] = world["W"] + world["W"].T


def idempotent(world, _):
    basis = world["B"] + np.eye(len(world["B"]))
    world["A"] = basis[:, :1] @ inv(basis)[:1]  # oblique, so not symmetric


def orthonormal(world, _):
    world["Q"] = qr(world["Q"]).Q


def hat(world, _):
    world["H"] = world["X"] @ np.linalg.pinv(world["X"])


def two_solutions(world, random):
    null = random.normal(size=world["u"].shape)
    world["X"] = world["X"] - world["X"] @ null @ null.T / (null.T @ null)
    world["v"] = world["u"] + null


# Givens, how to satisfy them, and true claims. These are in Python, which a Notation also reads.
SETTINGS = {
    "none": (
        [],
        lambda *_: None,
        ["(A @ B).T = B.T @ A.T", "u.T @ A @ v = v.T @ A.T @ u", "tr(A @ B @ A) = tr(B @ A @ A)",
         "diag(w) @ y = diag(y) @ w", "inv(A + u @ v.T) @ u = inv(A) @ u / (1 + v.T @ inv(A) @ u)"],
    ),
    "symmetric": (
        ["W.T = W"],
        symmetric,
        ["(X.T @ W @ X).T = X.T @ W @ X", "W @ W.T = W @ W", "y.T @ W @ w = w.T @ W @ y"],
    ),
    "idempotent": (["A @ A = A"], idempotent, ["A @ A @ A = A", "A.T @ A.T @ u = A.T @ u"]),
    "orthonormal": (
        ["Q.T @ Q = I"],
        orthonormal,
        ["Q @ Q.T @ Q = Q", "(Q @ u).T @ Q @ v = u.T @ v", "tr(Q @ A @ Q.T) = tr(A)"],
    ),
    "hat": (
        ["H = X @ inv(X.T @ X) @ X.T"],
        hat,
        ["H @ X @ A = X @ A", "H.T @ H @ y = H @ y", "tr(H @ W @ H) = tr(W @ H)"],
    ),
    "two solutions": (
        ["X.T @ X @ u = X.T @ X @ v"],
        two_solutions,
        ["X @ u = X @ v", "X.T @ X @ (u - v) + u = u", "y.T @ X @ u = v.T @ X.T @ y"],
    ),
}  # fmt: skip
MUTATIONS = [
    (r"\.T", ""), (r"[AWHB]\b", r"\g<0>.T"), (r"[AWHB]\b", r"\g<0> @ \g<0>"), (r"\+", "-"),
    (r" - ", " + "), (r"\b[A-Z](\.T)? @ ", ""), (r"X\.T @ X @ ", ""), (r"\bu\b", "v"),
    (r"\bA\b", "B"), (r"\bH\b", "W"), (r"\bQ\b", "X"), (r"\by\b", "w"),
    (r"\bv\b", "u"), (r"(\w) @ (\w)\b", r"\2 @ \1"),
]  # fmt: skip


def is_true(claim, satisfy, m, p):
    random = np.random.default_rng(0)
    shapes = dict(XQ=(m, p), WH=(m, m), AB=(p, p), yw=(m, 1), uv=(p, 1))  # noqa: C408
    world = {name: random.normal(size=shape) for names, shape in shapes.items() for name in names}
    satisfy(world, random)
    world |= {"inv": inv, "tr": np.trace, "diag": np.diagflat}
    return np.allclose(*(eval(side, world) for side in claim.split("=")), atol=1e-7)


def mutants(claim, random):
    edits = [(found, new) for old, new in MUTATIONS for found in re.finditer(old, claim)]
    for found, new in random.sample(edits, len(edits)):
        yield claim[: found.start()] + found.expand(new) + claim[found.end() :]


def verdict(paper, claim, given):
    equation = paper.read(claim)
    try:
        return compare(equation.lhs, equation.rhs, paper.givens(given)).status
    except DerivationError:
        return "stopped"


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("setting", SETTINGS)
def test_true_claims_and_their_mutants(setting, size):
    (given, satisfy, claims), paper = SETTINGS[setting], notation(*SIZES[size])
    sizes, random, judged = (7, 4) if size == "symbolic" else SIZES[size], Random(size), []
    for claim in claims:
        assert is_true(claim, satisfy, *sizes)
        assert verdict(paper, claim, given) == "proved", claim
        readable = 0
        for mutant in mutants(claim, random):
            with suppress(ValueError):  # Its shapes do not fit, for us or for NumPy.
                status = verdict(paper, mutant, given)
                judged.append((mutant, is_true(mutant, satisfy, *sizes), status))
                if (readable := readable + 1) == 4:
                    break
    assert any(status in ("refuted", "stopped") for *_, status in judged)
    for mutant, truth, status in judged:
        if truth:
            assert status != "refuted", mutant
        else:
            assert status == "refuted" or (status == "stopped" and max(sizes) > 7), mutant


@pytest.mark.parametrize(
    ("sizes", "claim", "given"),
    [
        ((7, 3), "W^2 = W", "W' = W"),
        ((24, 3), "W^2 = W", "W' = W"),
        (("m", "p"), "A' = A", "A^2 = A"),
        ((9, 8), "A' = A", "A^2 = A"),
        (("m", "p"), "A = 0", "A^2 = 0"),
        (("m", "p"), "A' = A", "A^2 = I"),
        (("m", "p"), "A^2 = A", "A^3 = A"),
        (("m", "p"), "BA = 0", "AB = 0"),
        ((6, 3), "u = v", "X'Xu = X'Xv"),
        ((3, 3), "u = v", "Au = Av"),
        ((20, 10), "u = v", "X'Xu = X'Xv"),
    ],
)
def test_a_claim_that_fails_only_on_special_matrices_is_refuted(sizes, claim, given):
    assert verdict(notation(*sizes), claim, [given]) == "refuted"


def test_a_wrong_weighted_gradient_is_stopped_at_a_numeric_size():
    with pytest.raises(DerivationError, match="true gradient"):
        notation(7, 3).derive(
            "J = (Xu - y)'W(Xu - y)\n∇J = 2X'W^2(Xu - y)", wrt="u", given="W' = W"
        )


@pytest.mark.parametrize("rows", [4, 24, 100, 1_000_000])
def test_an_inverse_that_cannot_exist_stops_the_step(rows):
    X, y, t = MatrixSymbol("X", rows, 3), MatrixSymbol("y", rows, 1), MatrixSymbol("t", 3, 1)
    chain = Derivation(Eq(X.T * X * t, X.T * y))
    with pytest.raises(DerivationError, match="rank at most 3"):
        chain.both_sides(lambda s: Inverse(X * X.T) * X * s, Eq(X * t, y))
    solved = Eq(t, (X.T * X).I * X.T * y)
    assert chain.both_sides(lambda s: (X.T * X).I * s, solved).status == "proved"


@pytest.mark.parametrize("sizes", SIZES.values(), ids=SIZES)
@pytest.mark.parametrize(
    ("singular", "given"),
    [
        ("I - H", ["H = X(X'X)^-1 X'"]),
        ("I - ones ones'/(ones'ones)", []),
        ("I - yy'/y'y", []),
        ("A", ["A^2 = 0"]),
        ("[X, X]'[X, X]", []),
    ],
)
def test_so_does_one_that_its_shape_would_allow(sizes, singular, given):
    with pytest.raises(DerivationError, match=r"inver[st]"):
        notation(*sizes).derive(f"({singular})^-1 ({singular}) = I", given=given)


def test_a_float_is_read_as_the_fraction_that_was_meant():
    A, X, y = MatrixSymbol("A", 3, 3), MatrixSymbol("X", 2930, 3), MatrixSymbol("y", 2930, 1)
    t = MatrixSymbol("t", 3, 1)
    e = X * t - y
    assert Derivation(1 / (2 * 2930) * e.T * e).gradient(t, X.T * e / 2930).status == "proved"
    assert compare(0.1 * A + 0.2 * A, 3 * A / 10)
    assert compare(A * (1 + 1e-13), A * (10**13 + 1) / 10**13)
    for factor in [1 + 1e-13, 1 + 1e-15, 1 - 1e-9]:
        assert compare(A * factor, A).status == "refuted"
    assert compare(A * 0.333333, A / 3).status == compare(A * 1e-300, 0).status == "refuted"
