"""Have LibreOffice save one sheet in three locales, for tests/tables/exported. It needs soffice."""

import datetime
import subprocess
import tempfile
from pathlib import Path

import openpyxl

FOLDER = Path(__file__).parents[1] / "tables" / "exported"
# Each column's format and values. The first two formats follow the locale.
SHEET = {
    "sold": ("mm-dd-yy", [datetime.date(2024, 3, day) for day in (4, 9, 13, 28)]),
    "area": ("General", [54.5, 71, 88.25, 120.125]),
    "town": ("@", ["Zürich", "Bath, Avon", "L'Haÿ", 'the "Hub"; east']),
    "rent": ("#,##0 [$€]", [915, 1644, 1384, 640]),
    "balance": ('#,##0.00 [$€];-#,##0.00 [$€];"-"?? [$€]', [1234.5, 0, -20.25, 7]),
    "share": ("0.0%", [0.125, 0.07, None, 1]),
    "dose": ("0.00E+00", [0.00125, 31000, 2, 5e-9]),
}
# The separator and LibreOffice's number for the encoding: Windows-1252, UTF-8 or UTF-16.
SAVED = {"de-DE": (";", 1), "fr-FR": (";", 76), "en-US": (",", 76), "de-CH": ("\t", 65535)}
SETTINGS = """<?xml version="1.0"?><oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale" oor:op="fuse">
<value>{}</value></prop></item></oor:items>"""


def write_workbook(path):
    book = openpyxl.Workbook()
    book.active["A1"] = "Flats let in March"
    for j, (name, (style, values)) in enumerate(SHEET.items(), 1):
        book.active.cell(3, j, name)
        for i, value in enumerate(values, 4):
            book.active.cell(i, j, value).number_format = style
    book.active["A8"], book.active["D8"] = "Total", "=SUM(D4:D7)"
    book.save(path)


def export(locale, kind):
    with tempfile.TemporaryDirectory() as home:
        (user := Path(home, "user")).mkdir()
        (user / "registrymodifications.xcu").write_text(SETTINGS.format(locale))
        write_workbook(source := Path(home, f"{locale}.xlsx"))
        office = ["soffice", f"-env:UserInstallation={Path(home).as_uri()}", "--headless"]
        subprocess.run([*office, "--convert-to", kind, "--outdir", FOLDER, source], check=True)


if __name__ == "__main__":
    for locale, (separator, encoding) in SAVED.items():
        export(locale, f"csv:Text - txt - csv (StarCalc):{ord(separator)},34,{encoding}")
    export("de-DE", "xlsx")
