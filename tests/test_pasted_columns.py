"""Two columns, as people copy them, read by FitLab's own JavaScript."""

from itertools import product

from in_node import in_node

READ = """([text, mark]) => {
    try { return readColumns(text, 2000, mark) }
    catch (error) { return { message: error.message, choices: error.choices } }
}"""
POINTS = [[1234.5, -0.25], [2, 1234567], [-3.125, 0]]


def read(texts, mark=None):
    found = in_node("labs/js/columns.js", READ, [[text, mark] for text in texts])
    return dict(zip(texts, found, strict=True))


def test_every_locale_and_layout_gives_the_same_points():
    locales = [",.", ".,", " ,", "\xa0,", "\u202f,", "'.", "’.", ("", "."), ("", ",")]
    headers = ["", "area{0}price{1}", "\ufeff{1}A survey{1}area{0}price{1}{0}{1}"]
    texts = []
    for (group, mark), part, end, header in product(locales, "\t;", ["\n", "\r\n", "\r"], headers):
        local = str.maketrans({",": group, ".": mark})
        rows = [part.join(f"{value:,}".translate(local) for value in row) for row in POINTS]
        texts.append(header.format(part, end) + (2 * end).join(rows) + end)
    for text, found in read(texts).items():
        assert found.get("points") == POINTS, (text, found)
        assert found.get("headings") == (["area", "price"] if "area" in text else None)


def test_other_ways_to_write_two_columns():
    wanted = {
        "$1,200\t15%\n($5.50)\t0.7%\n-$3\t1%": [[1200, 0.15], [-5.5, 0.007], [-3, 0.01]],
        "1.200,00 €\t−2\n3\t1,5E+03": [[1200, -2], [3, 1500]],
        "12,34,567\t.5": [[1234567, 0.5]],
        "\t1\t\t2\t\n\t3\t\t4\t": [[1, 2], [3, 4]],
        '"Area\n(""gross"")"\tPrice\n"1"\t2': [[1, 2]],
        "x1,x2\n1,2\n3,4": [[1, 2], [3, 4]],
        "1.5,2\n3,4": [[1.5, 2], [3, 4]],
        '"Price, net",Na\n"1,200.5",2': [[1200.5, 2]],
        "1, 2\n3, 4": [[1, 2], [3, 4]],
        " 1,5   2\n3 4": [[1.5, 2], [3, 4]],
        "0,123\t1,234": [[0.123, 1.234]],
    }
    assert {
        text: found.get("points", found) for text, found in read(list(wanted)).items()
    } == wanted


def test_each_row_that_is_left_out_is_named():
    (found,) = read(["x\ty\n1\t2\n\n3\t\n\t4\nNA\t5\n6\t#N/A\n7\t8\n9"]).values()
    assert (found["points"], found["gaps"]) == ([[1, 2], [7, 8]], [4, 5, 6, 7, 9])


def test_a_doubt_is_put_to_the_reader_whose_answer_settles_only_that():
    doubtful, clear = "1\t1,234\n2\t5", "1\t1,234\n2\t5.5"
    found = read([doubtful])[doubtful]
    assert found["message"] == "Which number is “1,234” in row 1?"
    assert found["choices"] == [{"mark": ".", "value": 1234}, {"mark": ",", "value": 1.234}]
    assert [one["points"][0][1] for one in read([doubtful, clear], ",").values()] == [1.234, 1234]


def test_anything_else_is_refused_in_words():
    unclear = ["1\n2", "1,5\n2,5", "mass\n1,5\nNA\n2,5", "Body mass\n3 750\n4 200", "Dear all, hi"]
    wanted = dict.fromkeys(unclear, "not clearly two columns") | {
        " \n\t": "Paste two columns",
        "1\t\n2\t": "only one column",
        "1\t2\t3\n4\t5\t6": "3 columns",
        "x\ty": "No row has two numbers",
        "x\ty\n1\t2\n\nTotal\t2": "“Total” in row 4 is not a number",
        "l\t2\n3\t4": "“l” in row 1",
        "x\ty\n23.4 kmpl\t1 kg": "“23.4 kmpl” in row 2",
        "01.02.2024\t1": "“01.02.2024”",
        "1\t0x10": "“0x10”",
        "1\t-": "“-”",
        "1\t1,23,4": "“1,23,4”",
        "1.5\t2,5": "“1.5” in row 1 needs a decimal point, but “2,5” in row 1 a decimal comma",
        "$1\t1\n€2\t2": "x column mixes $ and €",
        "1\t5%\n2\t0.5": "y column mixes % and plain numbers",
        "1\t1e999": "too large or small",
        "1e-40\t1": "too large or small",
        "1\t2\n" * 2001: "at most 2,000 points",
        "9" * 600_000: "at most 2,000 points",
    }
    for text, found in read(list(wanted)).items():
        assert wanted[text] in found.get("message", ""), (text[:50], found)
