"""The lines that a reader typed into a lab, found again when its cell is run again.

JupyterLab's extension keeps them in the cell's metadata, which is saved with the notebook and
sent with each request to run the cell. Other front ends send only the cell's id, so the kernel
has a copy too.
"""

from typing import Any

from IPython import get_ipython

VERSION = 1
copies: dict[tuple[str, str], list[str]] = {}  # by the cell's id and the problem's key


def running_cell() -> dict[str, Any]:
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent().get("metadata", {}) if kernel else {}


def recall(key: str) -> list[str]:
    cell = running_cell()
    kept = cell.get("normaleq", {})
    saved = kept.get("lines", {}).get(key) if kept.get("version") == VERSION else None
    return copies.get((cell.get("cellId", ""), key), []) if saved is None else saved


def keep(cell_id: str, key: str, lines: list[str]) -> None:
    if cell_id:
        copies[cell_id, key] = lines
