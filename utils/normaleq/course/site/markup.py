"""Jupyter's Markdown as HTML. nbconvert reads it, and we only mark the mathematics."""

import re
from html import escape
from typing import Any

from bs4 import BeautifulSoup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return f'<span class="math">\\({escape(body)}\\)</span>'

    def block_math(self, body: str) -> str:
        return f'<span class="math display">\\[{escape(body)}\\]</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")

    def text(self, text: str) -> str:
        # MathJax also reads raw HTML, as in Jupyter. In a tag of its own, a dollar opens nothing.
        return super().text(text).replace("$", "<span>$</span>")

    def block_code(self, code: str, info: str | None = None) -> str:
        return python_code(code) if info == "python" else super().block_code(code, info)


def soup(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def from_markdown(source: str, attachments: Any = None) -> BeautifulSoup:
    renderer = Renderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    page = soup(MarkdownWithMath(renderer=renderer).render(source))
    for span in page.select("[data-site]"):  # words for Jupyter, with others for the site
        span.replace_with(str(span["data-site"]))
    for heading in page.select("h1, h2, h3, h4, h5, h6"):
        words = re.sub(r"\\[()]", "$", heading.get_text())
        heading["id"] = words.strip().replace(" ", "-")  # as JupyterLab names it
    for table in page.select("table"):
        table.wrap(page.new_tag("div", attrs={"class": "wide"}))
    return page


def python_code(source: str) -> str:
    """Each line is a block, so that a long one wraps under itself and nothing is clipped."""
    lines = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines()
    blocks = "".join(f'<span class="line">{line}\n</span>' for line in lines)
    return f'<pre class="highlight">{blocks}</pre>'


def code_colours() -> str:
    light, dark = (HtmlFormatter(style=name) for name in ("xcode", "github-dark"))
    rules = ["\n".join(theme.get_token_style_defs(".highlight")) for theme in (light, dark)]
    schemes = ["print, (prefers-color-scheme: light)", "screen and (prefers-color-scheme: dark)"]
    return "\n".join(f"@media {s} {{\n{r}\n}}" for s, r in zip(schemes, rules, strict=True))
