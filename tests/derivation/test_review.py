"""`review` judges every line, marks a slip once, and calls no honest line wrong."""

import json
import os
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from lesson_cells import every_lesson
from normaleq.course.cli import main
from normaleq.derivation import DerivationError, review

COST, GRADIENT = "J = ‖Xθ - y‖² / 2m", "∇J = X'(Xθ - y) / m"
SOLVED = "X'Xθ = X'y\nθ̂ = (X'X)⁻¹X'y"
MODEL = "y = Xβ + ε\nβ̂ = (X'X)⁻¹X'y"


def letters_of(text, **options):
    """Each line's status, by its first letter."""
    return "".join(line.status[0] for line in review(text, **options).lines)


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        (f"{COST}\n{GRADIENT}\n∇J = 0\n{SOLVED}", "apapp"),
        (f"{COST}\nSo, setting its gradient to zero,\n{SOLVED}", "app"),
        (f"{COST}\n∂J/∂θ = (θ'X'X - y'X) / m\n{SOLVED}", "appp"),
        (f"{COST}\n{GRADIENT}\ny'Xθ = θ'X'y\n{SOLVED}", "apppp"),
        (f"{COST}\n{SOLVED}\nŷ = Xθ̂ = X(X'X)⁻¹X'y\nX'(y - ŷ) = 0", "apppp"),
        (f"{COST}\n{SOLVED}\nJ = ‖Xθ - y‖² + λθ'θ\nθ̂ = (X'X + λI)⁻¹X'y", "appap"),
        (f"{COST}\n{GRADIENT}\nθ := θ - α∇J", "apa"),
        (f"{COST}\n= r'r / 2m\n{GRADIENT}", "aap"),
        (f"{COST}\n= det(X'X)\n= y'y\n{GRADIENT}", "auap"),
        (f"{COST}\nWe may drop the constant:\nJ = ‖Xθ - y‖²\n∇J = 2X'(Xθ - y)", "aap"),
        (f"{MODEL}\n= β + (X'X)⁻¹X'ε\nE[ε] = 0\nE[β̂] = β", "aapap"),
        ("(AB)' = A'B'\n(AB)' - A'B' = 0\n(AB)' = A'B'", "apa"),
        ("X = QR\nX'Xθ = X'y\nR'Q'QRθ = R'Q'y", "aap"),
        ("Q has orthonormal columns.\nX = QR\nX'X = R'Q'QR\n= R'R\nθ = R⁻¹Q'y", "appa"),
        (f"{COST}\nX'(y - Xθ̂) = 0\nJ = (‖y - Xθ̂‖² + ‖X(θ̂ - θ)‖²) / 2m", "app"),
        (f"{COST}\n{SOLVED}\nŷ = Xθ̂\ny'y = (ŷ + e)'(ŷ + e)\n= ŷ'ŷ + e'e", "appaaa"),
        (f"{MODEL}\nThe regressors are endogenous.\nE[β̂] = β", "aaa"),
        (f"{MODEL}\nThe errors are heteroskedastic.\nVar(β̂) = σ²(X'X)⁻¹", "aaa"),
        ("J = θ'X'WXθ - y'WXθ - θ'X'Wy\n= θ'X'WXθ - 2y'WXθ\n∇J = 2X'WXθ - 2X'Wy", "aap"),
        ("∇‖Xθ - y‖² = 0\n∇(θ'X'Xθ - 2y'Xθ) = 0\nX'Xθ = X'y", "app"),
        (f"{COST}\n∇J = 0 = X'Xθ - X'y", "ap"),
        (r"$$L = {||y - Xw||}^2$$ $$\frac{\delta L}{\delta w} = 2X'(Xw - y)$$", "ap"),
        (
            r"$$\hat w = \arg\min_w ‖y - Xw‖² = \arg\min_w (w'X'Xw - 2y'Xw)$$ $$X'X\hat w = X'y$$",
            "pp",
        ),
        ("h_θ(x) = θ_0 + … + θ_n x_n\nJ = Σ(h_θ(x_i) - y_i)²\n∇J = 2Σ(h_θ(x_i) - y_i)x_i", "aap"),
        ("∇_A tr(AB) = B'\nB = B'", "pa"),
        ("$$κ = a / b$$ and $$κ(X'X) = κ(X)^2$$ $$R = 1 - 6/14 = 0.57$$", "aua"),
        (f"$${COST}$$ Here $J = 1$. $$J = (Xθ - y)'(Xθ - y) / 2m$$", "ap"),
    ],
)
def test_an_honest_argument_raises_no_alarm(text, statuses):
    assert letters_of(text) == statuses


@pytest.mark.parametrize(
    ("text", "statuses", "words"),
    [
        (f"{COST}\n= θ'X'Xθ - 2y'Xθ + y'y\n∇J = 2X'(Xθ - y)\n{SOLVED}", "arppp", "not move"),
        (f"{COST}\n= θ'X'Xθ - 2y'Xθ + y'y\n{GRADIENT}\n{SOLVED}", "arppp", "not move"),
        (f"{COST}\n∇J = X'(Xθ - y)\n{SOLVED}", "arpp", "not move"),
        (f"{COST}\n∇J = X'(Xθ + y) / m\nX'Xθ = -X'y\nθ̂ = -(X'X)⁻¹X'y", "arpp", "sign"),
        (f"{COST}\n{GRADIENT}\nX'Xθ = -X'y\nθ̂ = (X'X)⁻¹X'y", "aprp", "sign"),
        (f"{COST}\n{GRADIENT}\nX'Xθ = X'θ\nθ̂ = (X'X)⁻¹X'y", "aprp", "multiply"),
        (f"{COST}\n{GRADIENT}\nX'Xθ = X'y\nθ̂ = X'XX'y", "appr", "inverse"),
        (f"{MODEL}\nβ̂ = β - (X'X)⁻¹X'ε", "aar", "sign"),
        ("J = θ'Aθ\n∇J = 2Aθ\n= 2A'θ", "arp", "symmetric"),
        ("∇‖Xθ - y‖² = 0\n∇(θ'X'Xθ + 2y'Xθ) = 0", "ar", "sign"),
        (f"{MODEL}\nE[β̂] = -β", "aar", "sign"),
        (f"{MODEL}\nVar(ε) = σ²I\nVar(β̂) = 2σ²(X'X)⁻¹", "aaar", "factor"),
        ("The model is y = Xβ.\nJ = ‖y - Xβ‖²\n= y'y - β'X'Xβ", "aar", "lost"),
        ("We want Ax = b.\nf(x) = ‖Ax - b‖²\n∇f(x) = 2A'Ax + 2A'b", "aar", "sign"),
        (f"∂(a'x)/∂x = a\n{COST}\n∇J = X'(Xθ + y) / m", "par", "sign"),
        (f"{COST}\nIts first-order condition is\nX'Xθ - 2X'y = 0", "ar", "factor"),
        (f"{COST}\n{GRADIENT}\n∇²J = -X'X / m", "apr", "sign"),
    ],
)
def test_one_slip_gets_one_mark_against_it(text, statuses, words):
    report = review(text)
    assert "".join(line.status[0] for line in report.lines) == statuses
    message = report.lines[statuses.index("r")].message
    assert words in message
    assert ("not move" in message) == (words == "not move")
    assert not report


def test_the_letters_can_be_corrected_and_passed_back():
    text = "J = θ'Aθ\n∇J = 2Aθ"
    report = review(text)
    assert "symmetric" in report.lines[-1].message
    assert letters_of(text, letters=report.letters) == "ar"
    assert letters_of(text, letters="A: p x p symmetric; θ: p") == "ap"
    assert letters_of(text, given=["A' = A"]) == "ap"
    with pytest.raises(DerivationError, match="not a declaration"):
        review(text, letters="A")


def test_a_convention_is_named_in_the_line_that_uses_it():
    assert "E[ε] = 0" in review(f"{MODEL}\nE[β̂] = β").lines[-1].message


# The mistakes that lesson 03 sets as exercises. Elsewhere it says "when A is symmetric".
DELIBERATE = [r"X^\top X\theta = X^\top\theta", r"\nabla(\theta^\top A\theta) = 2A\theta"]
DELIBERATE += [r"\theta = X^{-1} (X^\top)^{-1} X^\top y"]


@every_lesson
def test_a_lesson_has_its_deliberate_mistakes_and_no_others(path):
    has_them = path.name.startswith("03")
    report = review(path.read_text(encoding="utf-8"), "θ: n+1; A: (n+1) x (n+1)" * has_them)
    assert [line.text for line in report.lines if line.status == "refuted"] == DELIBERATE * has_them
    assert report.lines


def test_a_given_may_define_a_function():
    text = "J = Σ (h(x_i) - y_i)²\n∇J = 2X'(Xβ - y)"
    assert letters_of(text, letters="X: n x p; y: n; β: p", given=["h(x) = β'x"]) == "ap"


def test_a_definition_in_a_sentence_lasts_while_it_is_needed():
    opening = "$$y = Xθ + ε$$\n\n$θ̂ = Ay$, where $A = (X'X)⁻¹X'$.\n\n" + "Words.\n\n" * 20
    assert letters_of(opening + "$$Var(θ̂) = σ²(X'X)⁻¹$$") == "aaap"
    assert letters_of(opening + "$$Var(θ̂) = σ²X'X$$") == "aaar"


def test_a_solution_says_which_inverse_it_assumes():
    *_, equation, solution = review("J = ‖Xθ - y‖²\nX'Xθ = X'y\nθ = (X'X)^{(-1)}X'y").lines
    assert solution.status == "proved"
    assert "XᵀX is invertible" in solution.message
    assert "invertible" not in equation.message


def test_a_gradient_may_be_taken_at_the_solution_and_nowhere_else():
    at = r"$$J = ‖Xθ - y‖²$$ $$\left.\frac{\partial J}{\partial θ}\right|_{%s} = %s = 0$$"
    assert letters_of(at % (r"\hat θ", r"2X'X\hat θ - 2X'y")) == "ap"
    assert letters_of(at % ("θ=0", "-2X'y")) == "au"


def test_the_range_of_an_index_is_no_step():
    text = r"""$$J(θ) = \frac12 \sum_i (θ'x^{(i)} - y^{(i)})^2$$ For $j = 0,...,n$,
    $$\frac{\partial J}{\partial θ_j} = \sum_i (θ'x^{(i)} - y^{(i)}) x_j^{(i)}$$"""
    assert letters_of(text) == "ap"


def test_a_refuted_equation_is_not_proved_by_saying_it_again():
    assert letters_of("J = ‖Xθ - y‖²\nθ = X'y\n∇J = 2X'(Xθ - y) = 0\nθ = X'y") == "arpa"


@pytest.mark.parametrize(("mean", "last"), [("β", "p"), ("2β", "r")])
def test_a_result_that_is_announced_does_not_prove_itself(mean, last):
    text = f"y = Xβ + ε\nE[β̂] = {mean}\n\nE[β̂] = E[(X'X)⁻¹X'y]\n= β + E[(X'X)⁻¹X'ε]\n= {mean}"
    assert letters_of(text)[-1] == last


def test_the_variance_of_the_noise_is_a_premise():
    assert letters_of("y = Xβ + ε\nVar(ε) = Σ\nVar(y) = Σ")[-1] == "p"


def test_users_text_stays_text():
    report = review("J = y'y # <b>bold</b>\n= <script>alert(1)</script>\n= <img src=x onerror=f()>")
    html = BeautifulSoup(report._repr_html_(), "html.parser")
    assert not html.select("b, script, img")
    assert len(html.select("li")) == len(report.lines) > 0


def test_the_command_fails_only_on_a_refuted_line(tmp_path, capsys):
    (right := tmp_path / "right.md").write_text(f"$$\n{COST}\n$$\n$$ {GRADIENT} $$", "utf-8")
    (wrong := tmp_path / "wrong.tex").write_text(r"\[ J = y'Ay \] \[ \nabla_y J = 2Ay \]", "utf-8")
    assert main(["review", str(right)]) == 0
    assert main(["review", str(right), str(wrong)]) == 1
    said = capsys.readouterr()
    assert re.search(r"line 1 \[refuted\]", said.out)
    assert "wrong.tex" in said.err
    assert main(["review", str(wrong), "--letters", "y: m; A: m x m", "--given", "A' = A"]) == 0
    wrong.write_bytes(b"\xff\xfe")
    assert main(["review", str(wrong)]) == main(["review", str(tmp_path / "absent.md")]) == 1


def reference_cases():
    if not (folder := os.environ.get("NORMALEQ_REFERENCE")):
        return [pytest.param(None, marks=pytest.mark.skip(reason="NORMALEQ_REFERENCE is unset."))]
    stored = json.loads(Path(folder, "algebra.json").read_text(encoding="utf-8"))
    return [{"letters": stored["letters"], "given": []} | case for case in stored["cases"]]


@pytest.mark.parametrize("case", reference_cases())
def test_a_reference_case(case):
    *earlier, last = review(case["text"], case["letters"], case["given"]).lines
    assert last.status == case["last"], last
    assert [line for line in earlier if line.status in ("refuted", "unread")] == []
