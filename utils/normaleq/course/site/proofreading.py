"""Have the site's own MathJax read every formula, so that no reader is first to see a mistake."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup, NavigableString, Tag

from ...english import count
from ..lessons import CourseError
from . import mathjax
from .pages import Page

try:
    from quickjs import Context
except ImportError:  # It has no wheel for two platforms. They get an engine ten times its size.
    from py_mini_racer import MiniRacer as Context

UNTYPESET = {"code", "pre", "script", "style", "textarea"}
MOST_MISTAKES, LONGEST = 20, 200  # that are listed; characters of each


@cache
def engine(script: bytes) -> Context:
    context = Context()
    context.eval((Path(__file__).parent / "js" / "proofread.js").read_text(encoding="utf-8"))
    context.eval(script.decode())
    return context


def is_typeset(tag: Tag) -> bool:
    return tag.name not in UNTYPESET and "mathjax_ignore" not in tag.get_attribute_list("class")


def runs_in(part: BeautifulSoup) -> Iterator[str]:
    """Each run of text in which the page will look for formulas."""
    for text in part.find_all(string=re.compile(r"[$\\]")):
        if type(text) is NavigableString and all(map(is_typeset, text.parents)):
            yield str(text)


def mistakes_in(page: Page) -> Iterator[str]:
    places: dict[str, str] = {}  # of each run, where it first stands
    for place, part in zip(page.places, page.parts, strict=True):
        for run in runs_in(part):
            places.setdefault(run, place)
    found = engine(mathjax.script()).eval(f"mistakesIn({json.dumps(list(places))})")
    for run, formula, fault in json.loads(found):
        yield f"  {places[run]} {' '.join(formula.split())[:LONGEST]}\n      {fault}"


def proofread(pages: list[Page]) -> None:
    if mistakes := [mistake for page in pages for mistake in mistakes_in(page)]:
        remedy = r"Mend each, and build again. For a dollar sign, write \$."
        complaint = f"{count(len(mistakes), 'formula')} cannot be drawn:"
        raise CourseError("\n".join([complaint, *mistakes[:MOST_MISTAKES], remedy]))
