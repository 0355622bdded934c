"""Each field and each kind of page has its own way to write the same derivation."""

import pytest

from documents import displayed, initials
from normaleq.derivation import review

SQUARES = "S = Σ(y_i - a - b x_i)²"
BOTH = f"{SQUARES}\n∂S/∂a = -2Σ(y_i - a - b x_i) = 0\n∂S/∂b = -2Σx_i(y_i - a - b x_i) = 0"
SYSTEM = (
    r"\begin{pmatrix} m & Σx_i \\ Σx_i & Σx_i^2 \end{pmatrix} \begin{pmatrix} a \\ b \end{pmatrix}"
    r" = \begin{pmatrix} Σy_i \\ Σx_iy_i \end{pmatrix}"
)
SLOPE = r"\frac{Σ(x_i - x̄)y_i}{Σ(x_i - x̄)^2}"
MODEL = "y = Xβ + ε\nβ̂ = (X'X)⁻¹X'y"
COST = r"$$J = \|Xθ - y\|^2$$"
RIDGE = "J = ‖Xθ - y‖² + λ‖θ‖²\n∇J = 2X'(Xθ - y) + 2λθ = 0"


def statuses(text):
    return initials(review(text).lines)


def slipped(text, right, wrong):
    assert right in text
    return wrong.join(text.rsplit(right, 1))


@pytest.mark.parametrize(
    ("lines", "expected", "right", "wrong"),
    [
        ("E = Σ_{n=1}^N (t_n - w'φ(x_n))^2\n∇E = -2Φ'(t - Φw)", "ap", "-2Φ", "2Φ"),
        ("J = ‖X^{(fit)}w - y‖²\n∇J = 2X^{(fit)T}(X^{(fit)}w - y)", "ap", "2X", "X"),
        ("J = ‖Xβ - y‖² + λβ'β\nβ̂^{ridge} = (X'X + λ\\mathbb{1})⁻¹X'y", "ap", "+ λ", "- λ"),
        ("J = ‖Ax - b‖²\n∇J = 2A^HAx - 2A^Hb", "ap", "- 2A", "+ 2A"),
        ("J = {}^t(y - Xβ)(y - Xβ)\n∇J = 2{}^tXXβ - 2{}^tXy", "ap", "- 2", "+ 2"),
        ("J = (wX - y)(wX - y)'\n= wXX'w' - 2wXy' + yy'", "ap", "- 2w", "- w"),
        ("J = ‖Xw + b\\mathbf{1} - y‖²\n∂J/∂w = 2X'(Xw + b\\mathbf{1} - y)", "ap", "2X'", "X'"),
        (
            "Q(w) = \\frac1\\ell ‖Xw - y‖^2 \\to \\min_w\n∇Q = \\frac2\\ell X'(Xw - y)",
            "ap",
            "c2",
            "c1",
        ),
        ("E_{in}(w) = Σ_{n=1}^N (w'x_n - y_n)^2\n∇E_{in}(w) = 2X'(Xw - y)", "ap", "2X'", "X'"),
        ("R^2 = Σ(y_i - a - bx_i)^2\n∂R^2/∂a = -2Σ(y_i - a - bx_i)", "ap", "-2", "2"),
        ("E(m, b) = Σ(y_i - mx_i - b)²\n∂E/∂b = -2Σ(y_i - mx_i - b)", "ap", "-2", "2"),
        (f"{SQUARES}\nS'_a = -2Σ(y_i - a - bx_i)", "ap", "-2", "2"),
        (
            "S = Σ_i \\frac{(y_i - a)^2}{σ_i^2}\n∂S/∂a = -2Σ_i \\frac{y_i - a}{σ_i^2}",
            "ap",
            "-2",
            "2",
        ),
        ("S = \\sum_{t=1}^T (y_t - bx_t)^2\n∂S/∂b = -2\\sum x_t(y_t - bx_t)", "ap", "-2", "2"),
        ("f(x) = wx + b\nJ = Σ(f(x_i) - y_i)²\n∂J/∂b = 2Σ(f(x_i) - y_i)", "aap", "2Σ", "Σ"),
        ("ŷ = a + bx\nS = Σ(y_i - ŷ_i)²\n∂S/∂a = -2Σ(y_i - a - bx_i)", "aap", "-2", "2"),
        (f"{BOTH}\nΣy_i - Σa - Σbx_i = 0\na = ȳ - b x̄", "apppp", "ȳ - b", "ȳ + b"),
        (
            f"{BOTH}\nb = (\\overline{{xy}} - x̄ȳ) / (\\overline{{x^2}} - x̄^2)",
            "appp",
            "- x̄ȳ",
            "+ x̄ȳ",
        ),
        (f"{BOTH}\nb = (⟨xy⟩ - ⟨x⟩⟨y⟩) / (⟨x^2⟩ - ⟨x⟩^2)", "appp", "- ⟨x⟩⟨y⟩", "+ ⟨x⟩⟨y⟩"),
        (
            "Q(b) = ‖y - Xb‖²\n∂Q/∂b = -2X'(y - Xb) = 0\nβ̂ = (X'X)⁻¹X'y",
            "app",
            "= (X'X)",
            "= 2(X'X)",
        ),
        (f"y_i = β_0 + β_1x_i + ε_i\nβ̂_1 = {SLOPE}\nE[β̂_1] = β_1", "aap", "= β_1", "= 2β_1"),
        (f"{MODEL}\nVar(β̂) = E(β̂ - β)(β̂ - β)'", "aap", "= E", "= 2E"),
        ("J = 0,5 ‖Xθ - y‖²\n∇J = X'(Xθ - y)", "ap", "= X'", "= 2X'"),
    ],
)
def test_a_fields_notation_is_read_and_a_slip_in_it_is_found(lines, expected, right, wrong):
    assert statuses(displayed(lines)) == expected
    assert statuses(displayed(slipped(lines, right, wrong))) == expected[:-1] + "r"


@pytest.mark.parametrize(
    ("lines", "expected", "right", "wrong"),
    [
        (f"{BOTH}\n{SYSTEM}", "apppp", "Σx_iy_i", "Σy_i^2"),
        (f"{BOTH}\nb = Cov(x, y) / Var(x)", "appp", "Var(x)", "(2Var(x))"),
        (f"{BOTH}\nb = S_{{xy}} / S_{{xx}}", "appp", "S_{xx}", "S_{yy}"),
        (f"{SQUARES}\nb = {SLOPE}", "ap", "x̄)y_i", "x̄)y_i^2"),
        ("J = ‖Xθ - y‖²\nθ = X^+y", "ap", "= X", "= 2X"),
        ("J = ‖Xθ - y‖²\nθ = pinv(X'*X) * X'*y", "ap", "= pinv", "= 2 pinv"),
        ("A = QR\nx = (A'A)⁻¹A'b\n= R⁻¹Q'b", "aap", "R⁻¹", "R"),
        ("E[β̂] = E[(X'X)⁻¹X'(Xβ + ε)]", "p", "(Xβ", "(2Xβ"),
    ],
)
def test_what_a_text_takes_as_known_proves_only_the_right_line(lines, expected, right, wrong):
    assert statuses(displayed(lines)) == expected
    assert statuses(displayed(slipped(lines, right, wrong)))[-1] != "p"


@pytest.mark.parametrize(
    "page",
    [
        r":<math>J = \|Xθ - y\|^2</math> so :<math display=block>∇J = 2X'(Xθ - y)</math>",
        r"[latex]J = \|Xθ - y\|^2[/latex], so $latex ∇J = 2X'(Xθ - y) &s=2$",
        COST + '<script type="math/tex; mode=display">∇J = 2X\'(Xθ - y)</script>',
        "J = (X<b>θ</b> - y)<sup>T</sup>(Xθ - y)<br>\n∇J = 2X<sup>T</sup>(X&theta; &minus; y)",
        "J = ‖**Xθ** − **y**‖²\n∇J = 2**X**ᵀ(**Xθ** − **y**)",
        "J(θ) = ∥Xθ − y∥22\n∇θJ(θ) = 2XT Xθ − 2XT y",
        "RSS = (y - Xb)t (y - Xb)\ndRSS/db = 2 XtX b - 2 Xt y",
        r"\let\b\mathbf " + COST + r" $$∇J = 2\b X^{\!\top}(\b Xθ - \b y)$$",
        COST + " So $∇J$ = $2X'$ $(Xθ - y)$.",
        "Minimize J(θ) = ||Xθ - y||²\n\n$$∇J = 2X'(Xθ - y)$$",
    ],
)
def test_a_pages_markup_is_read(page):
    assert statuses(page) == "ap"
    assert statuses(slipped(page.replace("s=2", "s=1"), "2", "3")) == "ar"


@pytest.mark.parametrize(
    ("before", "prose", "line"),
    [
        (COST, "Minimising it is the same as minimising", r"J = \frac12\|Xθ - y\|^2"),
        (COST, "Der Vorfaktor spielt keine Rolle:", "∇J = X'(Xθ - y)"),
        (COST, "Differentiate, and divide by two:", "∇J = X'(Xθ - y)"),
        (COST, "If the matrix were invertible, then", "θ = X^{-1}y"),
        (COST, "The first term gives", "∇J = 2X'Xθ"),
        (displayed(RIDGE), "Without the penalty this is", "X'Xθ = X'y"),
        (displayed(BOTH), "Through the origin,", "b = Σx_iy_i / Σx_i^2"),
    ],
)
def test_a_line_that_its_sentence_qualifies_raises_no_alarm(before, prose, line):
    assert review(f"{before}\n\n{prose}\n$${line}$$")
    for neutral in ["So", "If we work it out,", "Assuming that the inverse exists,"]:
        assert not review(f"{before}\n\n{neutral}\n$${line}$$")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("L = ‖y - Xw‖²\ndL = -2(y - Xw)'X dw\n∇L = -2X'(y - Xw)", "aup"),
        ("S = (y - Xβ̂)'(y - Xβ̂)\n= y'y - β̂'X'y", "aa"),
        ("J = ‖Xθ - y‖²\n= θ'X'Xβ - 2y'Xθ + y'y + β'β - θ'θ", "aa"),
        ("J = Σ(w'x_i - y_i)² + λW'W\n= ‖XW - y‖² + λW'W", "ap"),
        ("J = (Ax - b)'P(Ax - b)\n∂J/∂x = 2A'P(Ax - b)", "aa"),
        (f"{SQUARES}\nS' = -2Σx_i(y_i - a - bx_i)", "aa"),
        ("ŷ = β'X\nJ = ‖y - Xβ‖²\n∇J = 2X'(Xβ - y)", "uap"),
        ("J = ‖Xθ - y‖²\n∇J = 2X'Xθ - 2X'y = 0\n= X'Xθ = X'y", "app"),
        ("y = Xβ + u\nCov(u_i, u_j) = 0\nVar(y) = σ²I", "aap"),
        (f"a = ȳ - b x̄\n{BOTH}\na = ȳ - b x̄", "aappp"),
    ],
)
def test_an_honest_line_raises_no_alarm(lines, expected):
    assert statuses(displayed(lines)) == expected


@pytest.mark.parametrize(
    "lines",
    [
        "J = ‖Xθ - y‖²\nWX = XW",
        "J = x'Ax\nx'A = A'x",
        "S = Σx_i²\n\\overline{x^2} = x̄^2",
        "J = ‖Xθ - y‖²\n(X'X)^+X'X = I",
    ],
)
def test_a_false_rule_is_not_proved_by_another_reading(lines):
    assert statuses(displayed(lines))[-1] != "p"


@pytest.mark.parametrize(
    ("wrong", "meant"),
    [
        ("y'y - 2bX'y + bX'Xb", "yᵀy − 2bᵀXᵀy + bᵀXᵀXb"),
        ("y'y - 2y'bX + b'X'Xb", "yᵀy − 2yᵀXb + bᵀXᵀXb"),
        ("y'y - 2b'X'y + b'X'X", "yᵀy − 2bᵀXᵀy + bᵀXᵀXb"),
    ],
)
def test_a_clash_of_shapes_is_told_the_line_that_was_meant(wrong, meant):
    lines = f"S = (y - Xb)'(y - Xb)\n= {wrong}\n∂S/∂b = 2X'Xb - 2X'y"
    _, slip, following = review(displayed(lines)).lines
    assert (slip.status, following.status) == ("refuted", "proved")
    assert slip.message.endswith(meant)


LINE = "Q(β_0, β_1) = Σ(y_i - β_0 - β_1 x_i)²"
WEIGHTS = "k_i = (x_i - x̄)/Σ(x_i - x̄)²\nβ̂_1 = Σ k_i y_i"
NORMAL = r"\ell = -\frac{n}{2}\log σ^2 - \frac{1}{2σ^2}‖y - Xθ‖²" + "\nθ̂ = (X'X)⁻¹X'y"


@pytest.mark.parametrize(
    ("lines", "right", "wrong"),
    [
        (f"{LINE}\n∂Q/∂β_0 = -2Σ(y_i - β̂_0 - β̂_1 x_i) = 0\nȳ = β̂_0 + β̂_1 x̄", "+ β̂_1", "- β̂_1"),
        (f"{LINE.replace('β', 'b')}\n∂Q/∂β̂_1 = -2Σx_i(y_i - β̂_0 - β̂_1 x_i)", "-2", "2"),
        (
            NORMAL + r"\n∂\ell/∂σ^2 = -n/(2σ^2) + ‖y - Xθ̂‖²/(2σ^4)".replace(r"\n", "\n"),
            "σ^4",
            "σ^2",
        ),
        ("S = Σ(y_i - β x_i^2)^2\ndS/dβ = -2Σ(y_i - β x_i^2)x_i^2", ")x_i^2", ")x_i"),
        ("S = Σ(y_i - b x_i)^2 / x_i\ndS/db = -2Σ(y_i - b x_i) = 0\nb = Σy_i / Σx_i", "Σy", "2Σy"),
        ("E(W) = (XW - y)'(XW - y)\ndE/dW = 2X'XW - 2X'y", "- 2", "+ 2"),
        (
            r"\ln L(β) = -‖y - Xβ‖²" + "\n" + r"\frac{\partial \ln L}{\partial β} = 2X'(y - Xβ)",
            "2",
            "",
        ),
        ("S = ‖y - Xβ‖²\n= y\\T y - 2β\\T X\\T y + β\\T X\\T Xβ", "- 2", "+ 2"),
        ("ε = y - Xβ\nS(b) = ‖y - Xb‖²\n∇S(b) = 2X'Xb - 2X'y", "- 2", "+ 2"),
        ("J = ‖y - Xθ̂‖²\n∂J/∂θ = 2X'Xθ - 2X'y", "- 2", "+ 2"),
        ("S = Σ(y_{obs, i} - a x_i)²\n∂S/∂a = -2Σx_i(y_{obs, i} - a x_i)", "-2", "2"),
        (f"{RIDGE}\n\\leftrightarrow X'Xθ + λθ = X'y", "= X'y", "= 2X'y"),
        ("L = ‖y - Xβ‖² + λβ'J'Jβ\n∇L = 2X'(Xβ - y) + 2λJ'Jβ", "2λ", "λ"),
        (f"{RIDGE}\nθ̂(λ) = (X'X + λI)⁻¹X'y", "+ λI", "- λI"),
        ("SS_{E} = y'y - 2β'X'y + β'X'Xβ\n∂SS_{E}/∂β = 2X'{(}Xβ - y{)}", "2X'", "X'"),
        (f"{BOTH}\na = ȳ - b x̄\n{SQUARES}\n= Σ(y_i - ȳ + b x̄ - b x_i)²", "+ b x̄", "- b x̄"),
        ("β = y\nf(x) = ‖Ax - b‖²\n∇f(x) = 2A'(Ax - b)", "2A", "A"),
        ("φ(x) = ‖b - Ax‖²\n∇φ(x) = 2A'(Ax - b)", "2A", "A"),
        ("R S S = ‖y - Xβ‖²\n∇ R S S = -2X'(y - Xβ)", "-2", "2"),
        ("J = ‖Xθ - y‖²\n" + r"\frac\partial{\partial θ} J = 2X'(Xθ - y)", "2X", "X"),
        (
            "S = Σ_{\\forall n}(t_n - a x_n)²\n∂S/∂a = 2Σ x_n(a x_n - t_n)".replace("Σ", "\\sum"),
            "2",
            "",
        ),
        ("J = ‖Ω^{-1/2}(y - Xβ)‖²\n= (y - Xβ)'Ω^{-1}(y - Xβ)", "Ω^{-1}", "Ω"),
        (f"{MODEL}\nE[β̂] = β + (X'X)⁻¹X'E[ε]\n= β + (X'X)⁻¹X' · 0", "β + ", "2β + "),
        ("R = E[vv']\nJ = (y - Hx)'R⁻¹(y - Hx)\n∇J = 2H'R⁻¹(Hx - y)", "2H", "H"),
    ],
)
def test_a_habit_is_followed_to_its_last_line_and_a_slip_there_is_found(lines, right, wrong):
    found = statuses(displayed(lines))
    assert set(found) == {"a", "p"}
    assert found[-1] == "p"
    assert statuses(displayed(slipped(lines, right, wrong)))[-1] == "r"


def test_a_slope_s_mean_and_variance_follow_from_its_weights():
    moments = "E[β̂_1] = Σ k_i(β_0 + β_1 x_i) = β_1\nVar(β̂_1) = σ²Σk_i² = σ²/Σ(x_i - x̄)²"
    assert statuses(displayed(f"{WEIGHTS}\n{moments}")) == "aapp"


def test_a_straight_line_and_then_matrices_may_share_their_letters():
    line = "S = Σ(y_i - w x_i - b)²\n∂S/∂b = -2Σ(y_i - w x_i - b)\n∂S/∂w = 2Σ(y_i - w x_i - b)x_i"
    matrices = "J = (y - Xw)'(y - Xw)\n= y'y - 2w'X'y + w'X'Xw\n∇J = 2X'Xw - 2X'y"
    assert statuses(displayed(f"{line}\n{matrices}")) == "aprapp"


def test_the_other_normal_equation_is_not_taken_for_a_step_from_the_first():
    first = "∂Q/∂a = -2Σ(y_i - a - b x_i) = 0\nΣy_i = na + bΣx_i"
    assert "r" not in statuses(displayed(f"Q(a, b) = Σe_i²\n{first}\nΣx_iy_i = aΣx_i + bΣx_i²"))


def test_a_quotient_of_matrices_is_not_proved_by_taking_them_for_numbers():
    text = "Here $x$ is an $m \\times p$ matrix.\n\n"
    text += "J = ‖xw - y‖²\n∇J = 2x'xw - 2x'y = 0\nw = \\frac{x'y}{x'x}"
    assert [line.status for line in review(text).lines][-1] != "proved"


def test_shapes_that_no_line_has_borne_out_refute_nothing():
    text = "J = ‖Xθ - y‖²\n∇J = 2X'(Xθ - y) = 0\nθ = X'X y"
    assert statuses(text)[-1] == "r"
    assert statuses("X is n × p and y is n × 1.\n\n$$θ = X'X y$$") == "u"


def test_a_rule_that_is_quoted_for_the_sake_of_the_gram_matrix_is_only_doubted():
    rule = "∇_w (w'Aw) = 2Aw"
    assert statuses(displayed(rule)) == "r"
    assert statuses(displayed(f"J = w'X'Xw\n{rule}")) == "aa"


def test_a_slope_is_not_proved_from_data_that_lie_on_the_line():
    slope = "b = Σ(y_i - ȳ)² / Σ(x_i - x̄)(y_i - ȳ)"
    assert statuses(displayed(f"y = a + bx\n{SQUARES}\n{slope}"))[-1] != "p"


def test_a_variance_that_cannot_be_read_does_not_become_a_name():
    unread = r"\text{var}(Y_1) = \text{var}\{\begin{pmatrix} 1 & 0 \end{pmatrix} Y\}"
    assert statuses(displayed(unread + "\n" + r"\text{var}(X'Y) = X'\text{var}(Y)X")) == "up"


def test_powers_of_x_are_the_columns_of_the_design():
    cost = r"E(w) = \frac12\sum_{n=1}^N (\sum_{j=0}^M w_j x_n^j - t_n)^2"
    zero = r"\sum_{n=1}^N \sum_{j=0}^M w_j (x_n)^{i+j} = \sum_{n=1}^N t_n (x_n)^i"
    slope = r"∂E/∂w_i = \sum_{n=1}^N (\sum_{j=0}^M w_j x_n^j - t_n) x_n^i = 0"
    assert statuses(displayed(f"{cost}\n{slope}\n{zero}")) == "app"
    assert statuses(displayed(f"{cost}\n{slope}\n2{zero}")) == "apr"


def test_sizes_under_letters_are_only_reminders():
    lines = r"J = (Xw - y)^T_{1\times N}(Xw - y)_{N\times 1}" + "\n= w'X'Xw - 2w'X'y + y'y"
    assert statuses(displayed(lines)) == "ap"


def test_braces_that_are_not_printed_refute_nothing():
    cost = r"L = \sum_i{(y_i - β'x_i)^2 + λβ'β}"
    assert statuses(displayed(f"{cost}\n= ‖y - Xβ‖² + λβ'β")) == "aa"
    assert statuses(displayed(r"L = \sum_i{(y_i - β'x_i)^2}" + "\n= 2‖y - Xβ‖²")) == "ar"


def test_a_logarithm_before_two_pairs_of_braces_is_asked_about():
    [line] = review(r"$$\log(2πσ^2) = \log{2π}{σ^2}$$").lines
    assert (line.status, line.message[:22]) == ("unread", "Braces are not printed")


def test_a_line_that_is_too_long_is_unread_and_the_rest_is_judged():
    long = "z = " + " + ".join(["X'y"] * 90).replace("y", "(y + y)")
    assert statuses(displayed(f"{long}\n{RIDGE}")) == "uap"


@pytest.mark.parametrize("solution", ["", "θ = (X'X + λI)⁻¹X'y\n", "(X'X + λI)⁻¹X'y = θ\n"])
def test_a_solution_that_a_later_problem_replaced_proves_nothing(solution):
    first = "L = ‖Xθ - y‖²\n∇L = 2X'(Xθ - y)\nX'Xθ = X'y\nθ = (X'X)⁻¹X'y"
    residual = "r = Xθ - y\n= X(X'X)⁻¹X'y - y"
    assert statuses(displayed(f"{first}\n{residual}"))[-1] == "p"
    assert statuses(displayed(f"{first}\n{RIDGE}\n{solution}{residual}"))[-1] in "ar"


def test_an_old_solution_is_only_assumed_while_a_later_equation_is_unsolved():
    first = "L = ‖Xθ - y‖²\nθ = (X'X)⁻¹X'y"
    second = "J = ‖Xθ - y‖² + λ‖θ‖²\n(X'X + λI)θ = X'y"
    assert statuses(displayed(f"{first}\n{second}\nr = Xθ - y\n= X(X'X)⁻¹X'y - y")) == "apapaa"


def test_a_variance_that_is_stated_before_the_model_is_not_refuted():
    claim = "Var(b) = σ²(X'X)⁻¹"
    assert statuses(displayed(f"b = (X'X)⁻¹X'y\n{claim}\ny = Xβ + ε\n{claim}")) == "aaap"


def test_a_derivative_may_be_taken_at_the_estimates():
    slope = r"\frac{∂Q}{∂β_0}|_{β_0 = b_0, β_1 = b_1} = -2Σ(y_i - b_0 - b_1 x_i) = 0"
    assert statuses(displayed(f"{LINE}\n{slope}")) == "ap"


def test_a_label_under_a_term_is_dropped():
    expanded = r"= w'X'Xw - 2\underset{\text{a number}}{w'X'y} + y'y"
    assert statuses(displayed(f"J = ‖Xw - y‖²\n{expanded}")) == "ap"


@pytest.mark.parametrize(
    ("line", "expected"), [("θ'X'Xθ + 2θ'X'y + y'y", "r"), ("θ'θ - 2θ'X'y + y'y", "a")]
)
def test_after_a_line_that_was_not_read_only_a_near_miss_is_refuted(line, expected):
    chain = f"J = ‖Xθ - y‖²\n= {line}"
    assert statuses(displayed(chain)) == "ar"
    assert statuses(displayed(f"\\det(X'X) = 1\n{chain}")) == f"ua{expected}"


def test_a_slope_may_be_given_before_the_intercept_s_equation():
    slope = "∂/∂m Σ(y_i - m x_i - b)² = -2Σ_{i=1}^n x_i(y_i - m x_i - b)"
    solved = "m = (nΣx_iy_i - Σx_i Σy_i) / (nΣx_i² - (Σx_i)²)"
    assert statuses(displayed(f"{slope}\n{solved}")) == "pa"


def test_a_likelihood_may_have_a_power_of_n():
    likelihood = r"L(β) = (\frac{1}{\sqrt{2πσ^2}})^n \exp(-\frac{1}{2σ^2}‖y - Xβ‖^2)"
    logarithm = r"\log L(β) = -\frac{n}{2}\log(2πσ^2) - \frac{1}{2σ^2}‖y - Xβ‖^2"
    assert statuses(displayed(f"{likelihood}\n{logarithm}")) == "ap"
