"""Find and read the lessons."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

PACKAGE = Path(__file__).resolve().parents[1]


class CourseError(Exception):
    """A problem that the user can mend. The command prints it without a traceback."""


def lesson_folder() -> Path:
    """A wheel carries the lessons inside the package; a checkout keeps them at its top."""
    bundled = PACKAGE / "notebooks"
    return bundled if bundled.is_dir() else PACKAGE.parents[1] / "notebooks"


def lesson_paths() -> list[Path]:
    return sorted(lesson_folder().glob("[0-9][0-9]_*.ipynb"))


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a notebook ({error}). Name an .ipynb file.") from error


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def write_new(path: Path, content: bytes) -> bool:
    """Write a file only if nothing has that name. Says whether it did."""
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
