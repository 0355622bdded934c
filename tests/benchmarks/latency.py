"""Time from a pointer move to the painted new fit, in real JupyterLab. Prints a Markdown table.

python tests/benchmarks/latency.py
"""

import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parents[1] / "helpers"))

from gestures import centre
from jupyter_lab import chromium, jupyter, open_notebook

MOVES, WARM_UP = 60, 6
# Both block the kernel. The second also takes a core away from the browser.
BUSY = ["__import__('time').sleep(600)", "while True: pass"]

SETUP = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact
from normaleq.labs import *

def data(m):
    x = np.linspace(0, 10, m)
    return x, x + np.random.default_rng(0).normal(size=m)

def two_features(m):
    x, y = data(m)
    return np.column_stack([x, np.random.default_rng(1).uniform(0, 10, m)]), y

def with_interact(m):
    x, y = data(m)
    def redraw(height=5.0):
        y[-1] = height
        theta = np.polyfit(x, y, 1)
        plt.plot(x, y, "o", x, np.polyval(theta, x))
        plt.show()
    interact(redraw, height=(0.0, 10.0, 0.01))
"""
RING, SLIDER = '[data-handle="theta"]', ".noUi-handle"
POINT = '[data-point="{}"]'.format
IN_BOX, ON_PLAN = '[data-space] [data-point="{}"]'.format, '[data-plan] [data-point="{}"]'.format
EVERY_PANEL = "panels=['theta', 'cost', 'X', 'y', 'XtX', 'Xty']"
OVERLAYS = "leverage=True, huber=True, bands=True"
BASELINES = {20: "with_interact(20)", 500: "with_interact(500)"}
# Name, code, the handle to drag, and the number of points in its baseline.
LABS = [
    ("FitLab, 20 points, all matrices", f"FitLab(*data(20), {EVERY_PANEL})", POINT(19), 20),
    ("FitLab, 500 points", "FitLab(*data(500))", POINT(499), 500),
    ("FitLab, 500 points, all overlays", f"FitLab(*data(500), {OVERLAYS})", POINT(499), 500),
    ("CostLab, 20 points", "CostLab(*data(20), gradient=True, equations=True)", POINT(19), 20),
    ("SingularLab", "SingularLab(dependence=1, ridge=5)", RING, 20),
    ("ProjectionLab", "ProjectionLab()", POINT(1), 20),
    ("PlaneLab, 20 points, a height", "PlaneLab(*two_features(20))", IN_BOX(10), 20),
    ("PlaneLab, 20 points, a place", "PlaneLab(*two_features(20))", ON_PLAN(19), 20),
    ("PlaneLab, 500 points, a height", "PlaneLab(*two_features(500))", IN_BOX(250), 500),
    ("PlaneLab, 500 points, a place", "PlaneLab(*two_features(500))", ON_PLAN(499), 500),
]

# The clock starts at the event's own timestamp, so time spent queued counts. It stops in the first
# task after the frame that paints the change.
ARM = """(isLab) => { window.latency = new Promise((resolve) => {
    let start;
    const first = { capture: true, once: true };
    addEventListener("pointermove", (event) => (start = event.timeStamp), first);
    const painted = () => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - start);
        port2.postMessage(null);
    });
    const output = document.querySelector(".jp-OutputArea");
    if (!isLab) return output.addEventListener("load", painted, first);
    new MutationObserver((_, observer) => { observer.disconnect(); painted(); })
        .observe(output, { subtree: true, attributeFilter: ["d"] });
}) }"""


def latencies(notebook, code, handle, busy_with=None):
    page, is_lab = notebook.page, handle != SLIDER
    notebook.retype(0, code)
    page.wait_for_selector(handle if is_lab else ".jp-OutputArea img")
    page.wait_for_timeout(1000)
    kernel = f"{notebook.PANEL}.sessionContext.session.kernel"
    if busy_with:
        page.evaluate(f"(code) => {{ {kernel}.requestExecute({{ code }}) }}", busy_with)
    x, y = centre(page.locator(handle))
    page.mouse.move(x, y)
    page.mouse.down()
    times = []
    for k in range(WARM_UP + MOVES):
        page.wait_for_timeout(60 + k % 17)  # each move alone, at every phase of a 60 Hz frame
        page.evaluate(ARM, is_lab)
        page.mouse.move(x - 10 - 8 * (k % 5), y - 10 - 6 * (k % 5))
        times.append(page.evaluate("latency"))
    page.mouse.up()
    if busy_with:
        page.evaluate(f"{kernel}.interrupt()")
    notebook.wait_until_idle()
    return times[WARM_UP:]


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def figures(times):
    return f"{median(times):.1f}", f"{quantiles(times, n=10)[-1]:.1f}"


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        jupyter(Path(home)) as server,
        chromium() as browser,
    ):
        notebook = open_notebook(browser, server, "latency.ipynb", [SETUP])
        notebook.run_all()
        row(
            "",
            "Median, ms",
            "90th percentile",
            "Times shorter",
            "Kernel waiting",
            "Kernel computing",
        )
        row(":--", *["--:"] * 5)
        slow = {m: latencies(notebook, code, SLIDER) for m, code in BASELINES.items()}
        for m, times in slow.items():
            row(f"`interact` + Matplotlib, {m} points", *figures(times), "", "", "")
        for name, code, handle, m in LABS:
            idle, *busy = (latencies(notebook, code, handle, job) for job in [None, *BUSY])
            ratio = f"{median(slow[m]) / median(idle):.1f}"
            row(name, *figures(idle), ratio, *(figures(times)[0] for times in busy))
        print(f"\nChromium {browser.version}, {MOVES} moves for each figure.")
        notebook.close()


if __name__ == "__main__":
    main()
