"""The JavaScript and CSS that a lab sends to the browser."""

import re
from pathlib import Path

from ..figures import style

FOLDER = Path(__file__).parent
IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.MULTILINE)
# The colour of each idea in figures/style.py, made lighter for a dark page.
ON_DARK = {
    "data": "#56B4E9",
    "fit": "#F5822B",
    "residual": "#A8A8A8",
    "guess": "#19C494",
    "other": "#E08FC4",
    "highlight": "#E69F00",
}


def script(entry: str) -> str:
    """One module with all that it imports pasted above it: a widget is sent as a single text."""
    sources: dict[str, str] = {}

    def visit(name: str) -> None:
        text = (FOLDER / "js" / f"{name}.js").read_text(encoding="utf-8")
        for imported in IMPORT.findall(text):
            if imported not in sources:
                visit(imported)
        sources[name] = IMPORT.sub("", text)

    visit(entry)
    return "\n".join(sources.values())


def stylesheet() -> str:
    colours = " ".join(
        f"--neq-{idea}: light-dark({getattr(style, idea.upper())}, {dark});"
        for idea, dark in ON_DARK.items()
    )
    return f".neq-lab {{ {colours} }}\n" + (FOLDER / "lab.css").read_text(encoding="utf-8")
