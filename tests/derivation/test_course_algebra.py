"""Everything that the lessons derive is proved, and not merely tested."""

import pytest
from sympy import Eq, Identity, Inverse, MatMul, MatrixSymbol, Symbol, Transpose, ZeroMatrix

from derivation_symbols import (
    A,
    B,
    D,
    Q,
    R,
    W,
    X,
    b,
    best,
    cost,
    d,
    e,
    eye,
    lam,
    m,
    n,
    r,
    theta,
    v,
    y,
    zero,
)
from normaleq.derivation import Derivation, compare, group

J, G, P = cost(theta), (X.T * X).I, X.T * X + lam * D
H, S, sigma = MatrixSymbol("H", m, m), MatrixSymbol("S", n, n), Symbol("sigma")
HAT, NORMAL = Eq(H, X * G * X.T), Eq(X.T * X * best, X.T * y)
QR = [Eq(X, Q * R), Eq(Q.T * Q, eye)]
fitted, rest = MatrixSymbol("y_hat", m, 1), Identity(m) - H

IDENTITIES = {
    "cross terms": (theta.T * X.T * y, y.T * X * theta, []),
    "SymPy's gradient": (J.diff(theta), (X.T * X * theta - X.T * y) / m, []),
    "SymPy's Hessian": (J.diff(theta).diff(theta), X.T * X / m, []),
    "minimum at once": (cost(best + d), cost(best) + (X * d).T * (X * d) / (2 * m), [NORMAL]),
    "residual is normal": (X.T * (y - X * best), 0, [NORMAL]),
    "named residual": (X.T * r, 0, [NORMAL, Eq(r, y - X * best)]),
    "null space": (X * (best + v), X * best, [Eq(X * v, ZeroMatrix(m, 1))]),
    "idempotent": (H * H, H, [HAT]),
    "grouped idempotent": (group(HAT.rhs) * group(HAT.rhs), HAT.rhs, []),
    "symmetric": (H.T, H, [HAT]),
    "fixes X": (H * X, X, [HAT]),
    "complement": (rest**2, rest, [HAT]),
    "Pythagoras": (
        y.T * y,
        fitted.T * fitted + r.T * r,
        [NORMAL, Eq(fitted, X * best), Eq(r, y - fitted)],
    ),
    "Pythagoras by H": (y.T * y, (H * y).T * (H * y) + (rest * y).T * (rest * y), [HAT]),
    "ridge inverse": (P.I * X.T * X + lam * P.I * D, eye, []),
    "ridge inverse transposed": (P.I.T, P.I, [Eq(D.T, D)]),
    "push through": ((X.T * X + lam * eye).I * X.T, X.T * (X * X.T + lam * Identity(m)).I, []),
    "unbiased": (G * X.T * (X * theta + e), theta + G * X.T * e, []),
    "sandwich": (
        group(G * X.T) * W * group(G * X.T).T,
        sigma**2 * G,
        [Eq(W, sigma**2 * Identity(m))],
    ),
    "QR": (X.T * X, R.T * R, QR),
    "QR solution": (G * X.T * y, R.I * Q.T * y, QR),
    "square": (MatMul(Inverse(S.T * S), S.T), S.I, []),
    "inverse twice": (Inverse(Transpose(Inverse(A + B))), A.T + B.T, []),
    "resolvent": (A.I - B.I, A.I * (B - A) * B.I, []),
    "scalars commute": (b * (y.T * e) * (d.T * v), b * (v.T * d) * (e.T * y), []),
    "scalar inverse": (group(b * (b.T * b).I * b.T) ** 2, b * (b.T * b).I * b.T, []),
}


@pytest.mark.parametrize("name", IDENTITIES)
def test_identity_is_proved(name):
    assert compare(*IDENTITIES[name]).status == "proved"


def test_from_cost_to_hessian():
    chain = (
        Derivation(J, name=r"J(\theta)")
        .step((theta.T * X.T - y.T) * (X * theta - y) / (2 * m), "transpose")
        .step((theta.T * X.T * X * theta - 2 * theta.T * X.T * y + y.T * y) / (2 * m), "expand")
        .gradient(theta, X.T * (X * theta - y) / m, "two rules")
        .gradient(theta, X.T * X / m, "again")
    )
    assert (chain.status, chain.result) == ("proved", X.T * X / m)
    assert repr(chain).splitlines() == [
        "     J(θ) = (1/(2m))(Xθ − y)ᵀ(Xθ − y)",
        "          = (1/(2m))(θᵀXᵀ − yᵀ)(Xθ − y)       [proved] transpose",
        "          = (1/(2m))(θᵀXᵀXθ − 2θᵀXᵀy + yᵀy)   [proved] expand",
        " ∇_θ J(θ) = (1/m)Xᵀ(Xθ − y)                   [proved] two rules",
        "∇²_θ J(θ) = (1/m)XᵀX                          [proved] again",
    ]


@pytest.mark.parametrize(
    ("function", "gradient", "given"),
    [
        (b.T * theta, b, []),
        (y.T * y, 0, []),
        (theta.T * A * theta, (A + A.T) * theta, []),
        (theta.T * A * theta, 2 * A * theta, [Eq(A.T, A)]),
        (r.T * r, -2 * X.T * r, [Eq(r, y - X * theta)]),
        (J + lam * theta.T * D * theta / (2 * m), (P * theta - X.T * y) / m, [Eq(D.T, D)]),
        ((X * theta - y).T * W * (X * theta - y), 2 * X.T * W * (X * theta - y), [Eq(W, W.T)]),
        ((theta.T * theta) ** -2, -4 * theta * (theta.T * theta) ** -3, []),
    ],
)
def test_gradient_is_proved(function, gradient, given):
    assert Derivation(function, given).gradient(theta, gradient, "rule").status == "proved"


@pytest.mark.parametrize(
    ("matrix", "right"), [(X.T * X, X.T * y), (P, X.T * y), (X.T * W * X, X.T * W * y)]
)
def test_from_zero_gradient_to_closed_form(matrix, right):
    solved = Eq(theta, matrix.I * right)
    chain = Derivation(Eq((matrix * theta - right) / m, zero))
    chain.step(Eq(matrix * theta - right, 0, evaluate=False), "multiply by m")
    chain.step(Eq(matrix * theta, right), "move a term")
    chain.both_sides(lambda side: matrix.I * side, solved, "invert")
    chain.step(Eq(matrix * theta, right), "and back").step(solved, "and in a plain step")
    assert (chain.status, chain.result) == ("proved", solved)
    assert repr(chain).endswith(" is invertible.")


def test_global_minimum_in_small_steps():
    miss, move = group(X * best - y), group(X * d)
    chain = (
        Derivation(cost(group(best, d)), given=[NORMAL], name=r"J(\hat{\theta} + d)")
        .step(group(miss, move).T * group(miss, move) / (2 * m), "regroup")
        .step(group(miss.T * miss, 2 * d.T * X.T * miss, move.T * move) / (2 * m), "expand")
        .step(group(cost(best), move.T * move / (2 * m)), "the normal equation")
    )
    assert chain.status == "proved"
    assert "= (1/(2m))(Xθ̂ − y)ᵀ(Xθ̂ − y) + (1/(2m))(Xd)ᵀ(Xd) " in repr(chain)
