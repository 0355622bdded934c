"""Time from a fresh clone to the first drag, for an earlier commit and for HEAD. Linux or macOS.

python tests/benchmarks/first_drag.py [COMMIT]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "helpers"))

from checkout import ROOT
from gestures import drag, point, reading
from jupyter_lab import chromium, open_page, serving

CACHES = ["PIP_CACHE_DIR", "UV_CACHE_DIR", "MPLCONFIGDIR"]


def first_drag(browser, commit, home):
    """Seconds until JupyterLab answers, and until the line has moved; megabytes in .venv."""
    clone = home / "clone"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
    os.environ.update({name: str(home / name) for name in CACHES})
    began = time.perf_counter()
    with serving([sys._base_executable, clone / "run.py"], home, patience=900) as server:
        served = time.perf_counter()
        notebook = open_page(browser, server)
        notebook.select(1)
        notebook.press("Shift+Enter")
        lab = notebook.cell(1).locator(".neq-lab")
        before = reading(lab, "theta")
        drag(point(lab, 4), 0, 80)
        assert reading(lab, "theta") != before
        dragged = time.perf_counter()
        notebook.close()
    size = int(subprocess.check_output(["du", "-sm", clone / ".venv"]).split()[0])
    return served - began, dragged - began, size


def main(earlier="3c668d1"):
    print("| Commit | JupyterLab answers, s | First drag, s | `.venv`, MB |\n|:--|--:|--:|--:|")
    totals = []
    with chromium() as browser:
        for commit in [earlier, "HEAD"]:
            with tempfile.TemporaryDirectory() as home:
                served, total, size = first_drag(browser, commit, Path(home))
            totals.append(total)
            print(f"| {commit} | {served:.0f} | {total:.0f} | {size:,} |", flush=True)
    print(f"\nHEAD takes {totals[1] / totals[0]:.2f} of the time.")


if __name__ == "__main__":
    main(*sys.argv[1:])
