"""Code, formulas and labs, answered in the page by the package itself, in Pyodide."""

import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

from gestures import drag, point, reading
from lesson_cells import stubs_in
from normaleq import check
from normaleq.course.lessons import lesson_paths
from normaleq.exercises import Function, checker
from normaleq.exercises.kinds import FromData
from normaleq.exercises.typed import Formula
from site_pages import (
    PHONE,
    answer,
    downloaded,
    faults_for_axe,
    form_of,
    load,
    one_python,
    verdict_in,
)

SLOW = {"timeout": 120_000}
IN_JUPYTER_ONLY = {"prediction_interval": "SciPy", "honest_errors": "SciPy"}


def usual_mistakes(stub):
    """Code that makes each mistake that the checker has words for, and those words."""
    judge = checker(stub.name)
    variable = stub.check_call.rstrip(")").split()[-1]
    if isinstance(judge, Function):
        for k, (function, _) in enumerate(judge.mistakes):
            found = f"checker({stub.name!r}).mistakes[{k}][0]"
            code = f"from normaleq.exercises import checker\n{variable} = {found}"
            yield code, check(stub.name, function).message
    elif isinstance(judge, Formula | FromData):
        for wrong, _ in getattr(judge, "value", judge).mistakes:
            value = wrong if isinstance(wrong, str) else wrong.tolist()
            yield f"{variable} = {value!r}", check(stub.name, value).message


def type_lines(lab, lines):
    for line in lines:
        lab.get_by_role("textbox").fill(line)
        lab.get_by_role("textbox").press("Enter")


@pytest.fixture(scope="module")
def with_python(browser, python_site):
    with one_python(browser, python_site) as open_frame:
        yield open_frame


@pytest.mark.parametrize("path", lesson_paths()[1:14], ids=lambda path: path.stem)
def test_every_printed_solution_and_usual_mistake(with_python, path):
    page, said, wanted = with_python(f"{path.stem}.html"), {}, {}
    for stub in stubs_in(path):
        if stub.name in IN_JUPYTER_ONLY:
            assert page.get_by_text(re.compile(f"needs.*{IN_JUPYTER_ONLY[stub.name]}")).count() == 1
        elif stub.lines:
            type_lines(form := form_of(page, stub.name), stub.lines)
            expect(form).to_have_attribute("data-status", "correct", **SLOW)
        elif (box := form_of(page, stub.name).locator("textarea")).count():
            blank = box.input_value()
            trials = [(blank, "not yet"), (stub.solution, "correct")]
            for code, status in trials:
                wanted[code], verdict = status, answer(page, stub.name, code)
                said[code] = status if verdict[0] == status else verdict
            for code, words in usual_mistakes(stub):
                wanted[code], said[code] = ("not quite", words), answer(page, stub.name, code)
        else:
            assert form_of(page, stub.name).locator("input").count()
    assert said == wanted != {}


def test_practice_goes_on_and_comes_back_as_it_was(with_python):
    def box():
        return with_python("14_practice.html").locator(".neq-practice").first

    lab = box()
    lab.get_by_label("Topic").select_option("shapes")
    expect(lab).to_have_attribute("data-topic", "shapes", **SLOW)
    first = lab.get_attribute("data-seed")
    lab.get_by_role("button", name="Another one").click()
    expect(lab).not_to_have_attribute("data-seed", first)
    type_lines(lab, ["999 x 999"])
    expect(lab.locator(".neq-verdict")).to_have_attribute("data-status", "not quite")
    shown = lab.inner_text()
    assert box().inner_text() == shown


def test_an_answer_in_algebra_compiles_next_to_nothing(with_python):
    page = with_python("01_notation.html")
    assert answer(page, "examples_in_columns", 'predictions = "A\'θ"')[0] == "correct"
    specs = "filter(None, [getattr(m, '__spec__', None) for m in list(sys.modules.values())])"
    answer(page, "predict", f"import sys\nsum(str(s.origin)[-3:] == '.py' for s in {specs})")
    assert int(form_of(page, "predict").locator("pre").inner_text()) < 30


def test_python_loads_when_needed_and_survives_what_a_learner_does(python_site, visit):
    page = visit(python_site, "01_notation.html", PHONE, typeset=False)
    fetched, form = [], form_of(page, "predict")
    page.context.on("request", lambda request: fetched.append(request.url))
    start = form.get_by_role("textbox").input_value()
    assert page.workers == []
    form.get_by_role("button", name="Check").click()
    assert form.get_attribute("data-status") is None
    expect(page.locator("#python")).to_contain_text(re.compile("(Loading|Starting) Python"))
    assert verdict_in(form)[0] == "not yet"
    assert any("numpy" in url for url in fetched)
    assert not any("sympy" in url for url in fetched)
    for code, words in [
        ("def predict(f, t)\n    return 1", "Line 1, `def predict(f, t)`, raised SyntaxError"),
        ("a = 1\nb = a / 0", "Line 2, `b = a / 0`, raised ZeroDivisionError"),
        ("def guess(f, t): pass", "should give a value to `predict`"),
        ("predict = X'y", "double quotes"),
        ("import pandas", "NumPy and SymPy only"),
        ("plt.plot([1])", "NumPy and SymPy only"),
        ("ames.groupby('area')", "stand-in for pandas"),
        ("from normaleq import fit", "and not `fit`"),
        ("def predict(f, theta): return X @ theta", "With the arguments"),
        ("predict = “X”", "Pass the function itself"),
        ("input()", "cannot be used here"),
        ("raise SystemExit", "SystemExit"),
        ("def predict(f, t): return predict(f, t)", "RecursionError"),
        ("np.ones(10**9)", "raised"),
        ("raise ValueError('<img src=x> $a$')", "<img src=x> $a$"),
        ("while True: print('more')", "was stopped after"),
    ]:
        status, message = answer(page, "predict", code)
        assert (status, words in message) == ("not quite", True), (code, message)
    solution = "def predict(f, t):\n    return t[0] + f @ t[1:]\nprint('<b>hello')\nX.shape"
    assert answer(page, "predict", solution)[0] == "correct"
    expect(form.locator("pre")).to_have_text("<b>hello\n(6, 3)")
    assert faults_for_axe(page) == []

    using_it = "def misses(X, y, theta): return y.ravel() - predict(X[:, 1:], theta)"
    assert answer(page, "misses", using_it)[0] == "correct"
    box, mine = form.get_by_role("textbox"), "while True: pass"
    box.fill(mine)
    form.get_by_role("button", name="Check").dblclick()
    page.get_by_role("button", name="Stop").click()
    assert verdict_in(form) == ("not yet", "You stopped Python.")
    expect(page.locator("#python")).to_be_hidden()
    form.get_by_role("button", name="Put back the original").dblclick()
    expect(box).to_have_value(start)
    form.get_by_role("button", name="Undo that").click()
    expect(box).to_have_value(mine)
    box.clear()
    page.reload()
    form.get_by_role("button", name="Put back the original").click()
    expect(box).to_have_value(start)


def test_a_lab_is_its_exercise(python_site, visit, tmp_path):
    page = visit(python_site, "06_geometry.html", PHONE, typeset=False)
    fetched, form = [], form_of(page, "residuals_twice")
    page.context.on("request", lambda request: fetched.append(request.url))
    box, marks = form.get_by_role("textbox"), form.locator(".neq-status")
    progress = page.locator("[data-progress]").first
    assert (box.count(), form.get_by_role("button", name="Check").count()) == (1, 1)
    assert page.workers == []
    with page.expect_worker():
        form.scroll_into_view_if_needed()
    lines, statuses = ["= I - 2H + HH", "= I + H", "= I - H"], ["proved", "stopped", "proved"]
    type_lines(form, lines)
    expect(form).to_have_attribute("data-status", "correct", **SLOW)
    box.fill("= H^T")
    expect(form.locator(".neq-preview math")).to_have_attribute("aria-label", "= Hᵀ")
    expect(form.locator(".verdict")).to_contain_text("Correct.")
    assert {name for url in fetched for name in ("sympy", "mistune") if name in url} == {"sympy"}
    nbformat.write(done := downloaded(page), tmp_path / "mine.ipynb")
    kept = [cell.metadata.normaleq for cell in done.cells if "normaleq" in cell.metadata]
    assert [(note.version, *note.lines.values()) for note in kept] == [(1, lines)]
    assert said_in(done, "residuals_twice").startswith("Correct.")

    again = visit(python_site, "06_geometry.html", beside=page, typeset=False)
    expect(again.locator(".neq-status")).to_have_text(statuses)
    expect(form_of(again, "residuals_twice").get_by_role("textbox")).to_have_value("= H^T")
    expect(form_of(again, "residuals_twice").locator(".verdict")).to_contain_text("Correct.")
    expect(progress).to_contain_text("1 of")
    assert again.workers == []

    form.get_by_role("button", name="Remove line 3").click()
    for tab in (page, again):
        expect(tab.locator(".by-lab .verdict")).to_have_count(0)
    expect(progress).to_contain_text("0 of")
    assert said_in(downloaded(page), "residuals_twice") == ""
    assert "Choose below" in load(page, tmp_path / "mine.ipynb")
    page.get_by_role("button", name="Use the notebook’s").click()
    expect(marks).to_have_text(statuses)
    expect(form).to_have_attribute("data-status", "correct")
    assert faults_for_axe(page) == []


def said_in(notebook, name):
    (stub,) = [cell for cell in notebook.cells if f'check("{name}"' in cell.source]
    return "".join(output.data["text/plain"] for output in stub.outputs)


def test_the_readers_function_draws_the_line(python_site, visit):
    page = visit(python_site, "04_numpy_solution.html", typeset=False)
    form, lab = page.locator("form[data-cell]"), page.locator("[data-lab]:has([data-solver-theta])")
    lab = page.locator(f'[data-lab][data-cell="{lab.last.get_attribute("data-cell")}"]')
    source = form.get_by_role("textbox").input_value()

    def rewrite(new):
        form.get_by_role("textbox").fill(source.replace("X.T @ y", new))
        form.get_by_role("textbox").press("Shift+Enter")
        return verdict_in(form)

    assert rewrite("X.T @ y / 2") == ("not yet", "")
    expect(form.locator("pre")).to_contain_text("0.4643")
    expect(lab.locator("[data-solver-theta]")).to_contain_text("θ₁ = 0.4643")
    halved = "wheat_theta = normal_equation(np.eye(3), np.ones(3))"
    assert "which you have edited above" in answer(page, "wheat", halved)[1]
    assert "SyntaxError" in rewrite("X.T @ (")[1]
    expect(lab.get_by_role("status")).to_contain_text("SyntaxError")
    form.get_by_role("button", name="Put back the original").click()
    expect(form.locator("pre")).to_contain_text("0.9286")
    assert form.get_by_role("textbox").input_value() == source
    drag(point(lab, 1), 0, 60)
    slope = f"θ₁ = {reading(lab, 'theta')[1]:.4g}"
    expect(lab.locator("[data-solver-theta]")).to_contain_text(slope)
    assert reading(lab, "solver-theta") == pytest.approx(reading(lab, "theta"))


def test_the_work_that_the_second_release_kept_is_all_there(python_site, visit, stored):
    entries = json.loads((stored / "local_storage.json").read_text(encoding="utf-8"))
    entries = {key.replace("/ours/", "/course/"): text for key, text in entries.items()}
    first = f"Object.assign(localStorage, {json.dumps(entries)})"
    page = visit(python_site, "02_cost_function.html", first=first, typeset=False)
    expect(form_of(page, "cost_by_hand").get_by_role("textbox")).to_have_value("11/6")
    expect(form_of(page, "solve_cost_zero").locator("[value=a]")).to_be_checked()
    assert form_of(page, "cost").get_by_role("textbox").input_value().endswith("# to finish")
    page.goto(f"{python_site}/04_numpy_solution.html")
    assert "X.T @ y / 2" in page.locator("form[data-cell] textarea").input_value()
    page.goto(f"{python_site}/06_geometry.html")
    expect(page.locator(".neq-status")).to_have_text(["proved", "proved"], **SLOW)
    expect(form_of(page, "residuals_twice")).to_have_attribute("data-status", "correct", **SLOW)
    assert page.locator("#strays pre").count() == 0


def test_a_failed_connection_is_named_and_costs_no_mark(python_site, visit):
    page = visit(python_site, "01_notation.html", typeset=False)
    form, right = form_of(page, "predict"), "def predict(f, t): return t[0] + f @ t[1:]"
    for mishap in (lambda route: route.abort(), lambda route: route.fulfill(body="Sign in")):
        page.context.route("**/*.wasm", mishap, times=1)
        status, message = answer(page, "predict", right)
        assert (status, "could not be loaded" in message) == ("not yet", True)
    # As on a Windows whose registry is at fault.
    as_text = {"content_type": "text/plain"}
    page.context.route(
        re.compile(r"\.(m?js|wasm)"), lambda r: r.fulfill(response=r.fetch(), **as_text)
    )
    assert answer(page, "predict")[0] == "correct"

    page.clock.install()
    page.reload()
    page.context.route("**/*.wasm", lambda route: None)  # Nothing ever comes.
    form.get_by_role("button", name="Check").click()
    expect(page.locator("#python")).to_contain_text("Loading Python")
    while page.locator("#python").is_visible():
        page.clock.fast_forward(21_000)
    expect(form).to_contain_text("could not be loaded (nothing came")
    assert verdict_in(form)[0] == "correct"
    expect(page.locator("[data-progress]").first).to_contain_text("1 of")
