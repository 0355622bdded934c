"""A downloaded notebook, loaded back into the site."""

import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

from site_pages import answer, downloaded, form_of, load

COST = "02_cost_function.html"


def saved(notebook, path):
    nbformat.write(notebook, path)
    return path


def box(page, name):
    return form_of(page, name).get_by_role("textbox")


@pytest.fixture
def at_home(site, visit, tmp_path):
    """The notebook of someone who has three answers checked, and one not."""
    page = visit(site.as_uri(), COST, typeset=False)
    answer(page, "cost_by_hand", "11/6")
    answer(page, "best_single_number", "4; 2")
    answer(page, "solve_cost_zero", "a")
    box(page, "cost_in_dollars").fill('a "lot" # \\ of it')
    return downloaded(page)


def test_work_goes_to_another_device(site, visit, at_home, tmp_path):
    page = visit(site.as_uri(), "index.html")
    assert "answers are loaded" in load(page, saved(at_home, tmp_path / "mine (1).ipynb"))
    progress = page.locator('[data-lesson="02_cost_function"]')
    expect(progress).to_contain_text("2 of 4 right, 1 to try again")
    page = visit(site.as_uri(), COST, beside=page, typeset=False)
    expect(box(page, "cost_by_hand")).to_have_value("11/6")
    expect(box(page, "cost_in_dollars")).to_have_value('a "lot" # \\ of it')
    expect(form_of(page, "cost_in_dollars").locator(".verdict")).to_have_count(0)
    assert downloaded(page).cells == at_home.cells


def test_what_the_second_release_downloaded_is_loaded_and_checked(python_site, visit, stored):
    """The samples are cut down to their exercises."""
    page = visit(python_site, "index.html")
    for name in ("downloaded_02.json", "downloaded_06.json"):
        assert "answers are loaded" in load(page, stored / name)
    page = visit(python_site, COST, beside=page, typeset=False)
    progress = page.locator("[data-progress]").first
    expect(progress).to_contain_text("4 of 6 right, 1 to try again", timeout=120_000)
    expect(box(page, "best_single_number")).to_have_value("4, 2")
    expect(box(page, "cost_from_residuals").last).to_have_value(re.compile('^working = """'))
    page.goto(f"{python_site}/06_geometry.html")
    expect(page.locator(".by-lab .neq-lines [data-status]")).to_have_count(2)
    assert page.locator("#strays pre").count() == 0


def test_work_that_is_here_is_replaced_only_by_choice(site, visit, at_home, tmp_path):
    by_name = {cell.source.split('check("')[-1].split('"')[0]: cell for cell in at_home.cells}
    by_name["cost_in_dollars"].source = 'a = 1000**2  # in Jupyter\ncheck("cost_in_dollars", a)'
    at_home.cells.append(nbformat.v4.new_code_cell('b = 12345\ncheck("since_dropped", b)'))
    page = visit(site.as_uri(), COST, typeset=False)
    answer(page, "cost_by_hand", "<b>7")
    answer(page, "best_single_number", "(4, 2)")
    for _ in range(2):
        assert "this browser has another" in load(page, saved(at_home, tmp_path / "mine.ipynb"))
        expect(page.locator("#loaded pre")).to_have_text(["<b>7", "11/6"])
    expect(box(page, "cost_by_hand")).to_have_value("<b>7")
    expect(box(page, "cost_in_dollars")).to_have_value("1000**2")
    expect(page.locator("#strays pre")).to_contain_text(["12345"])
    page.get_by_role("button", name="Use the notebook’s").click()
    expect(form_of(page, "cost_by_hand")).to_have_attribute("data-status", "correct")
    page.get_by_role("button", name="Keep this browser’s").click()
    expect(box(page, "cost_by_hand")).to_have_value("<b>7")


def test_a_wrong_file_is_named_and_changes_nothing(site, visit, tmp_path):
    page, notebooks = visit(site.as_uri(), COST, typeset=False), site / "notebooks"
    blank = (notebooks / "02_cost_function.ipynb").read_text(encoding="utf-8")
    later = json.loads(blank) | {"metadata": {"normaleq_site": {"version": 2}}}
    for text, words in [
        ("area,price\n1,2", "no notebook"),
        ("", "no notebook"),
        ("null", "no notebook"),
        ('{"cells": [1, null]}', "no notebook"),
        (blank[:5000], "damaged"),
        ((notebooks / "01_notation.ipynb").read_text(encoding="utf-8"), "not this lesson"),
        (json.dumps(later), "later edition"),
        (f"\ufeff{blank}", "holds no answers"),
    ]:
        (file := tmp_path / "mine.ipynb").write_text(text, encoding="utf-8")
        said = load(page, file)
        assert (said.startswith("mine.ipynb: "), words in said) == (True, True), said
    assert page.evaluate("localStorage.length") == 0
