"""Give the learner their own copy of the lessons, and open it."""

import hashlib
import os
import sys
from pathlib import Path

from .lessons import lesson_paths, read, write_new

RECORDS = ".normaleq"  # holds, for each lesson, the fingerprint of the edition that was copied


def fingerprint(lesson: Path) -> str:
    """Follows the words and code. Refreshed outputs are no reason to trouble a learner."""
    sources = "\0".join(cell.source for cell in read(lesson).cells)
    return hashlib.sha256(sources.encode()).hexdigest()


def copy_lessons(folder: Path) -> list[str]:
    """Copy the lessons that the folder lacks. Returns what the learner should be told."""
    (folder / RECORDS).mkdir(parents=True, exist_ok=True)
    write_new(folder / RECORDS / ".gitignore", b"*\n")
    copied, notes = 0, []
    for lesson in lesson_paths():
        record = folder / RECORDS / f"{lesson.stem}.sha256"
        if write_new(folder / lesson.name, lesson.read_bytes()):
            record.write_text(fingerprint(lesson))
            copied += 1
        elif record.exists() and record.read_text() != fingerprint(lesson):
            notes.append(
                f"{lesson.name} has changed since it was copied. Yours is untouched. To get the "
                f"new one beside it, rename yours (say, to {lesson.stem}_mine.ipynb) and start "
                "again."
            )
    return [f"Your lessons are in {folder} ({copied} newly copied).", *notes]


def jupyter_arguments(folder: Path, options: list[str]) -> list[str]:
    first = lesson_paths()[0].name
    # A fresh container has no user but root. Jupyter still asks for its token.
    as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    root = f"--ServerApp.root_dir={folder.resolve()}"
    return [root, f"--LabApp.default_url=/lab/tree/{first}", *as_root, *options]


def open_jupyter(folder: Path, jupyter_options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    sys.argv = ["jupyter-lab", *jupyter_arguments(folder, jupyter_options)]
    LabApp.launch_instance()
