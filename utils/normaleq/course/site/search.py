"""The text of each section, for the search page. Hints and solutions are left out."""

from collections.abc import Iterator

from .markup import readable, soup
from .pages import Page

UNSEARCHED = "details, form, style, script, .aside, .output, .chain, [data-lab]"


def sections(page: Page) -> Iterator[list[str]]:
    """[address, the page's title, heading, text]"""
    html = soup("".join(map(str, page.parts)))
    for tag in html.select(UNSEARCHED):
        tag.extract()
    for tag in html.select(".math"):
        tag.replace_with(readable(tag.get_text()))
    for tag in html.select("h1[id], h2[id], h3[id]"):
        tag.replace_with(f"\0{tag['id']}\1{tag.get_text()}\1")
    before, *rest = html.get_text().split("\0")
    for anchor, heading, text in (part.split("\1") for part in [f"\1\1{before}", *rest]):
        if heading or text.strip():
            yield [f"{page.name}#{anchor}", page.title, heading, " ".join(text.split())]
