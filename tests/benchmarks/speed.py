"""Time and memory on synthetic data. Each table is a title, a caption and rows of text."""

import time
import tracemalloc
import warnings
from functools import partial
from statistics import median

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge
from statsmodels.api import OLS

from normaleq import fit

LIBRARIES = "NumPy `lstsq`", "scikit-learn `LinearRegression`", "statsmodels `OLS`"
BARE = "bare `X.T @ X`"


def data(m, n, kind="standard normal"):
    rng = np.random.default_rng(0)
    features = rng.standard_normal((m, n))
    if kind == "offset":
        features += 100
    if kind == "ill-conditioned":
        features[:, -1] = features[:, 0] + 1e-8 * features[:, -1]
    return features, 3 + features @ rng.standard_normal(n) + rng.standard_normal(m)


def seconds(call):
    """The median of five runs, or of as many as it takes to fill a second and a half."""
    times = []
    with warnings.catch_warnings(action="ignore"):
        while len(times) < 5 or sum(times) < 1.5:
            start = time.perf_counter()
            call()
            times.append(time.perf_counter() - start)
    return median(times)


def route_and_memory(features, y):
    """The memory is the peak of what `fit` allocates, its result included."""
    tracemalloc.start()
    with warnings.catch_warnings(action="ignore"):
        route = fit(features, y).route
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return route, peak


def textbook(X, y):
    return np.linalg.inv(X.T @ X) @ X.T @ y


def compare(m, n, kind):
    features, y = data(m, n, kind)
    X = np.column_stack([np.ones(m), features])
    calls = {
        "`fit`": lambda: fit(features, y),
        BARE: lambda: features.T @ features,
        LIBRARIES[0]: lambda: np.linalg.lstsq(X, y),
        LIBRARIES[1]: lambda: LinearRegression().fit(features, y),
        LIBRARIES[2]: lambda: OLS(y, X).fit(),
        "textbook `inv(X.T @ X) @ X.T @ y`": lambda: textbook(X, y),
        "scikit-learn `Ridge`, Cholesky": lambda: Ridge(1e-6, solver="cholesky").fit(features, y),
    }
    times = {name: seconds(call) for name, call in calls.items()}
    route, peak = route_and_memory(features, y)
    return {name: f"{1000 * t:,.0f} ms" for name, t in times.items()} | {
        "**Fastest library ÷ `fit`**": f"{min(map(times.get, LIBRARIES)) / times['`fit`']:.1f}",
        "**`fit` ÷ bare product**": f"{times['`fit`'] / times[BARE]:.2f}",
        "**`fit`'s memory ÷ input**": f"{peak / features.nbytes:.2f}",
        "Route": route,
    }


def comparison(title, caption, cases):
    columns = [compare(*case) for case in cases.values()]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    return title, caption, [["", *cases], *rows]


def well_conditioned_table():
    shapes = (1_000_000, 20), (100_000, 100), (10_000, 1000)
    return comparison(
        "Speed on well-conditioned data",
        "Standard normal features and an intercept; medians of repeated runs. The libraries are\n"
        "`lstsq`, `LinearRegression` and `OLS`. Adding a ones column for those that need one is\n"
        "not timed.",
        {f"{m:,} × {n:,}": (m, n, "standard normal") for m, n in shapes},
    )


def harder_table():
    return comparison(
        "Speed on harder data",
        "Offset features have mean 100. Ill-conditioned ones have two columns that agree to 1e-8,\n"
        "so the condition number of XᵀX is over 1e16, and the methods that form it are unsafe.",
        {
            "1,000,000 × 20, offset": (1_000_000, 20, "offset"),
            "1,000,000 × 20, ill-conditioned": (1_000_000, 20, "ill-conditioned"),
            "100,000 × 100, ill-conditioned": (100_000, 100, "ill-conditioned"),
        },
    )


def growth_table():
    rows = []
    for kind, shapes in (
        ("standard normal", [(1_000_000, 20), (10_000_000, 20)]),
        ("ill-conditioned", [(100_000, 20), (1_000_000, 20)]),
        ("standard normal", [(60, 2000), (60, 20_000)]),
    ):
        for m, n in shapes:
            features, y = data(m, n, kind)
            elapsed = seconds(partial(fit, features, y))
            route, peak = route_and_memory(features, y)
            figures = f"{1000 * elapsed:,.0f} ms", f"{peak / 1e6:,.0f} MB"
            rows.append([f"{m:,} × {n:,}, {kind}", route, *figures])
    caption = "Each pair differs tenfold in size. A 20,000 × 20,000 matrix would take 3,200 MB."
    return "Growth", caption, [["Features", "Route", "Time", "Extra memory"], *rows]


TABLES = well_conditioned_table, harder_table, growth_table
