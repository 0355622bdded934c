"""Make each link and picture lead to something that the site carries."""

import re
from base64 import b64decode
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from ..lessons import CourseError

EMBEDDED = re.compile(r"data:image/(png|jpeg|gif);base64,(.*)", re.DOTALL)
RESERVED = {"index.html", "search.html"}


class Links:
    def __init__(self) -> None:
        self.pages: dict[Path, str] = {}  # each source's page; a linked document adds one
        self.files: dict[str, bytes] = {}
        self.sections: list[tuple[str, Tag, str]] = []  # where a link is, the link, and its page

    def add_page(self, source: Path, name: str = "") -> str:
        if (source := source.resolve()) not in self.pages:
            name = name or source.stem
            while f"{name}.html".lower() in RESERVED | set(map(str.lower, self.pages.values())):
                name += "_"
            self.pages[source] = f"{name}.html"
        return self.pages[source]

    def add_file(self, name: str, content: bytes) -> str:
        path = f"files/{sha256(content).hexdigest()[:10]}/{name}"
        self.files[path] = content
        return quote(path)

    def mend(self, html: BeautifulSoup, source: Path, where: str) -> None:
        for tag in html.select("a[href], img[src], source[src], video[src], audio[src]"):
            attribute = "href" if tag.name == "a" else "src"
            address = str(tag[attribute])
            if embedded := EMBEDDED.fullmatch(address):
                tag[attribute] = self.add_file(f"picture.{embedded[1]}", b64decode(embedded[2]))
            elif not any((parts := urlsplit(address))[:2]):
                target = (source.parent / unquote(parts.path)) if parts.path else source
                self.point(tag, attribute, target.resolve(), unquote(parts.fragment), where)

    def point(self, tag: Tag, attribute: str, target: Path, section: str, where: str) -> None:
        if not target.is_file():
            raise CourseError(f"{where} points to {tag[attribute]}, and there is no such file.")
        if target.suffix == ".ipynb" and target not in self.pages:
            tag.unwrap()  # A lesson that was not chosen stays unpublished, solutions and all.
        elif target in self.pages or target.suffix == ".md":
            tag[attribute] = quote(page := self.add_page(target))
            if section:
                tag["data-section"] = section
                self.sections.append((where, tag, page))
        else:
            tag[attribute] = self.add_file(target.name, target.read_bytes())

    def find_sections(self, ids: dict[str, list[str]]) -> None:
        """JupyterLab and GitHub spell a heading's name differently, and either will do."""
        for where, link, page in self.sections:
            wanted = str(link.attrs.pop("data-section"))
            found = [name for name in ids[page] if letters(name) == letters(wanted)]
            if not found:
                raise CourseError(f"{where} links to #{wanted}, and {page} has no such heading.")
            link["href"] = f"{link['href']}#{quote(wanted if wanted in found else found[0])}"


def letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
