"""Time and memory of read_table on a 100 MB CSV, beside pandas.read_csv. Linux or macOS."""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd

from normaleq import read_table

SIZE = 100_000_000


def write(path):
    """Seven columns of decimals, one of integers, one of words and one of dates."""
    rng, rows = np.random.default_rng(0), 10_000
    with path.open("w", newline="") as file:
        while file.tell() < SIZE:
            block = pd.DataFrame(rng.normal(0, 100, (rows, 7)).round(4)).add_prefix("x")
            block["visits"] = rng.integers(0, 10_000, rows)
            block["city"] = rng.choice(["Oslo", "Lima", "Accra"], rows)
            block["day"] = np.datetime64("2020-01-01") + rng.integers(0, 2000, rows)
            block.to_csv(file, index=False, header=not file.tell())


def measure(reader, path):
    start = time.process_time()
    rows, columns = reader(path).shape
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gigabytes = peak / 1e9 if sys.platform == "darwin" else peak * 1024 / 1e9
    seconds = time.process_time() - start
    print(f"{reader.__name__}: {rows:,} × {columns}, {seconds:.1f} s, peak {gigabytes:.2f} GB")
    return seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        write(path)
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            ours, theirs = pool.map(measure, [read_table, pd.read_csv], [path, path])
    print(f"ratio: {ours / theirs:.1f}")
