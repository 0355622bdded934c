"""Present a lesson with jupyterlab-deck, and say what does not fit."""

from normaleq.course.lessons import read

SHOWN = ".jp-Cell.jp-deck-mod-visible"
# The deck's own buttons sit in the bottom right corner.
PROBLEMS = f"""() => {{
    const cells = [...document.querySelectorAll("{SHOWN}")];
    const remote = document.querySelector(".jp-Deck-Remote-directions").getBoundingClientRect();
    let edge = innerWidth;
    for (let frame = cells[0]; frame && frame !== document.body; frame = frame.parentElement) {{
        edge = Math.min(edge, frame.getBoundingClientRect().right);
    }}
    const parts = cells.flatMap((cell) => [...cell.querySelectorAll(
        ".jp-RenderedMarkdown > *, mjx-math, .cm-line, .jp-OutputArea-output > *, .neq-lab")]);
    const problems = new Set(cells.length ? [] : ["is empty"]);
    for (const box of parts.map((part) => part.getBoundingClientRect())) {{
        if (box.bottom > innerHeight) problems.add("runs off the bottom");
        if (box.right > edge + 1) problems.add("runs off the right");
        if (box.top < 0) problems.add("runs off the top");
    }}
    for (const box of cells.flatMap((cell) => [cell, ...cell.querySelectorAll(
        ".cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown")])) {{
        const spare = box.clientWidth - box.scrollWidth;
        if (box.clientWidth && spare < -2) problems.add("scrolls sideways");
    }}
    const middle = document.elementFromPoint(remote.right - 8, (remote.top + remote.bottom) / 2);
    if (!middle.closest(".jp-Deck-Remote")) problems.add("covers the deck's buttons");
    const bottom = Math.max(...parts.map((part) => part.getBoundingClientRect().bottom));
    return problems.size ? [...problems].join(", ") + ` (ends at ${{Math.round(bottom)}} px)` : "";
}}"""


def slide_types(path):
    return [cell.metadata.get("slideshow", {}).get("slide_type") for cell in read(path).cells]


def go_to(notebook, index):
    notebook.page.evaluate(f"(i) => {{ {notebook.PANEL}.content.activeCellIndex = i }}", index)


def walk(notebook, path):
    """Press the right arrow through the deck. Yields each slide's first line and its problems."""
    cells, kinds = read(path).cells, slide_types(path)
    go_to(notebook, kinds.index("slide"))
    notebook.command("deck:start")
    notebook.page.locator(f"{SHOWN}.jp-mod-active").focus()
    for index, kind in enumerate(kinds):
        if kind == "skip":
            continue
        active = f'{SHOWN}.jp-mod-active[data-windowed-list-index="{index}"]'
        notebook.page.wait_for_selector(active, timeout=20_000)
        if kind == "slide":
            notebook.page.wait_for_timeout(400)  # for mathematics and labs to take their size
            yield cells[index].source.splitlines()[0], notebook.page.evaluate(PROBLEMS)
        notebook.page.keyboard.press("ArrowRight")
