"""Finding the table, its names and its end."""

import pytest

from saved_tables import columns, notes, read

XY = {"x": [1.5, 3.0, 5.0], "y": [20, 40, 70]}
ROWS = "1.5,20\n3,40\n5,70\n"
CLEAN = "x,y\n" + ROWS
PEOPLE = "name,x\nAda,1\nBo,2\nCy,4\n"
NAMED = {"name": ["Ada", "Bo", "Cy"], "x": [1, 2, 4]}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("\n", ",\n"),
        "x,y\n" + ROWS.replace("\n", ",\n"),
        "x,y,,\n" + ROWS,
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "\t\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", ",,"),
        "x;y\n1,5;20\n3;40\n5;70\n",
        "x y\n1,5 20\n3,0 40\n5,0 70\n",
        "sep=;\nx;y\n1,5;20\n3;40\n5;70\n",
        '  "x"    "y"\n  1.5     20\n  3 \t40\n  5       70  \n',
        "| x | y |\n|---|---|\n| 1.5 | 20 |\n| 3 | 40 |\n| 5 | 70 |\n",
        "x    y\n---  ---\n1.5  20\n3    40\n5    70\n",
        "\n\nx,y\n\n1.5,20\n,\n3,40\n   \n5,70\n,\n",
        "Growth\n" + CLEAN,
        "Growth,\n,\n" + CLEAN,
        "Growth, by week\n" + CLEAN,
        "Growth, 2021\n" + CLEAN,
        "Growth, by week, north field\nSecond trial\n\n" + CLEAN,
        "Growth; by week\n" + CLEAN,
        "Station:,42\nDate:,2021-03-04\n" + CLEAN,
        "Station,42\nDate,2021-03-04\n\n" + CLEAN,
        "2021\n" + CLEAN,
        "Growth in the north field\nx y\n1.5 20\n3 40\n5 70\n",
        "# made by a logger, v2\n# 1,2\nx,y\n1.5,20\n# paused, 5\n3,40\n5,70\n# end\n",
        "# x y\n1.5 20\n3 40\n5 70\n",
        "# x,y\n" + ROWS,
        "x,y\ncm,kg\n" + ROWS,
        "x,y\n(furlongs),[bushels]\n" + ROWS,
        "x,y\n-,-\n" + ROWS,
        f"```csv\n{CLEAN}```\n",
        "x,y\n,kg\n" + ROWS,
        "x,y\n1.5,20\nx,y\n3,40\n5,70\n",
        CLEAN + "Source: a survey, 2021\n",
        CLEAN + "\nExported,2021-03-04\n",
        CLEAN + "End of report\n(3 rows)\n",
    ],
)
def test_the_same_table_saved_another_way_reads_quietly(text):
    table, warning = read(text)
    assert (columns(table), warning) == (XY, "")


@pytest.mark.parametrize(
    ("text", "expected", "words"),
    [
        (CLEAN + "Total,130\n", XY, "line 5 as a total"),
        (CLEAN + "\nMean,43.3\nMax,70\nSource: us\n", XY, "lines 6 and 7 as a total"),
        (CLEAN + ",130\n", XY, "line 5 as the sum"),
        (PEOPLE + "TOTAL,7\n", NAMED, "TOTAL 7"),
        (PEOPLE + "All figures are provisional,\n", NAMED, "provisional"),
        ("x,y\n1.5,20\nSecond week\n3,40\n5,70\n", XY, "Second week"),
        (CLEAN + "\np,q\n8,9\n", XY, "lines 6 and 7 as another table"),
        ("x,y\n1.5,20\n2,5,30\n3,40\n5,70\n", XY, "line 3 for having more cells"),
        ("x,y\n1.5,20\n3,40,check\n5,70\n", XY, "beyond the last column on line 3"),
        ("x,y\n1,2\n3\n5,6\n", {"x": [1, 3, 5], "y": [2, None, 6]}, "too few cells on line 3"),
        ("name,x\nAl,lost\nBo,2\nCy,4\n", {"name": ["Al", "Bo", "Cy"], "x": [None, 2, 4]}, "lost"),
        ("x,y\noops,2\n3,4\n5,6\n", {"x": [None, 3, 5], "y": [2, 4, 6]}, "oops"),
        ("x,y\n1,2\n3,4\noops,6\n", {"x": [1, 3, None], "y": [2, 4, 6]}, "oops"),
        ("x\n1,5\n2,25\n", {"x": [1.5, 2.25]}, 'separator=","'),
        (PEOPLE + "Average,2.33\n", NAMED, "Average 2.33"),
        ("Report,2020\n" + PEOPLE, NAMED, "header=1"),
        ("k,x\nA,1\nTotal,1\nB,2\n", {"k": ["A", "Total", "B"], "x": [1, 1, 2]}, "may be a total"),
        ("Al,\nBo,2\nCy,3\n", {0: ["Bo", "Cy"], 1: [2, 3]}, "no names"),
        ("k,n\nA,1,200\nB,2,300\n", {"row": ["A", "B"], "k": [1, 2], "n": [200, 300]}, "1,200"),
        ("a,b\nx,y\n" + ROWS, XY, "header=1"),
    ],
)
def test_lost_data_and_close_calls_are_warned_of(text, expected, words):
    table, warning = read(text)
    assert columns(table) == expected
    assert words in warning
    assert words in notes(table)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ROWS, {0: XY["x"], 1: XY["y"]}),
        ("A long title\n" + ROWS, {0: XY["x"], 1: XY["y"]}),
        ("Ada,1\nBo,2\n", {0: ["Ada", "Bo"], 1: [1, 2]}),
        ("?,1\n2,3\n4,5\n", {0: [None, 2, 4], 1: [1, 3, 5]}),
        ("1985,2000\n1500,1700\n", {0: [1985, 1500], 1: [2000, 1700]}),
        ("1,2,3", {0: [1], 1: [2], 2: [3]}),
        ("7", {0: [7]}),
        ("x,y\n1,2", {"x": [1], "y": [2]}),
        ("name,x\nAda,2", {"name": ["Ada"], "x": [2]}),
        ("unit price\n1.5\n2\n", {"unit price": [1.5, 2]}),
        ("x\n1,5\n2\n3,25\n", {"x": [1.5, 2, 3.25]}),
        ("name\nJo Lee\nAl\n", {"name": ["Jo Lee", "Al"]}),
        ("a,b\nred,big\nblue,small\n", {"a": ["red", "blue"], "b": ["big", "small"]}),
        ('"x"\n"1",5\n"2",7\n"3",8\n', {"row": [1, 2, 3], "x": [5, 7, 8]}),
        ('x y\n"A b" 1 2\n"C" 3 4\n', {"row": ["A b", "C"], "x": [1, 3], "y": [2, 4]}),
        (",x\nAda,1\nBo,2\n", {"row": ["Ada", "Bo"], "x": [1, 2]}),
        (",0,1\n0,5,6\n1,7,8\n", {"row": [0, 1], "0": [5, 7], "1": [6, 8]}),
        ("x,x,,x (2)\n1,2,3,4\n", {"x": [1], "x (3)": [2], "column 3": [3], "x (2)": [4]}),
        ("x,y,z\n1,,3\n4,,6\n", {"x": [1, 4], "y": [None, None], "z": [3, 6]}),
        (
            "land,2019,2020\nPeru,1.5,2\nChad,3,4\n",
            {"land": ["Peru", "Chad"], "2019": [1.5, 3], "2020": [2, 4]},
        ),
        ("2019,2020,2021\n1,2,4\n3,4,9\n", {"2019": [1, 3], "2020": [2, 4], "2021": [4, 9]}),
        ("#,x\n1,2\n3,4\n", {"#": [1, 3], "x": [2, 4]}),
        ("#rooms,x\n1,2\n3,4\n", {"rooms": [1, 3], "x": [2, 4]}),
        ("% fat,x\n1,2\n3,4\n", {"% fat": [1, 3], "x": [2, 4]}),
        ("tint,x\n#ff0000,1\n#00ff00,2\n", {"tint": ["#ff0000", "#00ff00"], "x": [1, 2]}),
        ('"a\nb",c\n1,"p\n\n""q"", r"\n2,s\n', {"a b": [1, 2], "c": ['p\n\n"q", r', "s"]}),
        ("name,x\nAda,1\nBo,2\nMax,4\n", {"name": ["Ada", "Bo", "Max"], "x": [1, 2, 4]}),
        ("name,x\nAda,1\nBo,2\nCy,\n", {"name": ["Ada", "Bo", "Cy"], "x": [1, 2, None]}),
        ("a\tb\tc\n1\t\t3\n4\t5\t\n", {"a": [1, 4], "b": [None, 5], "c": [3, None]}),
        (
            "road,x\nRoute 66 west,1\nA 1 north,2\n",
            {"road": ["Route 66 west", "A 1 north"], "x": [1, 2]},
        ),
        ("x car\n1 Ford T\n2 Mini\n3 VW\n", {"x": [1, 2, 3], "car": ["Ford T", "Mini", "VW"]}),
        (
            "Name     Body mass\nAl Lee   70.5\nBo       60\n",
            {"Name": ["Al Lee", "Bo"], "Body mass": [70.5, 60]},
        ),
        (
            "firm,x\nBP,1\nEni,2\nTotal Energies,7\n",
            {"firm": ["BP", "Eni", "Total Energies"], "x": [1, 2, 7]},
        ),
        (
            "land,x\nChad,1\nPeru,2\nIsle of Man,\n",
            {"land": ["Chad", "Peru", "Isle of Man"], "x": [1, 2, None]},
        ),
        ("Field trial\nunit price,n\n1.5 €,2\n3 €,4\n", {"unit price": [1.5, 3], "n": [2, 4]}),
        ("<b>,a$b$,it's\n1,2,3\n", {"<b>": [1], "a$b$": [2], "it's": [3]}),
    ],
)
def test_names_and_shapes(text, expected):
    table, warning = read(text)
    assert (columns(table), warning) == (expected, "")


def test_whatever_is_skipped_is_noted():
    table, _ = read("Growth\n\nx,y,\ncm,kg,\n1,2,\n# paused\n3,4,\nSource: us\n")
    assert table.attrs["notes"] == [
        "Columns are separated by commas.",
        'Skipped line 1 above the table: "Growth".',
        'Skipped line 4 as units: "cm kg".',
        'Skipped line 6 as a comment: "# paused".',
        'Skipped line 8 below the table: "Source: us".',
        "Skipped 1 empty line.",
        "Skipped 1 empty column with no name.",
    ]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("1,2\n3,4\n", {"header": True}, {"1": [3], "2": [4]}),
        ("a,b\nc,d\n", {"header": False}, {0: ["a", "c"], 1: ["b", "d"]}),
        ("9,9,9\n\n1,2\n3,4\n", {"header": 3, "separator": ","}, {"1": [3], "2": [4]}),
        ("x:y\n1:2\n", {"separator": ":"}, {"x": [1], "y": [2]}),
        ("1,5\n2,5\n", {"separator": ""}, {0: [1.5, 2.5]}),
    ],
)
def test_options_overrule_the_file(text, options, expected):
    assert columns(read(text, **options)[0]) == expected


@pytest.mark.parametrize(
    ("text", "table"),
    [
        (
            "t name\n9 Bo\n0 Di\n2 Max\n4 Al\n\nProvisional, and may change\n",
            {"t": [9, 0, 2, 4], "name": ["Bo", "Di", "Max", "Al"]},
        ),
        (
            "Date: 2021-03-04\nStation:\t42\nbody mass\tname\n2479\tMax\n3589\tBo\n",
            {"body mass": [2479, 3589], "name": ["Max", "Bo"]},
        ),
        (
            "film,year\nAlien: Covenant,2017\nMission: Impossible,1996\nUp,2009\n",
            {"film": ["Alien: Covenant", "Mission: Impossible", "Up"], "year": [2017, 1996, 2009]},
        ),
        (
            "Table 3. Growth of the plants in the north field\n4 1997\n-1 2009\n1 2001\n",
            {0: [4, -1, 1], 1: [1997, 2009, 2001]},
        ),
        (
            "Cy,1999,1965\nDi,2001,814\nBo,NA,3548\nAl,2008,281\n",
            {0: ["Cy", "Di", "Bo", "Al"], 1: [1999, 2001, None, 2008], 2: [1965, 814, 3548, 281]},
        ),
        ("x;t\n1.5;-6\n2.5;\nx;t\n3.5;-7\n", {"x": [1.5, 2.5, 3.5], "t": [-6, None, -7]}),
    ],
    ids=[
        "a comma in the footer",
        "labels above tabs",
        "colons in the data",
        "a numbered title",
        "years in the first row",
        "a gap before the names repeat",
    ],
)
def test_one_odd_line_does_not_decide_the_layout(text, table):
    assert columns(read(text)[0]) == table
