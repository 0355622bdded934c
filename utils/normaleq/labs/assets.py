"""The JavaScript and CSS that a lab sends to the browser."""

import re
from pathlib import Path

FOLDER = Path(__file__).parent
IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[\w./]+)";\n', re.MULTILINE)
DEFAULT_EXPORT = re.compile(r"^export default .*;\n", re.MULTILINE)  # One lab may import another.


def bundle(entry: Path) -> str:
    """One module with all that it imports pasted above it: a widget is sent as a single text."""
    sources: dict[Path, str] = {}

    def visit(path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        for name in IMPORT.findall(text):
            if (imported := (path.parent / name).resolve()) not in sources:
                visit(imported)
        sources[path] = IMPORT.sub("", text if path == entry else DEFAULT_EXPORT.sub("", text))

    visit(entry)
    return "\n".join(sources.values())


def script(entry: str) -> str:
    return bundle(FOLDER / "js" / f"{entry}.js")


def stylesheet() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*.css")))
