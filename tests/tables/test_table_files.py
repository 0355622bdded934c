"""Paths, file objects, encodings, refusals and the warning."""

import gzip
import io
import subprocess
import sys
import zipfile

import pytest

from normaleq import read_table
from normaleq.tables.source import SIZE_LIMIT
from saved_tables import columns, read

TEXT = "Größe m²;prix €\n1\u00a0000;£2\n3\u00a0000;£4\n"
TABLE = {"Größe m²": [1000, 3000], "prix €": [2, 4]}


def zipped(name, data):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_common_encodings_from_every_kind_of_source(encoding, tmp_path):
    path = tmp_path / "no extension"
    path.write_bytes(TEXT.encode(encoding))
    with path.open("rb") as binary, path.open(encoding=encoding.removesuffix("-sig")) as text:
        for source in (path, str(path), binary, text):
            assert columns(read_table(source)) == TABLE
        assert not binary.closed


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_far_down_the_file(encoding):
    table, _ = read(("x,name\n" + "1,Zoe\n" * 20_000 + "2,Zoë\n").encode(encoding))
    assert table["name"].iloc[-1] == "Zoë"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1250", "Łódź"),
        ("latin-1", "Zoë"),
        ("shift_jis", "東京"),
        ("utf-16-le", "東京"),
        ("UTF-8-sig", "東京"),
        ("utf_8_sig", "東京"),
        ("utf_16_be", "東京"),
        ("utf-32", "東京"),
        ("mac_roman", "Zoë"),
    ],
)
def test_a_named_encoding(encoding, name):
    assert list(read(f"{name},y\n1,2\n".encode(encoding), encoding=encoding)[0]) == [name, "y"]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b" \n,,\n,,\n", "empty"),
        (b"x,y\n", "no rows of data"),
        (b"\x89PNG\r\n\x1a\n\0\0", "picture"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old \.xls"),
        (gzip.compress(b"x,y\n1,2\n", mtime=0), "compressed"),
        (zipped("data.csv", "x,y\n1,2\n"), "not an .xlsx"),
        (zipped("xl/workbook.xml", "<"), "damaged"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"<!DOCTYPE html>\n<html>", "web page"),
        (b'[{"x": 1}]', "JSON"),
        (bytes(range(256)), "not text in"),
        ("x,y\n1,2\n".encode("utf-16-le"), "encoding="),
        (b'x,y\n1,"a\n2,b\n3,c\n', "line 2 is not closed"),
        (b'x,y\n1,"a\n2,b\n3,"c"\n', "line 2 is not closed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(contents, cause):
    with pytest.raises(ValueError, match=cause):
        read(contents)


def test_sources_that_cannot_be_read(tmp_path):
    spent = io.BytesIO(b"x\n1\n")
    spent.read()
    for source, cause in [
        (tmp_path, "folder"),
        (tmp_path / "absent.csv", "Cannot open.*absent.csv"),
        ("x,y\n1,2\n", "StringIO"),
        (b"x,y\n1,2\n", "BytesIO"),
        (spent, r"seek\(0\)"),
        (io.TextIOWrapper(io.BytesIO(b"caf\xe9"), "utf-8"), '"rb"'),
    ]:
        with pytest.raises(ValueError, match=cause):
            read_table(source)


def test_the_size_limit(tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(SIZE_LIMIT + 1)
    with path.open("rb") as file:
        for source in (path, file):
            with pytest.raises(ValueError, match="larger than 128 MB"):
                read_table(source)
    with pytest.raises(ValueError, match="Unpacked, the workbook is larger than 128 MB"):
        read(zipped("xl/workbook.xml", bytes(SIZE_LIMIT + 1)))


@pytest.mark.parametrize(
    "options",
    [
        {"separator": "::"},
        {"decimal": ";"},
        {"day_first": "yes"},
        {"header": 0},
        {"header": 9},
        {"sheet": 1},
        {"encoding": "nonsense"},
        {"missing": [None]},
        {"keep_lines": ["last"]},
        {"decimal": {"z": ","}},
        {"text_columns": ["z"]},
    ],
    ids=str,
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        read("x,y\n1,2\n", **options)


def test_a_script_sees_the_warning_each_time_and_without_a_path():
    script = (
        "import io, normaleq\n"
        "for _ in range(2): normaleq.read_table(io.StringIO('x\\n1\\noops\\n3'))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    first, second = run.stderr.splitlines()
    assert first == second
    assert first.startswith('read_table:1: TableWarning: Column "x": 1 cell could not be read')
