"""The JavaScript and CSS that a lab sends to the browser."""

import re
from pathlib import Path

from ..figures import style

FOLDER = Path(__file__).parent
IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.MULTILINE)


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
    ideas = ["data", "fit", "residual", "guess", "other", "highlight"]
    colours = " ".join(f"--neq-{idea}: {getattr(style, idea.upper())};" for idea in ideas)
    return f".neq-lab {{ {colours} }}\n" + (FOLDER / "lab.css").read_text(encoding="utf-8")
