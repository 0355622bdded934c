"""Correct digits, method by method. Each table is a title, a caption and rows of text."""

import os
import re
import warnings
from pathlib import Path

import numpy as np
import scipy.linalg
from sklearn.linear_model import LinearRegression
from statsmodels.api import OLS

from normaleq import fit, solvers

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST += [f"Wampler{k}" for k in range(1, 6)]


def with_ones(features, intercept=True):
    return np.column_stack([np.ones(len(features))] * intercept + [features])


def scikit_learn(features, y, intercept=True):
    model = LinearRegression(fit_intercept=intercept).fit(features, y)
    return np.append([model.intercept_] * intercept, model.coef_)


def on_design(solve):
    return lambda features, y, intercept=True: solve(with_ones(features, intercept), y)


METHODS = {
    "`fit`": lambda features, y, intercept=True: fit(features, y, intercept=intercept).theta,
    "SciPy `gelsy`": on_design(lambda X, y: scipy.linalg.lstsq(X, y, lapack_driver="gelsy")[0]),
    "NumPy `lstsq`": on_design(lambda X, y: np.linalg.lstsq(X, y)[0]),
    "statsmodels": on_design(lambda X, y: OLS(y, X).fit().params),
    "textbook `inv`": on_design(solvers.inverse),
    "scikit-learn": scikit_learn,
}


def correct_digits(theta, truth, most=15):
    """Of the worst coefficient, from 0 to `most`."""
    error = np.max(np.abs(theta - truth) / np.abs(truth))
    return float(np.clip(-np.log10(max(error, 1e-99)), 0, most)) + 0.0


def score(method, truth, *problem):
    with warnings.catch_warnings(action="ignore"):
        try:
            return correct_digits(method(*problem), truth)
        except np.linalg.LinAlgError:
            return 0.0


def read_nist(folder, name):
    """Features, y, whether there is an intercept, and the certified θ."""
    lines = (Path(folder) / "nist" / f"{name}.dat").read_text().splitlines()
    certified = dict(re.findall(r"^\s*B(\d+)\s+(\S+)\s+\S+\s*$", "\n".join(lines[:60]), re.M))
    data = np.loadtxt(lines[60:])
    y, features, intercept = data[:, 0], data[:, 1:], "0" in certified
    if features.shape[1] == 1:
        powers = range(1, len(certified) - intercept + 1)
        features = np.column_stack([features[:, 0] ** k for k in powers])
    return features, y, intercept, np.array(list(certified.values()), dtype=float)


def planted(rng, condition, rows=30, columns=5, units=9):
    """Noisy data. X's scaled condition number is near `condition`, and units span 10^±`units`."""
    U = np.linalg.qr(with_ones(rng.normal(size=(rows, columns))))[0]
    V = np.linalg.qr(rng.normal(size=(columns, columns)))[0]
    features = U[:, 1:] * np.geomspace(1, 1 / condition, columns) @ V
    features += features.std(axis=0) * rng.normal(size=columns)
    y = 1 + features @ rng.uniform(1, 2, columns) + 1e-3 * rng.normal(size=rows)
    return features * 10 ** rng.uniform(-units, units, columns), y


def nist_table():
    title, folder = "NIST's reference problems", os.environ.get("NORMALEQ_REFERENCE")
    if not folder:
        advice = (
            "Not run. Get the 11 `.dat` files for linear regression from NIST's Statistical\n"
            "Reference Datasets (doi:10.18434/T43G6C), put them in a folder `nist`, and set\n"
            "`NORMALEQ_REFERENCE` to the folder that holds it."
        )
        return title, advice, []
    methods = {"exact": on_design(solvers.exact), **METHODS}
    scores = {}
    for name in NIST:
        *problem, certified = read_nist(folder, name)
        scores[name] = [score(method, certified, *problem) for method in methods.values()]
    scores["**Mean**"] = np.mean(list(scores.values()), axis=0)
    rows = [[name, *(f"{digits:.1f}" for digits in row)] for name, row in scores.items()]
    caption = (
        "Correct digits in the worst coefficient, against NIST's 15 certified digits. The exact\n"
        "column solves the same float64 inputs in rational arithmetic, so it shows what is lost\n"
        "in reading the data."
    )
    return title, caption, [["Problem", *methods], *rows]


def planted_table():
    rng, rows = np.random.default_rng(0), []
    for power in (2, 4, 6, 8, 10, 12):
        problems = [planted(rng, 10.0**power, units=3) for _ in range(20)]
        truths = [solvers.exact(with_ones(features), y) for features, y in problems]
        cases = list(zip(truths, problems, strict=True))
        worst = (min(score(method, t, *p) for t, p in cases) for method in METHODS.values())
        rows.append([f"1e{power}", *(f"{digits:.1f}" for digits in worst)])
    caption = (
        "Correct digits, up to 15, against `solvers.exact`: the worst coefficient in 20 synthetic\n"
        "problems of 30 × 5, with offsets, and units from 1e-3 to 1e3."
    )
    return "Small ill-conditioned problems", caption, [["Scaled condition", *METHODS], *rows]


def fast_route_table():
    rng, rows = np.random.default_rng(0), []
    for condition in (1, 10, 100, 1000, 10_000):
        features, y = planted(rng, condition, rows=21_000, columns=4, units=3)
        truth = solvers.exact(with_ones(features), y)
        digits = (f"{score(method, truth, features, y):.1f}" for method in METHODS.values())
        rows.append([f"{condition:,}", fit(features, y).route, *digits])
    caption = "The same measure on one problem of 21,000 × 4, large enough for the fast route."
    return "Larger problems", caption, [["Scaled condition", "Route", *METHODS], *rows]


TABLES = nist_table, planted_table, fast_route_table
