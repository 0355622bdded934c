"""The static site, from file:// and from a server under a prefix."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urldefrag, urlparse
from urllib.request import url2pathname

import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from gestures import drag, drawn, point, reading, touch_drag
from normaleq.course.cli import main
from normaleq.course.lessons import lesson_paths

PAGES = ["index", "data", *(lesson.stem for lesson in lesson_paths())]
RAW_MATHEMATICS = r"""() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("pre, code, style, mjx-container").forEach((part) => part.remove());
    return article.textContent.match(/.{0,20}(\$|\\[a-zA-Z(\[]).{0,20}/g) ?? [];
}"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "some" / "prefix"
    assert main(["site", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def served(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/some/prefix"
        server.shutdown()


@pytest.fixture
def visit(browser):
    """Open a page. Any request that leaves the site is stopped, and fails the test."""
    contexts, faults = [], []

    def open_page(root, name, width=1280):
        contexts.append(
            browser.new_context(viewport={"width": width, "height": 900}, has_touch=True)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(90_000)
        page.route(lambda url: not url.startswith(f"{root}/"), lambda route: route.abort())
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.on("response", lambda response: response.status < 400 or faults.append(response.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(f"{root}/{name}")
        page.evaluate("window.MathJax?.startup?.promise.then(() => null)")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_on_a_phone(site, visit, name):
    page = visit(site.as_uri(), f"{name}.html", width=375)
    assert page.evaluate(RAW_MATHEMATICS) == []
    assert page.locator('[data-mjx-error], mjx-container [fill="red"]').count() == 0
    assert page.locator("article .math:not(:has(mjx-container))").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator("details[open], [data-lab]:not(:has(.neq-lab))").count() == 0
    pictures = "(all) => all.filter((image) => !image.naturalWidth || image.alt.length < 20).length"
    assert page.locator("article img").evaluate_all(pictures) == 0

    links = page.locator("a[href]").evaluate_all("(all) => all.map((link) => link.href)")
    for target, anchor in {urldefrag(link) for link in links if link.startswith("file:")}:
        file = site / url2pathname(urlparse(target).path)
        assert file.is_file()
        assert not anchor or f'id="{anchor}"' in file.read_text(encoding="utf-8")


@pytest.mark.parametrize("where", ["file", "server"])
@pytest.mark.parametrize(
    ("name", "kind", "handle", "shown"),
    [
        ("00_start_here", "fit_lab", '[data-point="4"]', "theta"),
        ("02_cost_function", "cost_lab", '[data-point="1"]', "theta"),
        ("05_singular_cases", "singular_lab", '[data-handle="theta"]', "trial"),
        ("06_geometry", "projection_lab", '[data-point="2"]', "fitted"),
    ],
)
def test_each_kind_of_lab_drags_with_no_kernel(
    site, served, visit, where, name, kind, handle, shown
):
    on_phone = where == "server"
    page = visit(served if on_phone else site.as_uri(), f"{name}.html", 375 if on_phone else 1280)
    lab = page.locator(f'[data-lab="{kind}"]').first
    before = reading(lab, shown)
    (touch_drag if on_phone else drag)(lab.locator(handle), -20, -25)
    assert reading(lab, shown) != before


def test_the_refitted_line_is_the_one_in_the_readout(site, visit):
    lab = visit(site.as_uri(), "02_cost_function.html").locator('[data-lab="cost_lab"]')
    drag(point(lab, 1), 0, -40)
    height = float(point(lab, 1).get_attribute("aria-label").split()[-1])
    assert_allclose(reading(lab, "theta"), [(8 + height) / 3 - 2, 2])
    x, y = drawn(lab, "neq-best", [(0, 2), (1, height), (2, 6)])
    assert_allclose(y, reading(lab, "theta")[0] + 2 * x, atol=0.01)


def test_what_needs_python_says_so_and_solutions_unfold(site, visit):
    page = visit(site.as_uri(), "04_numpy_solution.html")
    expect(page.get_by_text("Drawing your solver's line needs Python")).to_be_visible()
    expect(page.get_by_text("Checking an answer needs Python").first).to_be_visible()
    solution = page.locator("details", has_text="Solution").first
    expect(solution.locator("pre")).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("pre")).to_be_visible()


@pytest.mark.parametrize("where", ["file", "server"])
def test_search_leads_to_the_lesson(site, served, visit, where):
    page = visit(served if where == "server" else site.as_uri(), "search.html?q=pseudoinverse")
    page.locator('#search-results a[href^="05_singular_cases"]').first.click()
    expect(page.locator("h1")).to_contain_text("Singular cases")
    page.wait_for_load_state()
