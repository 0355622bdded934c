"""Algebra typed as on paper: its spellings, its reach, its slips and its limits."""

import pytest
import sympy

from normaleq.derivation import Derivation, DerivationError, Notation, compare

paper = Notation(
    "X, Q: m x p; Z: m x q; y, w, r, ŷ: m; θ, θ̂, d, u, v: p; γ: q; A, B: p x p; H, W, C: m x m; "
    "Y: m x k; Θ: p x k; λ, σ, s: scalar; α: positive"
)
HAT, CENTRING = "H = X(X'X)^-1 X'", "C = I - ones ones'/m"


def status(claim, *given):
    equation = paper.read(claim)
    return compare(equation.lhs, equation.rhs, [paper.read(fact) for fact in given]).status


@pytest.mark.parametrize(
    "spellings",
    [
        ["X'y", "X^T y", "Xᵀy", r"X^\top y", "X.T @ y", "X^{T}*y", "X’·y", r"$X^{\mathsf{T}}\,y$"],
        ["A^-1", "A^{-1}", "A⁻¹", "inv(A)", "A**-1", "A^(-1)", "A.I", "A.inv()"],
        ["Xθ", "X theta", "Xtheta", r"X\theta", "X\theta", r"\mathbf{X}\boldsymbol{\theta}"],
        ["X'y + θ", r"X'\vec{y} + \vec\theta", r"X^T \vec y + \vec{\theta}"],
        [
            "θ̂",
            r"\hat{\vec\theta}",
            r"\vec{\hat\theta}",
            "theta_hat",
            r"\hat\theta",
            r"\hat{\theta}",
            "thetahat",
            "theta hat",
        ],
        ["θ̂/2", r"\frac{\hat\theta}{2}", r"\boldsymbol{\hat\theta}/2"],
        ["ŷ", "y_hat", r"\hat y", r"\hat{y}", "y\u0302"],
        [
            "‖y‖²",
            "||y||^2",
            r"\|y\|^2",
            r"\lVert y \rVert_2^2",
            r"\left\|y\right\|^{2}",
            "norm(y)^2",
        ],
        ["tr(A)", r"\operatorname{tr}(A)", "trace(A)", "tr A", r"\mathrm{tr}\left(A\right)"],
        ["y'y / 2m", "y'y/(2m)", r"\frac{y'y}{2m}", "y'y / (2*m)", "y'y / 2 m"],
        ["1/2m y'y", r"\frac{1}{2m} y'y", "1/2m*y'y"],
        ["½ y", r"\frac12 y", "1/2 y", r"\tfrac{1}{2}y", "0.5y"],
        ["W + I", "W + I(m)", "W + I_m", "W+I_{m}", "W + np.eye(m)"],
        ["X'ones", "X'ones(m)", r"X'\mathbf{1}", "X'𝟙", r"X'\vec{1}"],
        [
            "Σ x_i y_i",
            "Σ x⁽ⁱ⁾y⁽ⁱ⁾",
            "sum x^(i) y^(i)",
            r"\sum_{i=1}^m x^{(i)} y^{(i)}",
            "∑_i x_i*y_i",
            "Sum_i=1^m x_i y_i",
        ],
        ["y - r", "y − r", "y – r", "y - r."],
        ["y'r", "y·r", "y @ r", r"y \cdot r", "y^t r"],
    ],
    ids=lambda spellings: spellings[0],
)
def test_spellings_mean_the_same(spellings):
    assert len({paper.read(text) for text in spellings}) == 1


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("y'y + θ'X'Xθ - 2y'Xθ", "yᵀy + θᵀXᵀXθ − 2yᵀXθ"),
        ("(X theta - y)'(X theta - y) / 2m", "(Xθ − y)ᵀ(Xθ − y)/(2m)"),
        ("(X'X)^-1 X'X", "(XᵀX)⁻¹XᵀX"),
        ("-y + y + y", "−y + y + y"),
        ("((Xd)')'", "((Xd)ᵀ)ᵀ"),
        (r"\frac{y + r}{2}", "(y + r)/2"),
        ("1/m X'r", "(1/m)Xᵀr"),
        ("1/2 λ θ", "(1/2)λθ"),
        ("u'v / 2v'v", "uᵀv/(2vᵀv)"),
        ("X'X/m θ", "(XᵀX/m)θ"),
        ("y/2*m", "(y/2)m"),
        ("sum (θ'x_i - y_i)^2", "Σ(θᵀx⁽ⁱ⁾ − y⁽ⁱ⁾)²"),
        ("[ones, X]", "[𝟙, X]"),
        ("||XΘ - Y||^2", "‖XΘ − Y‖_F²"),
    ],
)
def test_a_line_is_drawn_as_it_was_written_and_read(typed, drawn):
    assert repr(Derivation(paper.read(typed))).splitlines()[0] == drawn
    assert compare(paper.read(drawn), paper.read(typed)).status == "proved"


def test_a_typed_line_is_a_sympy_expression():
    m, p = sympy.symbols("m p", positive=True, integer=True)
    X, y, theta = (sympy.MatrixSymbol(*s) for s in [("X", m, p), ("y", m, 1), ("theta", p, 1)])
    J = paper.read("‖Xθ − y‖² / 2m")
    assert (paper["theta"], paper.read("X"), paper.read("2m")) == (theta, X, 2 * m)
    assert compare(J.diff(theta), X.T * (X * theta - y) / m)
    assert compare((2 * m * J).diff(theta), 2 * X.T * (X * theta - y))
    with pytest.raises(DerivationError, match="cannot differentiate"):
        paper.read("Σ(θ'x_i)²").diff(theta)
    assert compare(J.subs(theta, paper["d"]), paper.read("‖Xd − y‖² / 2m"))
    assert "θ" not in repr(Derivation(J.xreplace({theta: paper["d"]})))


TRUE = [
    ("‖Xθ − y‖² = θ'X'Xθ − 2y'Xθ + y'y",),
    ("Σ(θᵀx⁽ⁱ⁾ − y⁽ⁱ⁾)² = ‖Xθ − y‖²",),
    ("Σ x_i x_i' = X'X",),
    ("Σ (θ'x_i - y_i) x_i = X'(Xθ - y)",),
    ("Σ w_i (θ'x_i - y_i)^2 = (Xθ - y)' diag(w) (Xθ - y)",),
    ("Σ w_i x_i x_i' = X' diag(w) X",),
    ("Σ w_i y_i x_i = X' diag(w) y",),
    ("Σ (y_i - λ) = ones'y - mλ",),
    ("Σ (y_i - (Σ y_i)/m)^2 = y'Cy", CENTRING),
    ("Σ x_i'(X'X)^-1 x_i = p",),
    ("Σ w_i y_i / Σ w_i = w'y / w'ones",),
    ("tr(XAX') = tr(X'XA)",),
    ("tr(A'B) = tr(B'A)",),
    ("tr(H) = p", HAT),
    ("tr(I - H) = m - p", HAT),
    ("tr(yr') = r'y",),
    ("tr(X(X'X + λI)^-1 X') = p - λ tr((X'X + λI)^-1)",),
    ("tr(diag(w)) = ones'w",),
    ("CC = C", CENTRING),
    ("C ones = 0", CENTRING),
    ("tr(C) = m - 1", CENTRING),
    ("diag(w) y = diag(y) w",),
    ("diag(w + r)' = diag(r) + diag(w)",),
    ("diag(ones) = I",),
    ("[X, Z][θ; γ] = Xθ + Zγ",),
    ("[X, Z][X, Z]' = XX' + ZZ'",),
    ("[X, Z]'[X, Z] = [X'X, X'Z; Z'X, Z'Z]",),
    ("[ones, X]'y = [ones'y, y'X]'",),
    ("ones'r = 0", "[ones, X]'r = 0"),
    ("(A + uv')^-1 = A^-1 - A^-1 u v' A^-1 / (1 + v'A^-1 u)",),
    ("(X'X + uu')^-1 u = (X'X)^-1 u / (1 + u'(X'X)^-1 u)",),
    ("(X'X - uu')^-1 = (X'X)^-1 + (X'X)^-1 uu'(X'X)^-1 / (1 - u'(X'X)^-1 u)",),
    ("1/u'u + 1/v'v = (u'u + v'v)/(u'u v'v)",),
    ("θ'θ X = X (θ'θ)",),
    ("log(2πσ²) = log(2) + log(π) + 2 log(σ)",),
    ("log(r'r / m) = log(r'r) - log(m)",),
    ("Xv = 0", "X'Xv = 0"),
    ("Xv = 0", "||Xv||^2 = 0"),
    ("v = 0", "‖Xv‖² + α‖v‖² = 0"),
    ("ones'(y - s ones) = 0", "s = ones'y/m"),
]
FALSE = [
    ("Σ(θ'x_i)² = (Σ θ'x_i)²",),
    ("Σ (y_i - λ) = ones'y - λ",),
    ("Σ w_i y_i^2 = w'y y'ones",),
    ("tr(AB) = tr(A) tr(B)",),
    ("tr(AB) = tr(A'B)",),
    ("tr(AABA') = tr(AAA'B)",),
    ("tr(H) = m", HAT),
    ("diag(w) W = W diag(w)",),
    ("diag(w) y = w y'ones",),
    ("[X, Q] = [Q, X]",),
    ("[X, Q]'[X, Q] = [X'X, Q'X; X'Q, Q'Q]",),
    ("(A + uv')^-1 = A^-1 - A^-1 u v' A^-1 / (1 + u'A^-1 v)",),
    ("log(σ + s) = log(σ) + log(s)",),
    ("log(σ²) = log(σ)²",),
    ("v = 0", "X'Xv = 0"),
    ("Xv = 0", "‖Xv‖² + λ‖v‖² = 0"),
    ("Av = 0", "v'Av = 0"),
]


@pytest.mark.parametrize("claim", TRUE, ids=str)
def test_what_a_first_course_writes_is_proved(claim):
    assert status(*claim) == "proved"


@pytest.mark.parametrize("claim", FALSE, ids=str)
def test_its_near_misses_are_refuted(claim):
    assert status(*claim) == "refuted"


@pytest.mark.parametrize(
    ("cost", "wrt", "right", "wrong"),
    [
        ("Σ(θ'x_i - y_i)² / 2m", "θ", "Σ(θ'x_i - y_i)x_i / m", "Σ(θ'x_i - y_i)x_i"),
        ("‖Xθ - y‖² + λ‖θ‖²", "θ", "2X'(Xθ - y) + 2λθ", "2X'(Xθ - y) + λθ"),
        ("θ'Aθ / θ'θ", "θ", "(A + A')θ/θ'θ - 2θ'Aθ θ/(θ'θ)^2", "(A + A')θ/θ'θ"),
        ("tr((XΘ - Y)'(XΘ - Y))", "Θ", "2X'(XΘ - Y)", "2X'(Y - XΘ)"),
        ("u'Av", "A", "uv'", "vu'"),
        ("tr(B A^-1)", "A", "-(A^-1 B A^-1)'", "-A^-1 B A^-1"),
        ("-m/2 log(2πσ²) - ‖r‖²/2σ²", "σ", "-m/σ + ‖r‖²/σ³", "-m/σ + ‖r‖²/2σ³"),
        ("m/2 log(‖Xθ - y‖²)", "θ", "m X'(Xθ - y)/‖Xθ - y‖²", "m X'(Xθ - y)"),
        ("(X'X + λI)^-1 X'y", "λ", "-(X'X + λI)^-2 X'y", "(X'X + λI)^-2 X'y"),
        ("r' diag(w) r", "w", "diag(r) r", "r r'ones"),
    ],
)
def test_derivatives_by_a_column_a_matrix_and_a_scalar(cost, wrt, right, wrong):
    assert paper.derive(f"J = {cost}\n∇J = {right}", wrt=wrt).status == "proved"
    with pytest.raises(DerivationError, match="is not"):
        paper.derive(f"J = {cost}\n∇J = {wrong}", wrt=wrt)


def test_a_chain_is_drawn_with_its_names_and_reasons():
    chain = paper.derive(
        """
         J = ‖Xθ − y‖² / 2m
           = (θ'X'Xθ − 2y'Xθ + y'y) / 2m    # multiply out
        ∇J = X'(Xθ − y) / m                 # the two rules
        ∇²J = X'X / m
        """,
        given=["W' = W"],
    )
    assert repr(chain).splitlines() == [
        "  J = ‖Xθ − y‖²/(2m)",
        "    = (θᵀXᵀXθ − 2yᵀXθ + yᵀy)/(2m)   [proved] multiply out",
        " ∇J = Xᵀ(Xθ − y)/m                  [proved] the two rules",
        "∇²J = XᵀX/m                         [proved]",
        "Assuming: Wᵀ = W.",
    ]


@pytest.mark.parametrize(
    "head",
    ["∇J", "grad J", r"\nabla J", r"\nabla_\theta J(\theta)", "∇_θ J", "dJ/dθ", "∂J/∂θ", "nabla J",
     r"\frac{\partial J}{\partial \theta}", "∇(θ'θ)", "∇", "gradJ", "dJ/dtheta", "grad(J)",
     "Grad J", "grad_J"],
)  # fmt: skip
def test_ways_to_ask_for_a_gradient(head):
    assert paper.derive(f"J(θ) = θ'θ\n{head} = 2θ").status == "proved"
    with pytest.raises(DerivationError, match="times the first"):
        paper.derive(f"J(θ) = θ'θ\n{head} = θ")


@pytest.mark.parametrize(
    "text",
    [
        "X'(Xθ - y)/m = 0\nX'Xθ = X'y\n=> θ = (X'X)^-1 X'y",
        "X'Xv = 0\nv'X'Xv = 0\n‖Xv‖² = 0\nXv = 0",
        "-m/σ + r'r/σ³ = 0\nσ² = r'r/m",
        "s w'w = w'y\ns = w'y / w'w",
        "(AB)' = B'A'\n= (B'A')",
        "y'Xθ = θ'X'y = (Xθ)'y",
        "∇(θ'Aθ) = (A + A')θ",
        "RSS = r'r\nRSS = ||r||^2",
        "X'Xθ = X'y\ny = y\nX'(Xθ - y) = 0",
        "J = ‖Xθ - y‖²\n∇J(θ) = ∇(θ'X'Xθ) - 2 grad(y'Xθ) + ∇(y'y)\n= 2X'(Xθ - y)",
        "Cov(r) = W'\n\\mathrm{Cov}(r) = (W)'",
    ],
)
def test_other_shapes_of_chain(text):
    chain = paper.derive(text)
    assert set(chain.statuses) == {"proved"}


@pytest.mark.parametrize(
    ("before", "line", "words"),
    [
        ("‖Xθ - y‖²", "= θ'X'Xθ - 2y'Xθ", "A term is lost: yᵀy."),
        ("‖Xθ - y‖²", "= θ'X'Xθ + 2y'Xθ + y'y", "The term in yᵀXθ has the wrong sign."),
        ("‖Xθ - y‖²", "= θ'X'Xθ - y'Xθ + y'y", "yᵀXθ has a wrong factor: it is 1/2 times"),
        ("(A + B)^2", "= AA + 2AB + BB", "BA"),
        ("(AB)' + A", "= A'B' + A", "Factors are out of order: AᵀBᵀ should be BᵀAᵀ."),
        ("(Au)'v", "= u'Av", "A transpose is missing"),
        ("A(u + v)", "= Au + v", "A factor is lost: v should be Av."),
        ("J = ‖Xθ - y‖²", "∇J = 2X'Xθ", "A term is lost: −2Xᵀy."),
        ("J = ‖Xθ - y‖²", "∇J = 2X'(Xθ + y)", "The term in Xᵀy has the wrong sign."),
        ("J = ‖Xθ - y‖²", "= 2X'(Xθ - y)", "begin the line with ∇J"),
        ("J = ‖Xθ - y‖²", "J = 0", "is not always 0"),
        ("X'(Xθ - y) = 0", "X'Xθ = -X'y", "has the wrong sign"),
        ("-m/σ + r'r/σ³ = 0", "σ = r'r/m", "does not follow"),
        ("AB", "AB = BA", "out of order"),
        ("(I - H)'", "= -H'", "A term is lost: I."),
        ("X'Xθ = X'Xd", "θ = d", "cancelled only if it has an inverse"),
        ("J = ‖Xθ - y‖²", "= r'r", "Nothing here says what r is"),
        ("J = ‖Xθ - y‖²", "∇J = ∇(θ'X'Xθ) + 2∇(y'Xθ)", "wrong sign"),
        ("J = θ'θ", "J(0) = θ'θ", "cannot put 0 into a function"),
        ("J(θ + d) = θ'θ", "J(θ) = θ'θ", "cannot put θ into a function"),
        ("J = θ'θ", "∇J(θ̂) = 2θ", "cannot put θ̂ into a function"),
        ("J = θ'd\n∇J = d", "∂J/∂d = d", "is not d"),
        ("J = θ'd\n∇J = d", "∇(θ'θ) = d", "is not d"),
    ],
)
def test_a_wrong_line_is_told_what_is_wrong(before, line, words):
    with pytest.raises(DerivationError) as caught:
        paper.derive(f"{before}\n{line}")
    assert words in str(caught.value)


def test_a_slip_is_named_in_the_readers_letters():
    with pytest.raises(DerivationError, match="The term in H has a wrong factor"):
        paper.derive("(I - H)(I - H)\n= I - 2H", given=HAT)


def test_a_gradient_on_which_sympy_never_ends_is_asked_for():
    with pytest.raises(DerivationError, match="Write its value instead"):
        paper.derive("J = r' diag(w) r\n∇J = ∇(r' diag(w) r)", wrt="w")


def test_a_lone_equation_is_checked_and_not_assumed():
    with pytest.raises(DerivationError, match="not equal"):
        paper.derive("AB = BA")


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("X'z + θ", "z", "unknown letter. The letters here are"),
        ("XTy", "T", "For a transpose"),
        ("X beta", "beta", "unknown letter"),
        ("X thetha", "thetha", "Did you mean theta?"),
        ("y'y (multiply out)", "multiply", "goes after a #"),
        ("x'y", "x", "Did you mean X?"),
        ("sigma2 W", "sigma2", "write sigma^2"),
        ("np.std(y)", "np.std", "does not know “np.std”"),
        ("∇(θ'θ)", "(θ'θ)", "cannot work out this gradient"),
        ("X'yW", "yW", "out of order"),
        ("d_hat + d", "d_hat", "unknown letter"),
        ("X'(Xθ - y", "(", "never closed"),
        ("‖Xθ - y", "‖", "never closed"),
        ("Xθ - y)", ")", "closes nothing"),
        ("θ + Xy", "Xy", "Is a transpose missing on X?"),
        ("θX", "θX", "out of order"),
        ("y + θ", "y + θ", "same shape"),
        ("X'X + λ", "X'X + λ", "multiply it by I"),
        ("X^-1 y", "X", "is not square"),
        ("X'y / X'X", "X'", "Cannot divide by"),
        ("y +", "+", "Finish the line"),
        ("det(A)", "det", "does not know “det”"),
        ("vec(A)", "vec", "does not know “vec”"),
        (r"\vec(A)", r"\vec", "does not know"),
        (r"\vec\left(A\right)", r"\vec", "does not know"),
        ("sqrt(λ)", "sqrt(λ)", "does not know “sqrt”"),
        (r"\int y", r"\int", "does not know"),
        ("‖y‖", "‖y‖", "only when it is squared"),
        ("A^0.5", "^", "whole number"),
        ("Σ y_i + r_i", "Σ y_i + r_i", "is not under it"),
        ("Σ log(y_i)", "(y_i)", "cannot take the log of"),
        ("I", "I", "as in I(m)"),
        ("y/0", "0", "zero"),
        ("(A+B)^50", "(A+B)", "too long"),
        ("((9^9)^9)^9", "(9^9)", "too long"),
        ("__import__('os')", "_", "does not know"),
    ],
)
def test_a_slip_gets_a_pointer_and_a_remedy(text, place, words):
    with pytest.raises(DerivationError) as caught:
        paper.read(text)
    problem, line, pointer = str(caught.value).splitlines()
    assert words in problem
    assert line[pointer.index("^") : len(pointer)] == place


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("y + " * 200 + "y", "500 characters"),
        ("(" * 21 + "y" + ")" * 21, "20 deep"),
        ("A" + "'" * 400, "too long"),
        ("(A + B)" * 11, "too long"),
        ("tr " * 150 + "A", "."),
        ("A^" + "9" * 400, "too long"),
        ("1e999999 A", "30 digits"),
    ],
    ids=lambda text: text[:12],
)
def test_limits(text, words):
    with pytest.raises(DerivationError, match=words):
        paper.read(text)


@pytest.mark.parametrize(
    ("declarations", "words"),
    [
        ("X m x p", "not a declaration"),
        ("X: m x p; X: m", "declared twice"),
        ("X: m x p; m: scalar", "also a size"),
        ("tr: m x m", "cannot be a name"),
        ("X: 0 x p", "at least 1"),
        ("X: m^2", "not a size"),
    ],
)
def test_a_bad_declaration_is_named(declarations, words):
    with pytest.raises(DerivationError, match=words):
        Notation(declarations)


def test_sizes_may_be_sums_and_numbers():
    small = Notation("X: m × (n+1); A: 3x3; theta_0, lambda_min: scalar")
    assert small.derive("tr(X(X'X)^-1 X') = n + 1").status == "proved"
    assert small.derive("tr(A A^-1) θ₀ = 3 theta0").status == "proved"
    assert repr(small) == "X: m × (n + 1); A: 3 × 3; θ₀, λ_min: scalar"


def test_a_declared_letter_may_open_a_chain_as_a_definition():
    paper, opening = Notation("X: m x p; y: m; θ, θ̂: p"), "θ̂ = (X'X)⁻¹X'y\n"
    chain = paper.derive(opening + "= (X'X)⁻¹(X'y)")
    assert [row.status for row in chain.rows] == ["assumed", "proved"]
    with pytest.raises(DerivationError, match="does not follow"):
        paper.derive(opening + "= X'y")
