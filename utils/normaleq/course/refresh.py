"""Run lessons and store their outputs in a form that reads well without a kernel."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbformat import NotebookNode
from traitlets.config import Config

from ..files import write_whole
from .deck import add_styles
from .lessons import CourseError, as_bytes, read

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
NARROW_KEY = "normaleq_narrow"  # in a figure's metadata: the copy that the site gives to a phone
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def run(notebook: NotebookNode, folder: Path, **options: Any) -> NotebookNode:
    return NotebookClient(
        notebook,
        timeout=120,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": folder}},
        config=Config(KernelManager={"transport_encryption": "auto"}),  # or the kernel warns
        extra_arguments=[f"--ext={__name__}"],
        **options,
    ).execute()


def load_ipython_extension(shell: Any) -> None:
    """In the kernel, have each figure that is shown carry its narrow copy."""

    def bundle(figure: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from ..figures.narrow import stored_form

        with suppress(Exception):  # A lecturer's figure may hold anything. It is then only shrunk.
            if narrow := stored_form(figure):
                return {}, {NARROW_KEY: narrow}
        return {}, {}

    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", bundle)


def execute(path: Path) -> NotebookNode:
    try:
        return run(read(path), path.parent)
    except (CellExecutionError, CellTimeoutError) as error:
        raise CourseError(f"{path} is unchanged, because a cell failed:\n{error}") from error
    except RuntimeError as error:  # a kernel that dies in a cell, or while it starts
        raise CourseError(
            f"{path} is unchanged, because Python stopped while running it ({error}). A cell may "
            "have ended it, or used up the memory. Run the lesson in JupyterLab to see which."
        ) from error


def clean(notebook: NotebookNode) -> NotebookNode:
    """Drop what belongs to one kernel: a stored widget view would show as an error."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.pop("normaleq", None)  # the author's place in the lesson
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    add_styles(notebook)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        cell.metadata.pop("normaleq", None)  # lines that the author typed into a lab
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return notebook


def refresh(path: Path) -> None:
    before = path.read_bytes()
    refreshed = as_bytes(clean(execute(path)))
    if not write_whole(path, refreshed, only_over=before):
        raise CourseError(f"{path} was changed while it ran, and is left so. Refresh it again.")
