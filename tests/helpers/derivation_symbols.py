"""The course's symbols, for the tests of checked algebra."""

from sympy import Identity, MatrixSymbol, Symbol, ZeroMatrix, symbols

m, n = symbols("m n", positive=True, integer=True)
lam = Symbol("lambda")
X, Q = (MatrixSymbol(name, m, n + 1) for name in "XQ")
A, B, D, R = (MatrixSymbol(name, n + 1, n + 1) for name in "ABDR")
W = MatrixSymbol("W", m, m)
y, e, r = (MatrixSymbol(name, m, 1) for name in "yer")
theta, best, b, d, v = (MatrixSymbol(s, n + 1, 1) for s in ("theta", r"\hat{\theta}", *"bdv"))
zero, eye = ZeroMatrix(n + 1, 1), Identity(n + 1)


def cost(at):
    return (X * at - y).T * (X * at - y) / (2 * m)
