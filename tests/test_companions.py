"""Which files go with a notebook."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_notebook

from normaleq.course.lessons import without_solutions
from normaleq.course.material import companions
from normaleq.course.shelf import Shelf

FILES = {
    "rents.csv": "",
    "marks.csv": "",
    "fit.csv": "",
    "week1.csv": "",
    "my plot.png": "",
    "data/a.csv": "",
    "data/b.csv": "",
    "data/a_answers.txt": "",
    "data/old/c.csv": "",
    "helpers.py": "import lib.tools\n# see marks.csv",
    "lib/__init__.py": "",
    "lib/tools.py": "from . import units\nopen(Path(__file__).parent / 'table.txt')",
    "lib/units.py": "",
    "lib/table.txt": "",
    "notes/read.md": "![](../my%20plot.png)\n\nSee marks.csv.\n\n## Solution\n\n[it](../fit.csv)",
    "solutions.py": "",
    "solutions.md": "",
    "hw1Solution.pdf": "",
    "judge.py": "import model\nopen('slopes.csv'), open('rents.csv')\n"
    "[*map(open, glob('cases/*'))]\nEXERCISES = {}",
    "next_week.py": "EXERCISES = {}",
    "model.py": "",
    "cases/1.txt": "",
    "slopes.csv": "",
    ".env": "",
}
LIB = ["lib/__init__.py", "lib/table.txt", "lib/tools.py", "lib/units.py"]
DATA = ["data/a.csv", "data/b.csv"]


@pytest.fixture
def folder(tmp_path):
    for name, text in (FILES | {"../grades.csv": "", "judge.txt": FILES["judge.py"]}).items():
        (file := tmp_path / "week" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return tmp_path / "week"


def given(folder, *cells, **options):
    notebook = new_notebook(cells=[code('load_checkers("judge.py")'), *cells])
    nbformat.write(notebook, path := folder / "hw.ipynb")
    found = companions(path, without_solutions(notebook), **options)
    return sorted(file.relative_to(folder).as_posix() for file in found)


@pytest.mark.parametrize(
    ("source", "files"),
    [
        ('pd.read_csv(filepath_or_buffer="./rents.csv")', ["rents.csv"]),
        ('FILE = "rents.csv"\ntable = ...', ["rents.csv"]),
        ('def load(file="rents.csv"): return open(file)', ["rents.csv"]),
        ('open("rents.csv"); table.to_csv("rents.csv")', ["rents.csv"]),
        ('open("rents.csv"); table.to_csv(f"{name}.csv"); progress("rents")', ["rents.csv"]),
        ('open(Path("rents").with_suffix(".csv"))', ["rents.csv"]),
        ('open(Path.cwd() / "rents.csv")', ["rents.csv"]),
        ('open(ROOT / "rents.csv")', ["rents.csv"]),
        ('!head -3 "rents.csv"  # not marks.csv', ["rents.csv"]),
        ('DATA = Path("data")\n(DATA / "a.csv").read_text()', DATA[:1]),
        ('open(os.path.join("data", "a.csv"))', DATA[:1]),
        ('open(Path("data", "a.csv")), open("data" + "/b.csv")', DATA),
        (r'open("data\\a.csv")', DATA[:1]),
        ('name = "a"\nopen(f"data/{name}.csv")', DATA[:1]),
        ('[open(f"data/{name}.csv") for name in ("a", "b")]', DATA),
        ('open(f"data/{input()}.csv")', DATA),
        ('def load(name): return open(f"{name}.csv")\nload("rents")', ["rents.csv"]),
        ('def f(n): open(f"{n}.csv")\nf("rents"), f("week1")', ["rents.csv", "week1.csv"]),
        ('for k in range(2): open("week%d.csv" % k)', ["week1.csv"]),
        ('open("week{}.csv".format(k))', ["week1.csv"]),
        ('for file in glob.glob("data/*"): open(file)', DATA),
        ('files = sorted(Path("data").glob("*.csv"))', DATA),
        ('[f.read_text() for f in Path("data").rglob("*.csv")]', [*DATA, "data/old/c.csv"]),
        ('for name in os.listdir("data"): open(os.path.join("data", name))', DATA),
        ("import helpers", ["helpers.py", *LIB]),
        ("%run helpers.py", ["helpers.py", *LIB]),
        ("from lib.tools import f", LIB),
        ('sys.path.append("lib")\nimport units', ["lib/units.py"]),
    ],
)
def test_what_the_code_needs_goes(folder, source, files):
    assert given(folder, code(source)) == files
    assert set(files) <= set().union(*Shelf(folder).used_by([source])[:2])


@pytest.mark.parametrize(
    "source",
    [
        '# open("marks.csv"), and import helpers',
        '"""marks.csv"""',
        'print("marks.csv", "I keep the solutions in solutions.py")',
        'table["data"], plt.plot(x, "*", label="data"), Path("data")',
        'open(f"{name}.csv")',
        'print(os.listdir()), glob("*")',
        'table.to_csv("fit.csv")',
        'out = Path("fit.csv")\nnp.savetxt(out, x)\nnp.loadtxt(out)',
        'open("fit.csv", mode="w"), Path("week1.csv").write_text("")',
        "%%writefile fit.csv\nopen('fit.csv')",
        "import solutions, judge, next_week",
        'open("../grades.csv"), open(".env"), open("judge.txt")',
        "s = 'ab'\n" + "s = s + s\n" * 99 + "open(s)",
        "x = " + "1 + " * 2000 + "1",
    ],
    ids=lambda source: source[:40],
)
def test_a_mention_ships_nothing(folder, source):
    assert given(folder, code(source)) == []


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ('I keep your scores in marks.csv, `data/a.csv`, solutions and "data".', []),
        ("`[a](marks.csv)` <!-- [a](marks.csv) -->\n\n```\n[a](marks.csv)\n```", []),
        ("[a](../grades.csv) [b](judge.py) [c](model.py) [d](judge.txt) [e](.env) [f](./)", []),
        ("[a](solutions.md) [b](hw1Solution.pdf) [c](next_week.py) [d](hw.ipynb)", []),
        ("<details><summary>Solution</summary>\n\n![](my%20plot.png)\n\n</details>", []),
        ("[the data](rents.csv#top)", ["rents.csv"]),
        ("[the data][1]\n\n[1]: data/../rents.csv", ["rents.csv"]),
        ('<img src="my plot.png">', ["my plot.png"]),
        ("[more](notes/read.md)", ["my plot.png", "notes/read.md"]),
        ("[all of it](data/)", [*DATA, "data/old/c.csv"]),
        ("[tools](helpers.py)", ["helpers.py", *LIB]),
    ],
)
def test_in_prose_only_a_link_counts(folder, text, files):
    assert given(folder, prose(text)) == files


def test_what_the_solutions_read_or_write_stays(folder):
    worked = code('import helpers\nnp.savetxt("fit.csv", open("rents.csv"))')
    worked.metadata.tags = ["solution"]
    assert given(folder, worked, code('np.loadtxt("fit.csv")')) == []


def test_a_pattern_does_not_catch_the_marks_or_the_checkers_data(folder):
    assert given(folder, code('open("rents.csv")\nfor f in glob("*.csv"): open(f)')) == [
        "fit.csv",
        "rents.csv",
        "week1.csv",
    ]


def test_checkers_that_are_asked_for_bring_what_they_use(folder):
    theirs = ["cases/1.txt", "judge.py", "model.py", "rents.csv", "slopes.csv"]
    assert given(folder, checkers=True) == theirs


@pytest.mark.parametrize(
    "target", ["../grades.csv", "judge.py", "solutions.md", ".env", "hw.ipynb"]
)
def test_a_symbolic_link_is_judged_by_its_target(folder, target):
    try:
        (folder / "extra.txt").symlink_to(target)
        (folder / "same.csv").symlink_to("rents.csv")
        (folder / "up").symlink_to("..")
        (folder / "up").readlink()  # Wine only pretends to make them.
    except OSError:
        pytest.skip("This account cannot make symbolic links.")
    links = prose("[a](extra.txt) [b](same.csv) [c](up/grades.csv)")
    assert given(folder, links) == ["same.csv"]
