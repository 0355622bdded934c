"""Start JupyterLab and Chromium on loopback, and drive a notebook as a reader would."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import sync_playwright

from normaleq.course.refresh import KERNEL

PATIENCE = 120  # seconds
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
loopback = build_opener(ProxyHandler({}))


def find_chromium():
    names = ["chromium", "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, port, token):
        self.folder, self.token = folder, token
        self.address = f"http://127.0.0.1:{port}"

    def url(self, path):
        return f"{self.address}/{path}{'&' if '?' in path else '?'}token={self.token}"

    def answers(self):
        try:
            return loopback.open(self.url("api/status"), timeout=5).status == 200
        except OSError:
            return False


@contextmanager
def jupyter(home, python=sys.executable):
    """`normaleq start`, with its lessons, settings and log under `home`."""
    server = Server(home / "lessons", free_port(), secrets.token_hex(16))
    settings = {
        "JUPYTER_TOKEN": server.token,
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "IPYTHONDIR": str(home / "ipython"),
    }
    options = [
        "--no-browser",
        "--ip=127.0.0.1",
        f"--port={server.address.rpartition(':')[2]}",
        "--LabApp.expose_app_in_browser=True",
    ]
    command = [python, "-m", "normaleq", "start", server.folder, *options]
    log = home / "jupyter.log"
    with log.open("w") as file:
        process = subprocess.Popen(
            command, cwd=home, env=os.environ | settings, stdout=file, stderr=file
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not server.answers():
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
            time.sleep(0.2)
        yield server
    finally:
        process.terminate()
        process.wait(PATIENCE)


class Notebook:
    """One notebook, open in a page."""

    PANEL = "jupyterapp.shell.currentWidget"

    def __init__(self, page, url):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.goto(url)
        page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext")
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        self.wait_until_idle()

    def wait_until_idle(self):
        self.page.wait_for_function(f"{self.PANEL}.sessionContext.kernelDisplayStatus === 'idle'")

    def command(self, name, **arguments):
        run = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)"
        self.page.evaluate(run, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()

    def retype(self, index, source):
        """Replace a cell's code, and run the notebook."""
        model = f"{self.PANEL}.content.widgets[{index}].model"
        self.page.evaluate(f"(text) => {model}.sharedModel.setSource(text)", source)
        self.command("notebook:clear-all-cell-outputs")
        self.run_all()

    def settle(self):
        """Wait for the page to paint, and for what it does after painting."""
        for _ in range(2):
            self.page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")

    def cell(self, index):
        """Scroll to a cell, and return it."""
        scroll = f"(i) => {self.PANEL}.content.scrollToItem(i, 'start').then(() => null)"
        self.page.evaluate(scroll, index)
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def execute(self, code):
        """Run code in the notebook's kernel, and return what it prints."""
        script = f"""async (code) => {{
            const future = {self.PANEL}.sessionContext.session.kernel.requestExecute({{ code }});
            let printed = "";
            future.onIOPub = ({{ content }}) => (printed += content.text ?? "");
            const {{ content }} = await future.done;
            if (content.status !== "ok") throw new Error(content.ename + ": " + content.evalue);
            return printed;
        }}"""
        printed = self.page.evaluate(script, code)
        self.settle()
        return printed

    def value(self, expression):
        """A Python value, once the kernel has caught up with the page."""
        self.settle()
        self.execute("pass")  # A widget holds its latest change until the last one is answered.
        self.execute("pass")
        dump = f"__import__('json').dumps({expression}, default=lambda array: array.tolist())"
        return json.loads(self.execute(f"print({dump})"))

    def close(self):
        self.page.evaluate(f"{self.PANEL}.sessionContext.shutdown()")
        self.page.context.close()


def open_notebook(browser, server, name, cells=None, size=(1280, 900), **context):
    """Open a lesson, or a new notebook of these code cells, in a workspace of its own."""
    if cells is not None:
        notebook = new_notebook(cells=[new_code_cell(source) for source in cells])
        notebook.metadata.kernelspec = KERNEL
        nbformat.write(notebook, server.folder / name)
    viewport = dict(zip(["width", "height"], size, strict=True))
    page = browser.new_context(viewport=viewport, **context).new_page()
    return Notebook(page, server.url(f"lab/workspaces/{secrets.token_hex(4)}/tree/{name}"))
