"""Search, with what people type."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

ALIKE = [
    ["cook's distance", "Cook’s distance", "cooks distance", "“Cook’s distance”"],
    ["pseudoinverse", "pseudo-inverse", "pseudo‑inverse"],
    ["leverage", "what is leverage?", "What’s leverage ?", "(leverage)"],
    ["gauss-markov", "Gauss–Markov"],
    ["XᵀX", "X^TX"],
    ["X'X", "X’X"],
    ["R2", "r-squared", "What does R² mean?"],
]


@pytest.fixture
def search(site, visit):
    page = visit(site.as_uri(), "search.html")

    def results(query):
        page.goto(f"{site.as_uri()}/search.html?q={quote(query)}")
        return page.locator("#search-results a").all_text_contents()

    results.page = page
    return results


def test_one_question_finds_the_same_however_it_is_typed(search):
    for plain, *others in ALIKE:
        found = search(plain)
        assert found
        assert {query: search(query)[:3] for query in others} == dict.fromkeys(others, found[:3])
        expect(search.page.locator("#search-advice")).to_be_hidden()


def test_a_space_and_a_hyphen_stand_for_each_other(search):
    assert set(search("pseudoinverse")) <= set(search("pseudo inverse"))
    assert set(search("gauss-markov")) <= set(search("gauss markov"))
    assert search("condition-number")


def test_a_search_that_fails_gives_what_it_can_and_advice(search):
    assert search("leverage") == search("leverage wombat")
    expect(search.page.locator("#search-count")).to_contain_text("only part of")
    for query in ["wombat", "?"]:
        assert search(query) == []
        expect(search.page.locator("#search-advice")).to_contain_text("Check the spelling")
        expect(search.page.locator("#search-advice")).to_be_visible()
