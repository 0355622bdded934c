"""The explorer's controls, driven from Python."""

import warnings

import numpy as np
import pandas as pd
import pytest

from normaleq import datasets
from normaleq.explorer import Explorer, pictures

GOOD = b"<b>;a$b$;it's\n1,5;<i>;3\n2,5;$x$;4\n4,0;<i>;9\n5,5;$x$;?\n7,0;$x$;12\n8,5;<i>;17\n"
DOUBTFUL = b"x;y\n1,234;5\n2,345;7\n4,100;8\n"


def upload(explorer, name, contents, size=None):
    about = {"name": name, "size": len(contents) if size is None else size}
    steps = [("start", []), ("piece", [contents[:9]]), ("piece", [contents[9:]]), ("end", [])]
    for step, buffers in steps:
        explorer._upload._handle_custom_msg({"step": step, **about}, buffers)


def page(explorer):
    return explorer._reading.value + explorer._report.value


def assert_code_reproduces(explorer):
    names = {}
    exec(explorer.code, names)
    assert np.array_equal(names["result"].theta, explorer.result.theta)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="module", autouse=True)
def each_fit_is_drawn_once():
    """Drawing takes most of these tests' time, and many of them come to the same fit."""
    draw, drawn = pictures.residual_plots, {}

    def draw_once(result):
        key = (result.fitted.tobytes(), result.residuals.tobytes(), *result.names)
        return drawn.get(key) or drawn.setdefault(key, draw(result))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pictures, "residual_plots", draw_once)
        yield


@pytest.fixture
def explorer():
    return Explorer("stars")


def test_every_bundled_table_opens_on_a_fit_that_its_code_reproduces(explorer):
    for name in datasets.names():
        explorer._bundled.value = name
        assert f"datasets.load({name!r})" in explorer.code
        assert_code_reproduces(explorer)


def test_an_upload_is_fitted_and_its_code_reproduces_it(explorer):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        upload(explorer, "it's.csv", GOOD)
        bundle = explorer._repr_mimebundle_()
    assert list(explorer.result.names) == ["intercept", "<b>", "a$b$_<i>"]
    assert "Dropped 1" in page(explorer)
    assert "1.5 to 8.5" in page(explorer)
    assert "<b>" not in page(explorer)
    assert "<i>" not in page(explorer)
    assert bundle["image/png"].startswith(b"\x89PNG")
    assert "a$b$_<i>" in bundle["text/plain"]
    assert_code_reproduces(explorer)


@pytest.mark.parametrize(
    ("contents", "size", "words"),
    [
        (b"%PDF-1.7 and so on", None, "is a PDF"),
        (b"", None, "empty"),
        (b"", 200_000_000, "larger than 128 MB"),
        (GOOD, 5000, "Only part"),
    ],
)
def test_a_bad_upload_leaves_only_a_message(explorer, contents, size, words):
    upload(explorer, "bad.csv", contents, size)
    assert words in page(explorer)
    assert "Coefficients" not in page(explorer)
    assert (explorer.table, explorer.result, explorer.code) == (None, None, None)
    assert words in explorer._repr_mimebundle_()["text/plain"]
    explorer._bundled.value = "stars"
    assert len(explorer.result.fitted) == 47


def test_an_option_settles_a_doubt_and_enters_the_code(tmp_path):
    path = tmp_path / "doubt.csv"
    path.write_bytes(DOUBTFUL)
    explorer = Explorer(path)
    assert "Nothing in the file settles it" in page(explorer)
    for typed, words in [
        ("decimal", "as in Python"),
        ("sep=1", "no option"),
        ("header=x", "as in"),
    ]:
        explorer._options.value = typed
        assert words in page(explorer)
    explorer._options.value = 'decimal=","'
    assert explorer.table["x"].tolist() == [1.234, 2.345, 4.1]
    assert_code_reproduces(explorer)
    assert Explorer(path, decimal=",").code == explorer.code


def test_a_typed_path_is_read_or_refused(explorer, tmp_path):
    (tmp_path / "a.csv").write_bytes(GOOD)
    explorer._path.value = f'"{tmp_path / "a.csv"}"'
    assert explorer.table.shape == (6, 3)
    explorer._path.value = str(tmp_path / "b.csv")
    assert "Cannot open" in page(explorer)


def test_an_identifier_is_offered_only_on_request():
    explorer = Explorer("ames")
    assert "parcel_id" not in str(explorer._features.options) + str(explorer._target.options)
    explorer._everything.value = True
    explorer._features.value = ["parcel_id", "area"]
    assert "looks like an identifier" in page(explorer)
    explorer._everything.value = False
    assert list(explorer.result.names) == ["intercept", "area"]


def test_dependent_columns_are_diagnosed_and_no_choice_leaves_a_stale_fit():
    parts = ["area", "first_floor", "second_floor", "low_quality_area"]
    explorer = Explorer("ames", features=parts)
    assert "The columns are dependent" in page(explorer)
    explorer._features.value = []
    assert explorer.result is None
    assert "Diagnosis" not in page(explorer)


def test_a_table_with_no_numbers_is_shown_with_a_message():
    explorer = Explorer(pd.DataFrame({"a": list("xyxy"), "b": list("uuvv")}))
    assert "2 categories" in page(explorer)
    assert "no column of numbers" in page(explorer)


def test_columns_named_by_integers_can_be_asked_for():
    table = pd.DataFrame([[1.5, 2, 7], [2.5, 5, 1], [4, 4, 3]])
    assert list(Explorer(table, target=0, features=[2]).result.names) == ["intercept", "2"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"source": [1, 2]}, "not list"),
        ({"target": "mass"}, "no column 'mass'"),
        ({"target": "sex"}, "must hold numbers"),
        ({"decimal": ","}, "options are for files"),
    ],
)
def test_bad_arguments_are_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        Explorer(**arguments)


def press(explorer, label):
    buttons = [b for box in explorer._questions.children for b in box.children[1:]]
    (button,) = (button for button in buttons if button.description == label)
    button.click()


def test_the_code_reads_each_upload_and_never_an_older_file_of_its_name(explorer, folder):
    (folder / "a.csv").write_bytes(older := b"x,y\n1,9\n2,4\n3,1\n")
    codes = []
    for contents in (b"x,y\n1,2\n2,5\n3,7\n", GOOD, GOOD):
        upload(explorer, "../a.csv", contents)
        assert_code_reproduces(explorer)
        codes.append(explorer.code)
    assert codes[0] != codes[1] == codes[2]
    assert (folder / "a.csv").read_bytes() == older
    first, second = (folder / "uploads").iterdir()
    for copy in (first, second):
        copy.write_bytes(older)
    upload(explorer, "../a.csv", GOOD)
    assert_code_reproduces(explorer)
    assert first.read_bytes() == second.read_bytes() == older


def test_doubts_are_answered_by_buttons_and_the_chosen_columns_stay(explorer):
    rows = [f"0{k}/03/2021;{k},{k}25;{k * k};{0 if k < 3 else 40 + k}" for k in range(1, 10)]
    upload(explorer, "two.csv", "\n".join(["day;a;b;c", *rows]).encode())
    press(explorer, "Put the day first")
    press(explorer, "Read a decimal mark")
    explorer._target.value, explorer._features.value = "a", ["c"]
    press(explorer, "Make it missing")
    assert explorer._options.value == """day_first=True, decimal=",", missing={'c': [0]}"""
    assert (explorer.result.names, len(explorer.result.fitted)) == (["intercept", "c"], 7)
    assert explorer._questions.children == ()
    for typed in ["nonsense", "day_first=False, decimal=','"]:
        explorer._options.value = typed
    assert (explorer._target.value, explorer._features.value) == ("a", ("c",))
    assert_code_reproduces(explorer)


def test_each_columns_codes_have_their_own_button(explorer):
    rows = [f"{k % 4},{1990 + k if k % 2 else 0},{k * k if k else -999}" for k in range(20)]
    upload(explorer, "codes.csv", "\n".join(["floor,rebuilt,price", *rows]).encode())
    assert explorer.table.count().tolist() == [20, 20, 19]
    press(explorer, "Make it missing")
    assert explorer.table.count().tolist() == [20, 10, 19]
    assert_code_reproduces(explorer)
    press(explorer, "Keep every value")
    assert explorer.table.count().tolist() == [20, 10, 20]
    assert explorer._questions.children == ()
    assert_code_reproduces(explorer)


def test_it_says_what_its_first_choice_leaves_out():
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 31))).assign(id=range(50))
    explorer = Explorer(wide)
    for text in (page(explorer), repr(explorer)):
        assert "leaves out “id” (identifier) and 10 more columns" in text


def test_every_sheet_keeps_its_button_and_none_inherits_anothers_options(explorer, folder):
    with pd.ExcelWriter(folder / "book.xlsx") as book:
        for k in range(1, 8):
            sheet = pd.DataFrame({"x": [1, 2, 4, 8], "y": [k, 2 * k, 4 * k, 8 * k]})
            sheet.to_excel(book, sheet_name=f"year {k}", index=False)
    upload(explorer, "book.xlsx", (folder / "book.xlsx").read_bytes())
    for k, typed in [(7, "skip_lines=[2]"), (1, "sheet='gone'"), (2, "nonsense"), (7, "")]:
        explorer._options.value = typed
        press(explorer, f'Read "year {k}"')
        assert explorer.table["y"].tolist() == [k, 2 * k, 4 * k, 8 * k]
    upload(explorer, "a.csv", b"x,y\n1,2\n2,5\n3,7\n")
    assert explorer._questions.children == ()
