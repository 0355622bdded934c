"""Time `normaleq mark` on submissions of lesson 04, beside running each through nbclient in turn.

python tests/benchmarks/marking.py [COUNT]
"""

import sys
import tempfile
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from nbclient import NotebookClient

sys.path.insert(0, str(Path(__file__).parents[1] / "helpers"))

from handing_in import answered, marks_in, save
from normaleq.course import cli
from normaleq.course.lessons import choose, read


def main(count=120):
    (lesson,) = choose(["4"])
    with tempfile.TemporaryDirectory() as home:
        folder, out = Path(home, "in"), Path(home, "marks.csv")
        for k in range(int(count)):
            save(answered(lesson, square_yards=f"factors = (1, {k}, 1)"), folder / f"{k}.ipynb")
        began = time.perf_counter()
        with redirect_stdout(StringIO()):
            assert cli.main(["mark", str(folder), "--out", str(out)]) == 0
        ours = time.perf_counter() - began
        assert {row["total"] for row in marks_in(out).values()} <= {"5", "6"}
        for path in folder.iterdir():
            NotebookClient(read(path), resources={"metadata": {"path": home}}).execute()
        theirs = time.perf_counter() - began - ours
    print(f"{count} submissions: mark {ours:.0f} s, nbclient {theirs:.0f} s")
    print(f"{theirs / ours:.1f} times faster")


if __name__ == "__main__":
    main(*sys.argv[1:])
