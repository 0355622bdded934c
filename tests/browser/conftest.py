import os

import pytest

from jupyter_lab import chromium, find_chromium, jupyter, open_notebook


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        reason = "No Chromium on PATH. Install it to run the browser tests."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with jupyter(tmp_path_factory.mktemp("jupyter")) as running:
        yield running


@pytest.fixture(scope="session")
def workbench(browser, server):
    """One notebook with one cell, on a touch screen. Each test types its own code into it."""
    setup = "import numpy as np\nfrom IPython.display import display\nfrom normaleq.labs import *"
    notebook = open_notebook(browser, server, "bench.ipynb", [setup], (1280, 1400), has_touch=True)
    notebook.run_all()
    yield notebook
    notebook.close()


@pytest.fixture
def show(workbench):
    """show(expression) runs `lab = expression` in JupyterLab, and returns the lab's element."""

    def run(expression, displayed="lab"):
        workbench.retype(0, f"lab = {expression}\ndisplay({displayed})")
        lab = workbench.page.locator(".neq-lab")
        lab.last.locator("[data-theta]").wait_for(state="attached")
        workbench.settle()
        return lab

    yield run
    assert workbench.errors == []
