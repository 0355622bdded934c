"""Record the README's moving picture: python tests/helpers/record_readme.py"""

import math
from io import BytesIO

from PIL import Image

from checkout import ROOT
from gestures import centre, point
from jupyter_lab import chromium
from normaleq import labs
from normaleq.labs import assets

FRAMES = 40
POINTER = """<div id="pointer" style="position: fixed; z-index: 9; width: 34px; height: 34px;
    margin: -17px; border-radius: 50%; background: #0003; pointer-events: none"></div>"""
DRAW = """async ([script, state]) => {
    const lab = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    const model = { get: (name) => state[name], set() {}, on() {}, save_changes() {} };
    lab.default.render({ model, el: document.querySelector("main") });
    const { style } = document.querySelector("#pointer");
    addEventListener("pointermove", ({ x, y }) => (style.inset = `${y}px auto auto ${x}px`));
}"""


def main():
    lab = labs.FitLab([1, 2, 3, 5, 6], [2, 4, 3, 6, 7], y_range=(0, 9), residuals="squares",
                      panels=["X", "y", "XtX", "Xty", "theta"])  # fmt: skip
    frames = []
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 860, "height": 420})
        style = assets.stylesheet() + ".neq-help, .neq-controls { display: none }"
        page.set_content(f"<style>{style}</style><main></main>{POINTER}")
        page.evaluate(DRAW, [assets.script("fit_lab"), lab._plain_state()])
        page.screenshot()  # Let it take its size.
        x, y = centre(point(page, 4))
        page.mouse.move(x, y)
        page.mouse.down()
        for turn in (2 * math.pi * k / FRAMES for k in range(FRAMES)):
            page.mouse.move(x - 30 * math.sin(turn), y + 90 * (1 - math.cos(turn)))
            frames.append(Image.open(BytesIO(page.locator("main").screenshot())).quantize(64))
    first, *rest = frames
    first.save(
        ROOT / "docs" / "fit-lab.gif", save_all=True, append_images=rest, duration=80, loop=0
    )


if __name__ == "__main__":
    main()
