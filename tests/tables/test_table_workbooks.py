"""Workbooks as people lay them out."""

import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest

from saved_tables import columns, notes, read

ROWS = [["x", "y"], [1.234, 2], [3, 4]]
TABLE = {"x": [1.234, 3], "y": [2, 4]}


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def test_title_offset_and_footer():
    rows = [["Trial 7"], [], *([None, None, *row] for row in ROWS), [], ["Source: us"]]
    table, warning = read(workbook(Data=rows))
    assert (columns(table), warning) == (TABLE, "")
    assert 'row 1 above the table: "Trial 7"' in notes(table)


def test_cover_sheets_and_hidden_sheets_are_passed_over():
    data = workbook(["Old"], Empty=[], Cover=[["Made in", 2021]], Old=[[7, 8], [9, 9]], Data=ROWS)
    assert columns(read(data)[0]) == TABLE


def test_a_second_sheet_of_data_is_warned_of_and_can_be_chosen():
    data = workbook(First=ROWS, Second=[["z"], [7], [8]])
    table, warning = read(data)
    assert columns(table) == TABLE
    assert '"Second", pass sheet=' in warning
    for sheet in ("second", 2):
        assert columns(read(data, sheet=sheet)[0]) == {"z": [7, 8]}
    with pytest.raises(ValueError, match='1 "First" and 2 "Second"'):
        read(data, sheet=0)


def test_dates_years_and_numbers_stored_as_text():
    day, moment = datetime.date(2021, 3, 4), datetime.datetime(2021, 3, 5, 6, 7)
    rows = [["day", 2020, 2021], [day, 1.234, "007"], [moment, "2,5", "010"]]
    assert columns(read(workbook(Data=rows))[0]) == {
        "day": [pd.Timestamp(day), pd.Timestamp(moment)],
        "2020": [1.234, 2.5],
        "2021": ["007", "010"],
    }


def test_formulas_give_their_saved_results_or_a_warning():
    unsaved = workbook(Data=[["x", "y"], [1, "=A2*2"], [3, 6]])
    table, warning = read(unsaved)
    assert columns(table)["y"] == [None, 6]
    assert "1 formula with no saved result became missing: B2" in warning

    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(unsaved)) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            part = old.read(name).replace(b"<v />", b"<v>2</v>").replace(b"<v></v>", b"<v>2</v>")
            new.writestr(name, part)
    table, warning = read(saved.getvalue())
    assert (columns(table)["y"], warning) == ([2, 6], "")


def test_an_empty_workbook():
    with pytest.raises(ValueError, match="empty"):
        read(workbook(Data=[]))


def test_merged_cells_give_names_and_fill_their_rows():
    book = openpyxl.Workbook()
    rows = [
        ["Trial"],
        ["site", "soil"],
        [None, "pH", "wet"],
        ["N", 6, 2],
        [None, 7, 3],
        ["S", 5, 1],
    ]
    for row in rows:
        book.active.append(row)
    for span in ["A1:C1", "A2:A3", "B2:C2", "A4:A5"]:
        book.active.merge_cells(span)
    book.save(saved := io.BytesIO())
    table, warning = read(saved.getvalue())
    assert columns(table) == {"site": ["N", "N", "S"], "soil pH": [6, 7, 5], "soil wet": [2, 3, 1]}
    assert "A4:A5. To leave gaps, pass fill_merged=False" in warning
    assert columns(read(saved.getvalue(), fill_merged=False)[0])["site"] == ["N", None, "S"]


def test_a_workbook_whose_parts_have_other_names():
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Data=ROWS))) as old,
        zipfile.ZipFile(saved, "w") as new,
    ):
        for name in old.namelist():
            part = old.read(name).replace(b"workbook.xml", b"book2.xml")
            new.writestr(name.replace("workbook.xml", "book2.xml"), part)
    assert columns(read(saved.getvalue())[0]) == TABLE
