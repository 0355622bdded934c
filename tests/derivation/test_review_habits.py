"""What authors write in documents is read as a reader of theirs would read it."""

import random
from urllib.parse import quote

import pytest

from documents import displayed, initials
from normaleq.derivation import DerivationError, Notation, review
from normaleq.derivation.reviewing.runs import with_sums
from normaleq.derivation.terms.printer import text

LINE = "S = Σ(y_i - a - b x_i)²"
BOTH = f"{LINE}\n∂S/∂a = -2Σ(y_i - a - b x_i) = 0\n∂S/∂b = -2Σx_i(y_i - a - b x_i) = 0"
DENSITY = r"\frac{1}{\sqrt{2\pi}\sigma} \exp(-\frac{(y_i - θ'x_i)^2}{2\sigma^2})"
LIKELIHOOD = rf"L(θ) = \prod_{{i=1}}^m {DENSITY}"
WHOLE = r"= (2\pi\sigma^2)^{-m/2} e^{-‖y - Xθ‖^2 / (2\sigma^2)}"
LOG = r"\log L(θ) = -\frac{m}{2}\log(2\pi\sigma^2) - \frac{1}{2\sigma^2}‖y - Xθ‖^2"
BY_VARIANCE = r"\partial_{σ^2} \ell = -n/(2σ²) + ‖y - Xβ‖²/(2σ^4) = 0"
NORMAL = f"\\ell = -n/2 log(2πσ²) - ‖y - Xβ‖²/(2σ²)\n{BY_VARIANCE}"
MODEL = "y = Xβ + ε\nβ̂ = (X'X)⁻¹X'y"


def reviewed(lines):
    return review(displayed(lines))


def statuses(lines):
    return initials(reviewed(lines).lines)


@pytest.mark.parametrize(
    ("lines", "expected", "right", "wrong"),
    [
        ("J = (Xθ - y)²\n∇J = 2X'(Xθ - y)", "ap", "2X'", "X'"),
        ("∇²‖Xθ - y‖² = 2X'X", "p", "2X'X", "X'X"),
        ("J = Σ(y_i - x_iβ)²\n= ‖y - Xβ‖²", "ap", "y - X", "y + X"),
        ("S = Σ(y - a - bx)²\n∂S/∂b = -2Σx(y - a - bx)", "ap", "-2Σx(", "-2Σ("),
        (f"{LINE}\n∂S/∂a = Σ -2(y_i - a - b x_i)", "ap", "-2", "2"),
        ("e'e = ‖y - Xb‖²\n∂(e'e)/∂b = -2X'y + 2X'Xb", "ap", "+ 2X'X", "- 2X'X"),
        ("J = ‖Y - Xθ‖²\n= Y'Y - 2Y'Xθ + θ'X'Xθ\n∇J = 2X'(Xθ - y)", "app", "- y", "+ y"),
        ("F(A) = (Y - XA)'(Y - XA)\n∂F/∂A = 2X'(XA - Y)", "ap", "= 2X'", "= X'"),
        ("\\min_w L(w) = ‖Xw - y‖²\n∇L = 2X'(Xw - y)", "ap", "= 2X'", "= -2X'"),
        ("J = \\norm{\\bX\\btheta - \\by}^2\n\\pdv{J}{θ} = 2X'(Xθ - y)", "ap", "2X'", "3X'"),
        ("J = ‖Xθ - y‖²\nΔ_θ J = 2X'(Xθ - y)", "ap", "2X'", "3X'"),
        ("J = ‖Xθ - y‖²\n\\frac{∂(Xθ)'}{∂θ}(Xθ - y) = X'Xθ - X'y", "ap", "- X'y", "+ X'y"),
        (f"{LIKELIHOOD}\n{WHOLE}", "ap", "-m/2", "-1/2"),
        (f"{LIKELIHOOD}\n{LOG}", "ap", r"-\frac{m}{2}", r"-\frac{1}{2}"),
        (f"{NORMAL}\nσ̂² = ‖y - Xβ‖²/n", "app", "²/n", "²/(2n)"),
        (f"{BOTH}\na = ȳ - b x̄", "appp", "ȳ - b", "ȳ + b"),
        (f"{BOTH}\nb = Σ(x_i - x̄)y_i / Σ(x_i - x̄)²", "appp", "/ Σ(x_i - x̄)²", "/ Σx_i²"),
        (f"{MODEL}\n\\hat β \\sim N(β, σ²(X'X)⁻¹)", "aapp", "σ²(", "2σ²("),
        (r"J = e_1^2 + e_2^2 + \cdots + e_m^2" "\n= e'e", "ap", "= e'e", "= 2e'e"),
    ],
)
def test_a_habit_is_read_and_a_slip_in_it_is_not_proved(lines, expected, right, wrong):
    assert statuses(lines) == expected
    slipped = statuses(wrong.join(lines.rsplit(right, 1)))
    assert slipped == expected[:-1] + "r"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("X \\in R^{m × p}\nε \\sim N(0, σ²)\nj = 0", ""),
        ("X = \\begin{bmatrix} 1 & x_1 \\\\ \\vdots \\end{bmatrix}\nθ = (θ_0, …, θ_n)'", "aa"),
        ("y \\in R\nJ = y'y - 2y'Xw + w'X'Xw\n= ‖y - Xw‖²", "ap"),
        ("J = ‖Xθ - y‖²\nX'(y - Xθ) = 0\nX_j'(y - Xθ) = 0", "app"),
        ("J = ‖Xw - y‖² + λw'w\n(X'X + λI_d)w = X'y", "ap"),
        ("tr(A) = Σ_i A_{ii}\ntr(a) = a, a \\in R", "pu"),
        ("J = (y - X.w)'.(y - X.w)\n{\\nabla}_w J = 2X'.(X.w - y)", "ap"),
        ("2∇(b'b) = 4b", "u"),
        ("β̂ = (X'X)⁻¹X'y\n= β + (X'X)⁻¹X'ε\nE[β̂] = β", "app"),
        ("β̂ = (X'X)⁻¹X'y\nŷ = Xβ̂ = Hy\nH = X(X'X)⁻¹X'", "apa"),
        ("S = Σ(y_i - m x_i - b)²\n∂S/∂m = … = -2Σx_i(y_i - m x_i - b)\nȳ = Σy_i / n", "apa"),
        ("J(θ) = θ^Tθ\nJ'(θ) = (θ^Tθ)'\nJ'(θ) = 2θ", "aup"),
        ("J = Σw_i(θ'x_i - y_i)²/2\n= (Xθ - y)'W(Xθ - y)", "aa"),
        ("y = Xβ + ε\nβ̂ = Ay\nE[β̂] = β", "aaa"),
        ("∂(Aw)/∂w = A'\nJ = w'Aw", "pa"),
        ("∇_x b'x = b\n‖Ax - b‖² = x'A'Ax - 2b'Ax + b'b\n∇_x ‖Ax - b‖² = 2A'(Ax - b)", "ppp"),
        ("h(x) = θ'x\nJ = Σ(h_θ(x_i) - y_i)²\n∂J/∂θ_j = ∂/∂θ_j (h(x) - y)²", "aaa"),
        ("J = ‖Xθ - y‖²\n∂J/∂θ_0 = 2Σ(θ'x_i - y_i)\nθ_0 + θ_1 = 2", "aaa"),
        ("J = ‖Ax - b‖²\n∇J = 2A'Ax - 2A'b = 0\nrank(A) = n\nA'Ax = 0", "apua"),
        ("y = Xβ + ε\nJ = Σe_i²\n= ε'ε", "aaa"),
        ("X'Xβ̂ = X'y\nβ̂ = (X'X)⁻¹X'y\ny = Xβ + ε\nVar(β̂) = Var((X'X)⁻¹X'ε)", "apap"),
        (r"\begin{cases} S = ‖y - Xb‖^2 \\ ∇_b S = 2X'(Xb - y) \end{cases}", "ap"),
    ],
)
def test_an_honest_habit_raises_no_alarm(lines, expected):
    assert statuses(lines) == expected


@pytest.mark.parametrize(
    "lines",
    [
        "∂(e'e)/∂β = 0",
        "∂χ²/∂c = 0",
        f"{LINE}\n∂S/∂c = 0",
        "d(u'v)/dx = (du'/dx)v - (dv'/dx)u",
        f"{BOTH}\na = ȳ + b x̄\nb = 7",
        "(a - b) exp(θ'θ)\n= (b - a) exp(θ'θ)",
        "exp(-900 θ'θ)\n= exp(-901 θ'θ)",
    ],
)
def test_what_was_not_checked_is_not_proved(lines):
    assert statuses(lines)[-1] not in "pt"


@pytest.mark.parametrize(
    ("run", "total"),
    [
        ("θ_0 + θ_1x_1 + ... + θ_nx_n", "Σ_{j=0}^n θ_j x_j"),
        ("θ₀x₀ + θ₁x₁ + … + θₙxₙ", "Σ_{j=0}^n θ_j x_j"),
        (r"2(θ_1 x_{i1} + \dots + θ_{n+1} x_{i,n+1})", None),
        (r"(y_1 - 1)^2 + (y_2 - 1)^2 + \cdots + (y_m - 1)^2", "Σ_{i=1}^m (y_i - 1)^2"),
        ("y_1 + y_3 + ... + y_m", None),
        ("y_2 + y_3 + ... + y_m", None),
        ("y_1 + 2y_2 + ... + my_m", None),
    ],
)
def test_a_run_is_a_sum_only_if_its_terms_fit_one_pattern(run, total):
    paper = Notation("X: m x n+1; θ, x: n+1; y: m")
    if total:
        assert paper.derive(f"{with_sums(run)}\n= {total}").status == "proved"
    else:
        with pytest.raises(DerivationError):
            paper.read(with_sums(run))


@pytest.mark.parametrize(
    "picture",
    [
        "![equation](https://example.org/gif.latex?%s)",
        '<img alt="cost" src="https://example.org/render?math=%s" width="9">',
    ],
)
def test_a_formula_in_a_pictures_address_is_read(picture):
    lines = [r"J = \|X\theta - y\|^2", r"\nabla J = 2X^T(X\theta + y)"]
    report = review("\n\n".join(picture % quote(line, safe="()") for line in lines))
    assert [(line.status, line.passage.line) for line in report.lines] == [
        ("assumed", 1),
        ("refuted", 3),
    ]


def test_notes_in_a_scripts_comments_are_read():
    notes = "# The cost:\n# S = ‖y - Xβ‖²\n#\n# Its gradient:\n# (8.6)  ∂S/∂β = 2X'y + 2X'Xβ"
    assert [line.status for line in review(notes).lines] == ["assumed", "refuted"]


def test_a_display_carries_on_past_a_rule_quoted_in_a_sentence():
    text = "$$J = ‖Xθ - y‖²$$\n\nAs $(AB)' = B'A'$,\n\n$$= (θ'X' %s y')(Xθ - y)$$"
    assert [review(text % sign).lines[-1].status for sign in "-+"] == ["proved", "refuted"]


def test_a_name_may_stand_before_the_dollars():
    assert not review("J(w) = $‖Xw - y‖²$\n\nJ(w) = $w'X'Xw + y'y$")


@pytest.mark.parametrize(
    "homework",
    [
        "1) J = (Xb - y)'(Xb - y)\n2) J = b'X'Xb - y'Xb + y'y",
        "J = (Xb - y)'(Xb - y)\ngrad J = 2X'Xb - X'y",
        "J = (X theta - y)'(X theta - y)\nThe gradient is 2X'X theta - X'y.",
        "$$J = ‖Xθ - y‖²$$\n\nIts gradient is $2X'Xθ - X'y$.",
    ],
)
def test_a_slip_is_found_in_a_list_or_a_sentence(homework):
    assert [line.status for line in review(homework).lines] == ["assumed", "refuted"]


def test_a_remark_on_another_layout_raises_no_alarm():
    first = r"Let $X \in R^{n × d}$ and $L = ‖Xw - y‖²$."
    assert review(rf"{first} By columns, $X \in R^{{d × n}}$ and $L = ‖X'w - y‖²$.")


def test_a_line_whose_shapes_clash_is_still_drawn():
    *_, line = reviewed("J = ‖Xθ - y‖²\n\\hat\\theta = (X^\\top X)^{-1}Xy").lines
    assert (line.status, text(line.tree)) == ("refuted", "θ̂ = (XᵀX)⁻¹Xy")


def test_a_line_names_only_the_premises_that_it_needs():
    assert reviewed(f"{MODEL}\nE[β̂] = β\nσ = 1").lines[2].message == "This uses E[ε] = 0."


def test_lines_in_any_order_get_verdicts():
    texts = [BOTH, LIKELIHOOD, WHOLE, LOG, NORMAL, MODEL, "f(x) = a + bx\nx̄ = Σx / n\nh(x) = θ'x"]
    lines, chance = "\n".join(texts).splitlines(), random.Random(19)
    for _ in range(12):
        assert len(statuses("\n".join(chance.sample(lines, 5)))) == 5
