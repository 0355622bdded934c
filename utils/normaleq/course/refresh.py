"""Run lessons and store their outputs in a form that reads well without a kernel."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbformat import NotebookNode

from .deck import add_styles
from .lessons import CourseError, read

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def execute(path: Path) -> NotebookNode:
    notebook = read(path)
    client = NotebookClient(
        notebook,
        timeout=120,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    )
    try:
        return client.execute()
    except (CellExecutionError, CellTimeoutError) as error:
        raise CourseError(f"{path} is unchanged, because a cell failed:\n{error}") from error


def clean(notebook: NotebookNode) -> NotebookNode:
    """Drop what belongs to one kernel: a stored widget view would show as an error."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    add_styles(notebook)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return notebook


def refresh(path: Path) -> None:
    nbformat.write(clean(execute(path)), path)
