"""The Python side of the labs. What they draw is tested in browser/."""

import json
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from normaleq import datasets, labs, solvers

X, Y = [0, 1, 2], [2, 1, 6]
EVERYTHING = {"panels": ["theta", "X", "y", "XtX", "Xty"], "leverage": True, "huber": True}
STILLS = {
    "fit": lambda x, y: labs.FitLab(x, y, bands=True, **EVERYTHING),
    "guess": lambda x, y: labs.FitLab(x, y, guess=True, residuals="squares", degree=2),
    "cost": lambda x, y: labs.CostLab(x, y, gradient=True, equations=True, descent=True, steps=9),
    "divergent": lambda x, y: labs.CostLab(x, y, descent=True, rate=50, steps=500, scaled=True),
}


def assert_has_still(lab):
    data, _ = lab._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
    assert data["text/plain"].startswith(type(lab).__name__)
    assert "nan" not in data["text/plain"]
    assert "application/vnd.jupyter.widget-view+json" in data


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@pytest.mark.parametrize("make", STILLS.values(), ids=STILLS)
@pytest.mark.parametrize(("x", "y"), [(X, Y), ([], []), ([0], [0]), ([2, 2], [1, 3])])
def test_every_state_has_a_still_picture(make, x, y):
    assert_has_still(make(x, y))


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
def test_the_other_labs_have_still_pictures():
    assert_has_still(labs.SingularLab(dependence=1, ridge=1))
    assert_has_still(labs.ProjectionLab())
    assert_has_still(labs.ProjectionLab([0, 0, 0], [0, 0, 0]))


def test_a_far_line_is_drawn_while_its_cost_fits_in_a_float():
    assert_has_still(labs.CostLab(X, Y, trial=(1e153, 1)))
    assert_has_still(labs.CostLab([0, 1e-29], [1, 2], trial=(1, 1e170)))
    assert_has_still(labs.FitLab(X, Y, guess=(1e153, 1)))
    assert_has_still(labs.ProjectionLab(trial=(1e153, 1)))


def test_a_label_is_text_and_a_series_brings_its_own():
    lab = labs.FitLab(pd.Series(X, name=r"a$\nonsense$"), Y)
    assert lab.still().axes[0].get_xlabel() == r"a$\nonsense$"
    assert_has_still(lab)


def test_points_can_be_set_and_observed():
    lab, seen = labs.FitLab(X, Y), []
    lab.observe(lambda change: seen.append(change.new), "points")
    lab.points = zip([1, 2], [3, 5], strict=True)
    assert seen == [[(1, 3), (2, 5)]]
    assert_allclose(lab.theta, [1, 2])
    lab.reset()
    assert (lab.x.tolist(), lab.cost) == (X, pytest.approx(1))


def test_a_refused_value_leaves_the_lab_as_it_was():
    lab = labs.FitLab(X, Y)
    with pytest.raises(ValueError, match="pairs"):
        lab.points = [1, 2, 3]
    assert lab.y.tolist() == Y


@pytest.mark.parametrize(
    ("lab", "state"),
    [
        (labs.FitLab(X, Y), {"degree": 99}),
        (labs.FitLab(X, Y), {"points": [[0, 1], [2, 3]], "residuals": "circles"}),
        (labs.FitLab(X, Y, solver=solvers.svd), {"points": [[0, None]]}),
        (labs.FitLab(X, Y), {"guess": [1, 2, 3]}),
        (labs.CostLab(X, Y), {"steps": 3, "rate": -1}),
        (labs.CostLab(X, Y), {"trial": [1e200, 1]}),
        (labs.SingularLab(), {"new_example": "far"}),
        (labs.SingularLab(), {"dependence": 2}),
        (labs.ProjectionLab(), {"points": [[0, 1]]}),
    ],
)
def test_a_value_refused_from_the_browser_is_undone_on_both_sides(lab, state, monkeypatch):
    before, sent, seen = lab.get_state(), [], []
    monkeypatch.setattr(lab, "_send", lambda message, buffers=None: sent.append(message))
    lab.observe(seen.append, list(state))
    with pytest.raises(ValueError, match=r"\w"):
        lab.set_state(state)
    assert lab.get_state() == before
    assert seen == []
    assert sent[-1]["method"] == "update"
    assert json.dumps(sent[-1]["state"], sort_keys=True) == json.dumps(
        {name: before[name] for name in state}, sort_keys=True
    )


def test_huber_fails_on_the_stars_as_least_squares_does():
    stars = datasets.load("stars")
    lab = labs.FitLab(stars["log_temperature"], stars["log_luminosity"])
    assert lab.huber_theta[1] == pytest.approx(-0.43, abs=0.005)


def test_huber_says_when_it_has_not_settled():
    with pytest.warns(RuntimeWarning, match="only approximate"):
        assert labs.FitLab(range(5), [0, 1, 2, 3, 14]).huber_theta[1] < 3


@pytest.mark.parametrize(
    ("solver", "words"),
    [
        (lambda X, y: 1 / 0, "raised ZeroDivisionError"),
        (lambda X, y: np.ones((2, 1)), "shape (2, 1)"),
        (lambda X, y: np.linalg.lstsq(X, y), "a tuple"),
        (lambda X, y: [np.nan, 1], "not finite"),
        (lambda X, y: ..., "nothing yet"),
        (lambda X, y: sys.exit(), "raised SystemExit"),
    ],
)
def test_a_faulty_solver_becomes_a_message(solver, words):
    assert words in repr(labs.FitLab(X, Y, solver=solver))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: labs.FitLab([1, 2], [1]), "one y for each x"),
        (lambda: labs.FitLab([1, np.nan], [1, 2]), "row 1"),
        (lambda: labs.FitLab([1, 2], [1, "tall"]), "row 1"),
        (lambda: labs.FitLab([1e200, 2e200], [1, 2]), "Change its units"),
        (lambda: labs.FitLab(range(2001), range(2001)), "at most 2,000 .* sample"),
        (lambda: labs.CostLab(range(2001), range(2001)), "at most 2,000 .* sample"),
        (lambda: labs.ProjectionLab(range(4), range(4)), "exactly 3.* sample"),
        (lambda: labs.FitLab(X, Y, panels=["Z"]), "Choose from"),
        (lambda: labs.FitLab(X, Y, residuals="circles"), "Choose from"),
        (lambda: labs.FitLab(X, Y, degree=1.5), "whole number"),
        (lambda: labs.FitLab(X, Y, guess=(1, 2, 3)), "two numbers"),
        (lambda: labs.FitLab(X, Y, solver=[1, 2]), "function"),
        (lambda: labs.FitLab(X, Y, x_range=(3, 1)), "smaller number first"),
        (lambda: labs.CostLab(X, Y, rate=-1), "rate is -1"),
        (lambda: labs.CostLab(X, Y, trial=(1e200, 1)), "trial is .* overflow.* nearer the points"),
        (lambda: labs.CostLab([0, 1e20], [1, 2], trial=(1, 1e140)), "trial is .* overflow"),
        (lambda: labs.CostLab([], [], trial=(1, 1e308)), "trial is .* overflow"),
        (lambda: labs.ProjectionLab(trial=(1e200, 1)), "trial is .* overflow"),
        (lambda: labs.FitLab(X, Y, guess=(1e200, 1)), "guess is .* overflow.* nearer the points"),
        (lambda: labs.SingularLab(dependence=2), "from 0 to 1"),
    ],
)
def test_bad_input_names_the_cause(make, words):
    with pytest.raises(ValueError, match=words):
        make()
