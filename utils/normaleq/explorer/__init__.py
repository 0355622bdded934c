"""`Explorer`: from a file to a checked fit, and the Python that gets there.

    sources.py    where a table comes from, and the line of Python that fetches it
    columns.py    what each column holds, and which columns to suggest
    script.py     Python that is run as it is written down
    design.py     from the chosen columns to `features` and `y`
    analysis.py   the diagnosis, the fit and the held-out error

Those know nothing of widgets. The rest show them: view.py, panels.py, choices.py, pictures.py and
upload.py.
"""

from .view import Explorer

__all__ = ["Explorer"]
