"""The lessons without their solutions."""

from pathlib import Path

import nbformat

from .lessons import has_tag, lesson_paths, read, write_new


def write_handouts(folder: Path) -> list[str]:
    """Write the handouts that the folder lacks. Returns what the lecturer should be told."""
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for lesson in lesson_paths():
        notebook = read(lesson)
        notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, "solution")]
        if not write_new(folder / lesson.name, f"{nbformat.writes(notebook)}\n".encode()):
            kept.append(lesson.name)
    notes = [f"Wrote {len(lesson_paths()) - len(kept)} handouts to {folder}."]
    if kept:
        notes.append(
            f"These were there already and are untouched, so they may hold solutions: "
            f"{', '.join(kept)}. For a fresh set, name an empty folder."
        )
    return notes
