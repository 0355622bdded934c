"""Follow hints alone from 200 generated positions. Time each beside the verdict on its line.

python tests/benchmarks/hints.py
"""

import sys
from pathlib import Path
from statistics import median, quantiles

from line_verdicts import timed

from normaleq.labs.sheet import Sheet

sys.path.append(str(Path(__file__).parents[1] / "helpers"))
from positions import position

POSITIONS, MOST_STEPS = 200, 12


def follow(seed):
    """Each hint's time and its line's, in sheets that share nothing that they have worked out."""
    paper, (start, *lines), goal, given = position(seed)
    asking, typing = (Sheet(paper, start, goal=goal, given=given, fewest=1) for _ in range(2))
    typing.write(lines)
    for _ in range(MOST_STEPS + 1):
        if asking.write(lines)["reached"]:
            return
        hints = {}
        hint_time = timed(lambda hints=hints: hints.update(asking.hints()))
        lines.insert(hints["before"], hints["hints"][-1]["typed"])
        yield hint_time, timed(lambda: typing.write(lines))
    raise AssertionError(f"No goal after {lines}")


if __name__ == "__main__":
    runs = [list(follow(seed)) for seed in range(POSITIONS)]
    hints, verdicts = zip(*(pair for run in runs for pair in run), strict=True)
    print(f"All {len(runs)} reached the goal, in at most {max(map(len, runs))} steps.")
    print(f"| {len(hints)} steps | Median, ms | 95th percentile, ms |\n|:--|--:|--:|")
    for name, times in {"hint": hints, "verdict": verdicts}.items():
        print(f"| {name} | {median(times):.0f} | {quantiles(times, n=20)[-1]:.0f} |")
    print(f"Ratio of the medians: {median(hints) / median(verdicts):.2f}")
