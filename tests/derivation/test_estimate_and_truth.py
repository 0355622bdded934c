"""The θ of a model is the true value, and the θ of a normal equation is its estimate."""

import pytest

from documents import displayed
from normaleq.derivation import DerivationError, Notation, review

paper = Notation("X: m x p; y, r: m; θ: p; ε: m random; σ: positive")
MODEL = ["y = Xθ + ε", "E[ε] = 0", "Var(ε) = σ²I"]
NORMAL = ["J = ‖y - Xθ‖²", "∇J = 2X'Xθ - 2X'y", "X'Xθ = X'y"]
SOLUTION = "θ̂ = (X'X)⁻¹X'y"
TRUE = ["θ̂ = θ + (X'X)⁻¹X'ε", "E[θ̂] = θ", "Var(θ̂) = σ²(X'X)⁻¹", "X'(y - Xθ̂) = 0"]
FALSE = [
    "θ̂ = E[(X'X)⁻¹X'y]",
    "θ̂ = (X'X)⁻¹X'(y - ε)",
    "θ̂ = (X'X)⁻¹X'(y + ε)",
    "θ̂ = θ + 2(X'X)⁻¹X'ε",
    "θ̂ = θ - (X'X)⁻¹X'ε",
    "Var(θ̂) = 0",
    "X'ε = 0",
    "θ̂ = θ",
    "Xθ̂ = Xθ",
    "‖θ̂ - θ‖² = 0",
    "y - X(X'X)⁻¹X'y = ε",
]


def derived(*lines):
    return paper.derive("\n".join(lines), given=MODEL)


def reviewed(*lines):
    return review(displayed("\n".join(lines))).lines


@pytest.mark.parametrize("opening", [NORMAL, NORMAL[2:]])
def test_a_chain_runs_on_from_the_solution_to_its_mean_and_variance(opening):
    assert derived(*opening, SOLUTION, *TRUE).statuses[-len(TRUE) :] == ["proved"] * len(TRUE)


@pytest.mark.parametrize("opening", [NORMAL, NORMAL[2:]])
@pytest.mark.parametrize("line", FALSE)
def test_a_chain_does_not_take_the_noise_for_the_residual(opening, line):
    with pytest.raises(DerivationError) as stopped:
        derived(*opening, SOLUTION, line)
    assert f"Step {len(derived(*opening, SOLUTION).links)}" in str(stopped.value)


def test_nor_does_it_before_the_solution():
    with pytest.raises(DerivationError, match="not from the noise"):
        derived(*NORMAL, "X'Xθ̂ = X'(y - ε)")


def test_an_equation_about_another_column_may_use_the_model():
    assert derived("r = y - Xθ", "r = ε").status == "proved"


def test_a_cost_may_be_written_in_the_noise():
    assert derived("J = (y - Xθ)'(y - Xθ)", "∇J = -2X'ε = 0", "X'Xθ = X'y").status == "proved"


@pytest.mark.parametrize("line", TRUE + FALSE)
def test_a_review_tells_the_estimate_from_the_truth(line):
    *_, last = reviewed(*MODEL, *NORMAL, SOLUTION, line)
    assert (last.status == "proved") == (line in TRUE)


@pytest.mark.parametrize("hat", ["β̂", "b", r"\hat{B}"])
@pytest.mark.parametrize("claim", ["□ = E[(X'X)⁻¹X'y]", "E[□] = □", "Var(□) = 0"])
def test_an_estimate_that_stands_in_the_model_is_not_held_still(hat, claim):
    lines = "y = X□ + ε", "J = ‖y - X□‖²", "∂J/∂□ = 2X'X□ - 2X'y = 0", "□ = (X'X)⁻¹X'y", claim
    assert reviewed(*(line.replace("□", hat) for line in lines))[-1].status != "proved"


def test_a_line_that_carries_on_a_remark_is_about_the_truth_too():
    with pytest.raises(DerivationError, match="is not equal to θ"):
        derived(*NORMAL, SOLUTION, TRUE[0], "= θ")


@pytest.mark.parametrize("claim", ["e = ε", "e'e = ε'ε", "y = ŷ + ε", "ŷ = Xθ", "X'e = X'ε"])
def test_a_review_sees_the_estimate_inside_other_names(claim):
    *_, true, false = reviewed(*MODEL, SOLUTION, "ŷ = Xθ̂", "e = y - ŷ", "X'e = 0", claim)
    assert true.status == "proved" != false.status


@pytest.mark.parametrize("claim", ["σ̂² = ε'ε/m", "Var(θ̂) = σ̂²(X'X)⁻¹"])
def test_the_estimated_variance_is_not_the_true_one(claim):
    *_, estimate, last = reviewed(
        *MODEL,
        "ℓ = -(m/2) log(σ²) - ‖y - Xθ‖²/(2σ²)",
        "∇_θ ℓ = X'(y - Xθ)/σ² = 0",
        SOLUTION,
        "∂ℓ/∂σ² = -m/(2σ²) + ‖y - Xθ‖²/(2σ⁴) = 0",
        "σ̂² = ‖y - Xθ̂‖²/m",
        claim,
    )
    assert estimate.status == "proved" != last.status


@pytest.mark.parametrize(
    ("variance", "status"), [("σ²(1/n + x̄²/Σ(x_i - x̄)²)", "proved"), ("σ²/n", "refuted")]
)
def test_the_intercept_varies_with_a_slope_that_is_found_after_it(variance, status):
    lines = (
        "y_i = β_0 + β_1 x_i + ε_i",
        "S = Σ_{i=1}^n (y_i - β_0 - β_1 x_i)²",
        "∂S/∂β_0 = -2Σ(y_i - β_0 - β_1 x_i) = 0",
        "∂S/∂β_1 = -2Σx_i(y_i - β_0 - β_1 x_i) = 0",
        "β̂_0 = ȳ - β̂_1 x̄",
        "β̂_1 = (Σ(x_i - x̄)(y_i - ȳ)) / (Σ(x_i - x̄)²)",
        f"Var(β̂_0) = {variance}",
    )
    assert reviewed(*lines)[-1].status == status
    assert reviewed(lines[0], *lines[4:])[-1].status == "assumed"


@pytest.mark.parametrize(("label", "is_proved"), [("ridge", True), ("OLS", False)])
def test_two_labelled_estimates_are_kept_apart(label, is_proved):
    *_, last = reviewed(
        *NORMAL,
        "θ̂_{OLS} = (X'X)⁻¹X'y",
        "L = ‖y - Xθ‖² + λ‖θ‖²",
        "∇L = 2X'Xθ - 2X'y + 2λθ = 0",
        "θ̂_{ridge} = (X'X + λI)⁻¹X'y",
        f"X'(y - Xθ̂_{{{label}}}) = λθ̂_{{{label}}}",
    )
    assert (last.status == "proved") == is_proved


def test_a_second_estimate_is_defined_with_let():
    half = "θ̂_half = (X'X)⁻¹X'y / 2"
    assert derived(*NORMAL, SOLUTION, f"let {half}", "E[θ̂_half] = θ / 2").status == "proved"
    with pytest.raises(DerivationError, match="begin the line with let"):
        derived(*NORMAL, SOLUTION, half)


@pytest.mark.parametrize("given", [MODEL, []])
def test_the_cost_may_be_taken_at_the_solution(given):
    lines = "\n".join([*NORMAL, SOLUTION, "J(θ̂) = y'y - θ̂'X'y"])
    assert paper.derive(lines, given=given).status == "proved"
    with pytest.raises(DerivationError, match="Step 5"):
        paper.derive(lines.replace("y'y -", "y'y +"), given=given)


@pytest.mark.parametrize(
    ("slope", "status"),
    [("(Σw_i x_i y_i)/(Σw_i x_i²)", "proved"), ("Σ((w_i x_i y_i)/(w_i x_i²))", "refuted")],
)
def test_weights_are_not_solved_for(slope, status):
    lines = "S = Σw_i(y_i - b x_i)²", "dS/db = -2Σw_i x_i(y_i - b x_i) = 0", f"b̂ = {slope}"
    assert reviewed(*lines)[-1].status == status


@pytest.mark.parametrize("names", [["e = y - Xθ̂"], ["ŷ = Xθ̂", "e = y - ŷ"]])
def test_a_residual_may_be_named_before_the_solution_is_found(names):
    lines = [NORMAL[0], *names, *NORMAL[1:], SOLUTION]
    for claim in ("X'e = 0", "e = (I - X(X'X)⁻¹X')ε"):
        assert derived(*lines, claim).status == "proved"
        assert reviewed(*MODEL, *lines, claim)[-1].status == "proved"
    assert reviewed(*MODEL, *lines, "e = ε")[-1].status != "proved"
    with pytest.raises(DerivationError, match="e is not equal to ε"):
        derived(*lines, "e = ε")


@pytest.mark.parametrize("line", ["= ‖y - Xθ̂‖²", "∇J = 2X'(Xθ̂ - y)", "J = (y - Xθ̂)'(y - Xθ)"])
def test_an_estimate_that_is_defined_first_is_not_the_variable(line):
    with pytest.raises(DerivationError, match="is not"):
        paper.derive(f"{SOLUTION}\n{NORMAL[0]}\n{line}")


def test_a_solution_that_is_stated_first_may_still_be_derived():
    lines = SOLUTION, NORMAL[0], "∇J = 2X'(Xθ̂ - y) = 0", "X'Xθ̂ = X'y", SOLUTION
    assert paper.derive("\n".join(lines)).statuses[-2:] == ["proved"] * 2


def test_only_the_unbiased_variance_estimate_passes():
    lines = SOLUTION, "E[θ̂] = θ", "s = ‖y - Xθ̂‖²/(m - p)", "E[s] = σ²"
    assert derived(*lines).status == "proved"
    with pytest.raises(DerivationError, match=r"E\[s\] is not equal to σ²"):
        derived(*(line.replace("(m - p)", "m") for line in lines))


def test_a_slip_in_the_estimate_gets_one_mark():
    lines = SOLUTION, "θ̂ = θ - (X'X)⁻¹X'ε", "e = y - Xθ̂", "= y - X(X'X)⁻¹X'y"
    statuses = [line.status for line in reviewed(*MODEL, *lines)[-3:]]
    assert statuses == ["refuted", "assumed", "proved"]
