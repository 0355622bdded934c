"""Time the site's first verdict, beside bare Pyodide, as its makers ship it, importing NumPy.

python tests/benchmarks/first_verdict.py
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "helpers"))

from jupyter_lab import chromium
from normaleq.course import cli
from normaleq.course.site.fetching import fetched
from normaleq.course.site.python import NUMPY, runtime_files
from site_pages import answer, form_of, visitor, web_server

ROUNDS = 5
BARE = f"""const {{ loadPyodide }} = await import("./pyodide.mjs");
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("{NUMPY.file}", location.href).href);
pyodide.runPython("import numpy");
postMessage("done");"""
RUN_BARE = """new Promise((done, fail) => Object.assign(
    new Worker("bare/bare.js", { type: "module" }), { onmessage: () => done(), onerror: fail }))"""


def function(page):
    code = "def gradient(X, y, t): return X.T @ (X @ t - y) / len(y)"
    assert answer(page, "gradient", code)[0] == "correct"


def formula(page):
    assert answer(page, "mend_the_equation", "equation = \"X'X theta = X'y\"")[0] == "correct"


def line(page):
    """The clock starts before the lab is in view, so its early start is given no credit."""
    lab = form_of(page, "whole_derivation")
    lab.get_by_role("textbox").fill("= (Xθ - y)'(Xθ - y) / 2m")
    lab.get_by_role("textbox").press("Enter")
    page.wait_for_function("document.querySelector('.by-lab [data-status=proved]')")


ACTIONS = {
    "bare Pyodide with NumPy": lambda page: page.evaluate(RUN_BARE),
    "a function": function,
    "a formula": formula,
    "a line in a lab": line,
}


def seconds(browser, address, action):
    with visitor(browser) as visit:  # a new profile, with nothing in its cache
        page = visit(address, "03_derivation.html")
        began = time.perf_counter()
        action(page)
        return time.perf_counter() - began


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        web_server(folder) as address,
        chromium() as browser,
    ):
        cli.main(["site", folder, "--lessons", "3", "--python"])
        Path(folder, "bare").mkdir()
        bare = runtime_files() | {NUMPY.file: fetched(NUMPY), "bare.js": BARE.encode()}
        for name, content in bare.items():
            Path(folder, "bare", name).write_bytes(content)
        rounds = [[seconds(browser, address, f) for f in ACTIONS.values()] for _ in range(ROUNDS)]
    print("| First verdict on | Seconds | Ratio to bare |\n|:--|--:|--:|")
    for k, name in enumerate(ACTIONS):
        ratio = median(times[k] / times[0] for times in rounds)
        print(f"| {name} | {median(times[k] for times in rounds):.1f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
