"""What the front page shows: the course's lab and route, or a lecturer's notebooks."""

import re
from typing import Any

from markupsafe import Markup

from ..giving import Bundle
from ..lessons import COURSE, read
from .markup import soup
from .outputs import outputs
from .pages import Page

ROW = re.compile(r"\]\((\w+)\.ipynb\) \| (.*?) \| (\d+) \|")  # of the tables in lesson 00
FIRST = COURSE / "notebooks" / "00_start_here.ipynb"


def first_lab() -> Page:
    cell = next(cell for cell in read(FIRST).cells if cell.cell_type == "code")
    return Page("index.html", [soup(outputs(cell, 0))])


def route(lessons: list[Page]) -> dict[str, list[dict[str, Any]]]:
    """The lessons, under the heading that lesson 00 gives each, with its question and minutes."""
    known = {
        name: (cell.source.splitlines()[0].strip("# "), question, minutes)
        for cell in read(FIRST).cells
        for name, question, minutes in ROW.findall(cell.source)
    }
    known[FIRST.stem] = next(iter(known.values()))[0], "How does the course work?", "5"
    stages: dict[str, list[dict[str, Any]]] = {}
    for page in lessons:
        stage, question, minutes = known.get(page.data["name"], ("Notebooks", "", ""))
        stages.setdefault(stage, []).append(
            {"page": page, "question": question, "minutes": minutes}
        )
    return stages


def site_name(bundle: Bundle, lessons: list[Page]) -> str:
    if bundle.is_course:
        return "The normal equation"
    return lessons[0].title if len(lessons) == 1 else bundle.source.resolve().name


def opening(page: Page) -> str:
    """The paragraph under a notebook's title."""
    paragraphs = (paragraph for part in page.parts for paragraph in part.select("h1 + p"))
    return Markup(next((paragraph.decode_contents() for paragraph in paragraphs), ""))


def own_route(lessons: list[Page]) -> dict[str, list[dict[str, Any]]]:
    return {"": [{"page": page, "question": opening(page)} for page in lessons]}
