"""Numbers and small reports as text and as HTML, the same on every processor."""

from collections.abc import Sequence
from html import escape

Rows = Sequence[tuple[str, ...]]


def number(value: float, digits: int = 6) -> str:
    """Rounded to significant digits, and written out in full up to a thousand million."""
    # Rounding twice stops the last bit from deciding a tie such as 0.1234565.
    rounded = float(f"{float(f'{value:.11g}'):.{digits}g}") + 0.0
    return f"{rounded:.{9 if abs(rounded) < 1e9 else digits}g}"


def text_table(rows: Rows) -> str:
    left, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join(["", name.ljust(left), *map(str.rjust, values, widths)]) for name, *values in rows
    )


def html_card(title: str, *parts: str) -> str:
    """Text keeps the page's colour, and lines are grey, so that any theme can show it."""
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="display:inline-block;max-width:46em;'
        "padding:0.5em 1em;border:1px solid #8888;border-radius:6px;line-height:1.5;"
        f'overflow-wrap:anywhere"><div style="font-weight:600">{escape(title)}</div>'
        f"{''.join(parts)}</div>"
    )


def html_text(text: str) -> str:
    return f'<div style="margin-top:0.4em">{escape(text)}</div>'


def html_equation(text: str) -> str:
    return (
        '<div style="margin-top:0.4em;padding:0.2em 0.7em;border-left:3px solid #888;'
        f'background:#8882;font-family:monospace">{escape(text)}</div>'
    )


def html_list(items: Sequence[str]) -> str:
    entries = "".join(f"<li>{escape(item)}</li>" for item in items)
    return f'<ul style="margin:0.2em 0 0">{entries}</ul>'


def html_table(headings: tuple[str, ...], rows: Rows) -> str:
    def line(tag: str, name: str, *values: str) -> str:
        style = "padding:0.2em 0.7em;max-width:none;text-align"
        cells = [("left", name), *(("right", value) for value in values)]
        html = (f'<{tag} style="{style}:{side}">{escape(text)}</{tag}>' for side, text in cells)
        return f"<tr>{''.join(html)}</tr>"

    body = "".join(line("td", *row) for row in rows)
    return (
        '<table style="margin:0.4em 0;font-size:inherit;font-variant-numeric:tabular-nums">'
        f"<thead>{line('th', *headings)}</thead><tbody>{body}</tbody></table>"
    )
