"""Read a table from a file as people save it, and say what was done to it.

reading.py goes through five stages:

    text      source.py
    cells     delimited.py or workbook.py, which make the Grid of cells.py
    extent    header.py and extent.py, which hold each row against the Pattern of cells.py;
              totals.py adds rows up
    names     names.py
    types     columns.py, after shapes.py and tidying.py; doubts.py settles 1,234 and 03/04/2020

numerals.py, dates.py and missing.py know how people spell those things. Every stage keeps two
rules, through notes.py. Whatever drops, blanks or reinterprets what could be data warns, and names
the option that undoes it. And a close call is never settled in silence.
"""

from .notes import TableWarning
from .reading import read_table

__all__ = ["TableWarning", "read_table"]
