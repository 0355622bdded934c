"""What a notebook asks and needs: its exercises, its checkers, and the files that it names."""

import re
from collections.abc import Iterable
from pathlib import Path

from nbformat import NotebookNode

from ..exercises import read_checkers
from ..exercises.feedback import Exercise
from .lessons import CourseError

CHECK = re.compile(r"""(?<!\w)check\(\s*(?:exercise_name\s*=\s*)?["']([^"'\n]+)["']""")
LOAD = re.compile(r"""\bload_checkers\(\s*(?:file\s*=\s*)?["']([^"'\n]+)["']""")


def code_of(cell: NotebookNode) -> str:
    """Without its lines of comment."""
    return re.sub(r"(?m)^\s*#.*", "", cell.source) if cell.cell_type == "code" else ""


def checked_in(cell: NotebookNode) -> list[str]:
    return CHECK.findall(code_of(cell))


def exercises_in(notebook: NotebookNode) -> list[str]:
    return list(dict.fromkeys(name for cell in notebook.cells for name in checked_in(cell)))


def checker_files(path: Path, notebook: NotebookNode) -> list[Path]:
    named = {name for cell in notebook.cells for name in LOAD.findall(code_of(cell))}
    for name in sorted(named):
        if not is_inside(path.parent / name, path.parent):
            remedy = "Put it beside the notebook, or mend its name."
            raise CourseError(f"{path.name} loads {name}, which is not in its folder. {remedy}")
    return [path.parent / name for name in sorted(named)]


def own_checkers(path: Path, notebook: NotebookNode) -> dict[str, Exercise]:
    found: dict[str, Exercise] = {}
    for file in checker_files(path, notebook):
        try:
            found |= read_checkers(file)
        except Exception as error:  # It is the lecturer's code, and may raise anything.
            problem = f"{type(error).__name__}: {error}"
            raise CourseError(f"{file} could not be run. Mend it first.\n{problem}") from None
    return found


def is_inside(file: Path, folder: Path) -> bool:
    return file.is_file() and file.resolve().is_relative_to(folder.resolve())


def files_in(folder: Path) -> list[Path]:
    """All but what is hidden, or is left behind by Python and by macOS."""

    def is_litter(name: str) -> bool:
        return name.startswith(".") or name in ("__pycache__", "__MACOSX")

    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [path for path in files if not any(map(is_litter, path.relative_to(folder).parts))]


def named_files(folder: Path, texts: Iterable[str]) -> list[Path]:
    """The files that the texts name, by path, by module or as "data/*". No notebook is one."""
    text = "\n".join(texts).replace("%20", " ")

    def is_named(path: Path) -> bool:
        relative = path.relative_to(folder)
        whole, home = re.escape(relative.as_posix()), re.escape(relative.parts[0])
        ways = [rf"""(?<![\w/.-])(?:\./)?{whole}(?![\w-])"""]
        ways += [rf"\b(?:import|from) {re.escape(path.stem)}\b"] * (path.suffix == ".py")
        ways += [rf"""["']{home}(?:/?["']|/[*{{])"""] * (len(relative.parts) > 1)
        return bool(re.search("|".join(ways), text))

    candidates = (path for path in files_in(folder) if path.suffix.lower() != ".ipynb")
    return [path for path in candidates if is_named(path) and is_inside(path, folder)]


def companions(path: Path, notebook: NotebookNode, *, checkers: bool = True) -> list[Path]:
    """The files that travel with a notebook: those it names, and those that its modules name."""
    held = set() if checkers else set(checker_files(path, notebook))
    texts = [cell.source for cell in notebook.cells]
    found: list[Path] = []
    while new := [f for f in named_files(path.parent, texts) if f not in {*found, *held}]:
        found += new
        texts += [f.read_text(encoding="utf-8", errors="replace") for f in new if f.suffix == ".py"]
    return sorted(found)
