"""The course's notation in SymPy. A learner's symbols are matched to these by name."""

from sympy import MatrixSymbol, symbols

m, n = symbols("m n", positive=True, integer=True)
X = MatrixSymbol("X", m, n + 1)
y = MatrixSymbol("y", m, 1)
theta = MatrixSymbol("theta", n + 1, 1)
