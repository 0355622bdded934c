"""NIST's problems, and the hard cases, from the folder that NORMALEQ_REFERENCE names."""

import json
import os
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from benchmarks.accuracy import NIST, correct_digits, read_nist, with_ones

from normaleq import RankWarning, diagnose, fit, solvers

FOLDER = os.environ.get("NORMALEQ_REFERENCE", "")
pytestmark = pytest.mark.skipif(not FOLDER, reason="NORMALEQ_REFERENCE is not set")


@pytest.mark.parametrize("name", NIST)
def test_nist(name):
    features, y, intercept, certified = read_nist(FOLDER, name)
    exact = solvers.exact(with_ones(features, intercept), y)
    result = fit(features, y, intercept=intercept)
    assert result.rank == len(certified)
    assert correct_digits(result.theta, certified) > correct_digits(exact, certified) - 0.3 > 7
    assert correct_digits(result.theta, exact) > 14.5


def test_hard_fits(subtests):
    for case in json.loads((Path(FOLDER) / "hard_fits.json").read_text()):
        with subtests.test(case["id"]):
            check_case(case)


def check_case(case):
    features, expect = np.array(case["features"], dtype=case["dtype"]), case["expect"]
    if "error" in expect:
        with pytest.raises(ValueError, match=r"NaN.* at row 2, column 1"):
            fit(features, case["y"])
        return
    with warnings.catch_warnings(record=True, action="always") as caught:
        result = fit(features, case["y"], intercept=case["intercept"])
    assert [w.category for w in caught] == [RankWarning] * bool(expect["dependent_columns"])
    assert result.theta == pytest.approx(expect["theta"], rel=1e-12)
    assert result.fitted == pytest.approx(expect["fitted"], rel=1e-13)
    assert 2 * len(features) * result.cost == pytest.approx(expect["rss"], rel=1e-12)

    found = diagnose(features, intercept=case["intercept"])
    assert found.rank == result.rank == expect["rank"]
    assert found.dependent_columns == expect["dependent_columns"]
    vectors = [float(Fraction(entry)) for vector in expect["null_space"] for entry in vector]
    assert found.null_space.T.ravel() == pytest.approx(vectors, rel=1e-14)
    if "r2_uncentred" in expect:
        assert result.r_squared == pytest.approx(expect["r2_uncentred"], rel=1e-13)
    if ridge := expect.get("ridge"):
        theta = fit(features, case["y"], ridge=ridge["lambda"]).theta
        assert theta == pytest.approx(ridge["theta"], rel=1e-14)
