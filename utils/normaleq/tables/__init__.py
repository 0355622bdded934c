"""Read a table from a file as people save it, and say what was done to it."""

from .notes import TableWarning
from .reading import read_table

__all__ = ["TableWarning", "read_table"]
