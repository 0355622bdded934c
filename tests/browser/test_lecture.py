"""The teaching guide's plan for one lecture, carried out at 1280 × 720 with the keyboard alone."""

from itertools import groupby

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from gestures import reading
from jupyter_lab import jupyter, open_page
from normaleq.course.lessons import lesson_paths
from slides import REMOTE, SCREEN, SHOWN, problems
from teaching_guide import LECTURES, NAME, edits_in, lesson_of, place

PLAN = LECTURES["One lecture of 55 minutes"]
DECK_SETTINGS = "config/lab/user-settings/@deathbeds/jupyterlab-deck/plugin.jupyterlab-settings"


class Lecturer:
    def __init__(self, notebook):
        self.notebook, self.page, self.press = notebook, notebook.page, notebook.press
        self.shown = self.page.locator(f"dom=.jp-Deck {SHOWN}")
        self.lab = self.shown.locator(".neq-lab")

    def slide(self):
        return " ".join(self.shown.all_inner_texts())

    def heading(self):
        titles = self.shown.locator(":is(h1, h2, h3)").all_text_contents()
        return titles[0].rstrip("¶") if titles else None

    def until(self, done, *keys):
        for _ in range(200):
            if done():
                return
            self.press(*keys)
            self.notebook.settle()
        pytest.fail(f"{keys} did not get there. The slide says: {self.slide()}")

    def go_to(self, heading, key="Space"):
        self.until(lambda: self.heading() == heading, key)

    def reveal(self, answer):
        """The answer is hidden while the room is asked, and a few presses show it."""
        heading = self.heading()
        assert answer not in self.slide()
        self.until(lambda: answer in self.slide() or self.heading() != heading, "Space")
        assert self.heading() == heading

    def edit(self, old, new):
        editor = self.page.locator("dom=.jp-Deck .jp-CodeCell.jp-mod-active")
        heading = self.heading()
        self.until(editor.count, "Space")
        source = self.page.evaluate(f"{self.notebook.PANEL}.content.activeCell.model.toJSON()")
        self.press("Enter", "Control+a")
        self.page.keyboard.insert_text(source["source"].replace(old, new))
        self.press("Shift+Enter", "Escape")
        expect(editor.locator(".jp-InputPrompt")).not_to_have_text(
            [f"[{source['execution_count']}]:"]
        )
        expect(editor.locator(".jp-InputPrompt")).not_to_contain_text("*")
        self.notebook.settle()
        assert self.heading() == heading
        assert problems(self.notebook) == ""

    def tab_to(self, part, key="Tab"):
        self.press("Escape", "Tab")
        self.until(lambda: self.lab.locator(f"{part}:focus").count(), key)

    def click(self, label):
        self.tab_to(f"button:text-is('{label}')", "Shift+Tab")
        self.press("Enter")

    def move_point(self, index, axis, target):
        def at():
            label = self.lab.locator(f'[data-point="{index}"]').get_attribute("aria-label")
            return float(label.split(", ")[axis].split()[-1].replace(",", ""))

        self.tab_to(f'[data-point="{index}"]', "n")
        sign = 1 if target > at() else -1
        key = [{1: "ArrowRight", -1: "ArrowLeft"}, {1: "ArrowUp", -1: "ArrowDown"}][axis][sign]
        self.until(lambda: sign * (at() - target) >= 0, key)

    def matrices(self):
        return [self.lab.locator(f'[data-matrix="{name}"]').inner_text() for name in "Xy"]


def move_a_house(lecturer):
    X, y = lecturer.matrices()
    lecturer.tab_to('[data-space] [data-point="4"]', "n")
    lecturer.press("Shift+ArrowUp")
    raised = lecturer.matrices()
    assert (raised[0] == X, raised[1] == y) == (True, False)
    lecturer.press("Tab", "ArrowLeft")
    moved = lecturer.matrices()
    assert (moved[0] == X, moved[1] == raised[1]) == (False, True)


def guess_the_line(lecturer):
    level = reading(lecturer.lab, "guess-cost")
    for end, key in [(0, "Shift+ArrowDown"), (1, "Shift+ArrowUp")]:
        lecturer.tab_to(f'[data-line-end="{end}"]')
        lecturer.press(key, key)
    assert 222.3 < reading(lecturer.lab, "guess-cost") < level
    lecturer.click("Reveal the best line")
    expect(lecturer.lab.locator("[data-theta]:visible")).to_contain_text("J = 222.3")


def double_a_residual(lecturer):
    assert "J = 766.6" in lecturer.slide()
    lecturer.move_point(4, 1, 330)
    assert "J = 1271" in lecturer.slide()


def walk_to_the_cross(lecturer):
    lecturer.tab_to('[data-handle="theta"]')
    slope = reading(lecturer.lab, "trial")[1]
    lecturer.until(lambda: reading(lecturer.lab, "trial")[0] < 1.001, "ArrowLeft")
    assert reading(lecturer.lab, "trial")[1] == slope
    lecturer.until(lambda: reading(lecturer.lab, "trial")[1] > 1.999, "ArrowUp")
    assert reading(lecturer.lab, "trial-cost") == pytest.approx(1, abs=0.05)


def compare_the_slopes(lecturer):
    lecturer.click("Look along bedrooms")
    assert reading(lecturer.lab, "theta")[2] < 0 < reading(lecturer.lab, "alone")
    expect(lecturer.lab.locator("[data-turning]")).to_have_count(0)
    assert problems(lecturer.notebook) == ""


def break_the_tie(lecturer):
    assert "singular" in lecturer.slide()
    for area, slope in [(1600, 0.6), (1400, -0.6)]:
        lecturer.move_point(2, 0, area)
        assert reading(lecturer.lab, "theta")[1] == pytest.approx(slope)


def after_the_wrong_sign(lecturer):
    assert "DerivationError" in lecturer.slide()


def after_halving(lecturer):
    assert "0.4643" in lecturer.slide()
    lecturer.go_to("Your function draws the line")
    expect(lecturer.lab.locator("[data-solver-theta]")).to_contain_text("θ₁ = 0.4643")
    lecturer.go_to("Solve, don't invert", "ArrowLeft")


# By the last slide of each row of the plan.
WITH_A_LAB = {
    "5. Move a point, change a row": move_a_house,
    "What makes a line good?": guess_the_line,
    "Will the square double?": double_a_residual,
    "A line is a point on the map": walk_to_the_cross,
    "A coefficient holds the other features fixed": compare_the_slopes,
    "What if every area is the same?": break_the_tie,
}
WHILE_BROKEN = {
    "Put the terms together": after_the_wrong_sign,
    "Solve, don't invert": after_halving,
}
ANSWERS = {"5. House prices, with two features": "-29.1"}


def carry_out(lecturer, row):
    names = NAME.findall(place(row))
    for name in names:
        lecturer.go_to(name)
        if name in ANSWERS:
            lecturer.reveal(ANSWERS[name])
    if "Reset" in row["Undo"]:
        lecturer.until(lecturer.lab.count, "Space")
        before = lecturer.slide()
        WITH_A_LAB[names[-1]](lecturer)
        lecturer.click("Reset")
        expect(lecturer.lab.locator("[data-turning]")).to_have_count(0)
        assert lecturer.slide() == before
        lecturer.press("Escape")
    if edits := list(edits_in(row)):
        (_, *breaking), (_, *mending) = edits
        lecturer.edit(*breaking)
        WHILE_BROKEN[names[-1]](lecturer)
        lecturer.edit(*mending)


def change_lesson(lecturer, key, lesson):
    lecturer.press(f"Control+Shift+{key}")
    lecturer.notebook.wait_until(f"{lecturer.notebook.PANEL}.context.path.startsWith('{lesson}')")
    assert problems(lecturer.notebook) == ""
    assert on_screen(lecturer.notebook) == [lecturer.notebook.path]
    expect(lecturer.page.locator("dom=.jp-Deck-Remote li:last-child")).to_be_hidden()


def on_screen(notebook):
    return notebook.page.evaluate("""[...jupyterapp.shell.widgets("main")]
        .filter((panel) => panel.node.checkVisibility({ opacityProperty: true }))
        .map((panel) => panel.context.path)""")


def click_tab(notebook, name):
    notebook.page.locator(f'dom=.lm-DockPanel-tabBar [title^="Name: {name}"]').click()
    assert on_screen(notebook) == [name]


def give_the_lecture(notebook, lessons):
    """As "Presenting" says, after its Run All."""
    click_tab(notebook, lessons[0])
    notebook.cell(0).locator("h1").click()
    notebook.press("Alt+r")
    lecturer, left_at = Lecturer(notebook), {}
    for lesson, rows in groupby(PLAN, lesson_of):
        if left_at:
            change_lesson(lecturer, "BracketRight", lesson)
        expect(lecturer.shown.locator("h1")).to_contain_text(f"{lesson}. ")
        for row in rows:
            carry_out(lecturer, row)
        assert notebook.errors == notebook.errors_shown() == []
        left_at[lesson] = lecturer.heading()

    for lesson in list(left_at)[-2::-1]:
        change_lesson(lecturer, "BracketLeft", lesson)
        assert lecturer.heading() == left_at[lesson]
        lecturer.until(lambda: lecturer.heading() not in left_at.values(), "PageUp")
    notebook.press("Alt+r")
    for name in lessons:
        click_tab(notebook, name)


def test_one_lecture_from_start_to_end(screen):
    """The plan undoes all that it does, so the lessons stay open for test_slides.py."""
    lessons = [path.name for path in lesson_paths()[1:6]]
    for name in lessons:
        screen.show(name)
    try:
        give_the_lecture(screen.notebook, lessons)
    except BaseException:
        for name in lessons:
            screen.put_away(name)
        raise


@pytest.mark.parametrize(
    ("kinds", "selected", "by_alt_r", "by_tab"),
    [
        (["skip", "slide", "slide"], 2, 2, 1),
        (["skip", "slide", "skip"], 2, 1, 1),
        (["slide", "notes", "slide", "skip"], 1, 2, 2),
    ],
)
def test_a_notebook_opens_on_a_slide(screen, server, kinds, selected, by_alt_r, by_tab):
    cells = [
        new_markdown_cell(f"# Cell {k}", metadata={"slideshow": {"slide_type": kind}})
        for k, kind in enumerate(kinds)
    ]
    notebook, names = screen.notebook, ["own_1.ipynb", "own_2.ipynb"]
    for name in names:
        nbformat.write(new_notebook(cells=cells), server.folder / name)
        notebook.command("docmanager:open", path=name, kernelPreference={"shouldStart": False})
        notebook.wait_until(f"{notebook.PANEL}.content.widgets.length === {len(cells)}")
        notebook.cell(selected).locator("h1").click()
    try:
        for key, cell in [("Alt+r", by_alt_r), ("Control+Shift+BracketLeft", by_tab)]:
            notebook.press(key)
            expect(Lecturer(notebook).shown.locator("h1").first).to_contain_text(f"Cell {cell}")
    finally:
        notebook.command("deck:stop")
        for name in names:
            notebook.command("docmanager:open", path=name)
            notebook.discard()


def test_closing_the_tab_while_presenting_leaves_no_slide_show_behind(browser, tmp_path):
    settings = tmp_path / DECK_SETTINGS

    def open_with_its_menu():
        notebook = open_page(browser, server, size=SCREEN)
        expect(notebook.page.get_by_role("menuitem", name="File")).to_be_visible()
        expect(notebook.page.locator(".lm-DockPanel-tabBar").first).to_be_visible()
        assert notebook.page.locator(".jp-Deck, [data-jp-deck-mode]").count() == 0
        return notebook

    settings.parent.mkdir(parents=True)
    settings.write_text('{"active": true}')  # as the first release left it
    with jupyter(tmp_path) as server:
        notebook = open_with_its_menu()
        Lecturer(notebook).until(lambda: '"active"' not in settings.read_text())
        requests = []
        notebook.page.on("request", lambda request: requests.append(request.url))
        notebook.select(0)
        for presenting in [1, 0, 1]:
            notebook.press("Alt+r")
            expect(notebook.page.locator(REMOTE)).to_have_count(presenting)
        assert problems(notebook) == ""
        notebook.page.context.close()
        assert [url for url in requests if "settings/@deathbeds/jupyterlab-deck" in url] == []
        assert '"active"' not in settings.read_text()
        open_with_its_menu().close()
