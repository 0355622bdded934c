"""PlaneLab's numbers against exact arithmetic, and what it takes and refuses."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from normaleq import datasets, fit, solvers
from normaleq.labs import PlaneLab
from normaleq.labs.planes import Planes
from plane_cases import CASES

every_case = pytest.mark.parametrize(("points", "rank"), CASES.values(), ids=CASES)
FEATURES, Y = [(0, 0), (1, 0), (0, 1), (2, 3)], [1, 2, 4, 6]


def lab_of(points, **options):
    return PlaneLab(points[:, :2], points[:, 2], **options)


def with_ones(points):
    return np.c_[np.ones(len(points)), points[:, :2]]


@every_case
def test_theta_is_the_shortest_exact_solution(points, rank):
    lab, X, y = lab_of(points), with_ones(points), points[:, 2]
    assert lab.rank == rank
    if rank:
        exact = solvers.exact(X, y)
        assert_allclose(lab.theta, exact, rtol=1e-8, atol=1e-60)
        assert lab.cost == pytest.approx(np.mean((X @ exact - y) ** 2) / 2, rel=1e-6, abs=1e-20)
    else:
        assert (lab.theta.tolist(), lab.cost, lab.prediction) == ([0, 0, 0], None, None)


@every_case
@pytest.mark.parametrize("penalty", [1e-6, 4.0])
def test_ridge_is_that_of_fit(points, rank, penalty):
    expected = fit(points[:, :2], points[:, 2], ridge=penalty).theta if rank else np.zeros(3)
    found = lab_of(points, ridge=penalty, swing=5).shown_theta
    assert_allclose(found, expected, rtol=1e-7, atol=1e-20)


@pytest.mark.parametrize("name", [name for name, (_, rank) in CASES.items() if rank in (1, 2)])
def test_the_door_changes_only_predictions_off_the_hinge(name):
    points, _ = CASES[name]
    shut, swung = lab_of(points), lab_of(points, swing=2.5)
    assert_allclose(*(with_ones(points) @ lab.shown_theta for lab in (shut, swung)), atol=1e-6)
    assert np.linalg.norm((swung.shown_theta - shut.theta)[1:]) == pytest.approx(2.5)
    assert np.linalg.norm(swung.shown_theta) > np.linalg.norm(swung.theta)


def test_a_plane_that_is_held_firm_does_not_swing():
    lab = PlaneLab(FEATURES, Y, swing=3, new_example=(4, 1))
    assert lab.shown_theta.tolist() == lab.theta.tolist()
    assert lab.prediction == pytest.approx(fit(FEATURES, Y).predict([4, 1])[0])


def test_points_that_are_in_line_but_for_rounding_count_as_in_line():
    area = np.array([848, 1050, 1412, 2225])
    assert PlaneLab(np.c_[area, 0.09290304 * area], Y).rank == 2


def test_looseness_is_the_largest_effect_of_one_height():
    points, _ = CASES["ordinary"]
    effects = np.array([1, 9, -2]) @ np.linalg.pinv(with_ones(points))
    assert Planes(points).looseness(np.array([9, -2])) == pytest.approx(np.abs(effects).max())


def test_bedrooms_change_sign_and_a_table_brings_its_names():
    houses = datasets.load("ames").sample(40, random_state=1)
    lab = PlaneLab(houses[["area", "bedrooms"]], houses["price"])
    alone = [fit(houses[name], houses["price"]).theta[1] for name in ("area", "bedrooms")]
    assert_allclose(lab.slopes_alone, alone)
    assert lab.theta[2] < 0 < lab.slopes_alone[1]
    assert lab._labels == ["area", "bedrooms", "price"]
    assert lab.new_example == (2100, 2)
    assert np.isnan(lab_of(CASES["first constant"][0]).slopes_alone).tolist() == [True, False]


@every_case
@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@pytest.mark.parametrize("options", [{"look": 1, "swing": 1e80}, {"ridge": 1e-80}])
def test_every_state_has_a_still_picture(points, rank, options):
    data, _ = lab_of(points, labels=[r"$\nonsense$"] * 3, **options)._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
    assert ("singular" in data["text/plain"]) == (rank < 3)
    assert "nan" not in data["text/plain"]


def test_points_can_be_set_and_reset():
    lab = PlaneLab(FEATURES, Y)
    before = lab.get_state()
    lab.points, lab.look, lab.ridge = [(0, 0, 1), (1, 0, 3), (0, 1, 0)], 2, 1
    assert_allclose(lab.theta, [1, 2, -1])
    assert (lab.features.tolist(), lab.y.tolist()) == ([[0, 0], [1, 0], [0, 1]], [1, 3, 0])
    lab.reset()
    assert lab.get_state() == before
    assert PlaneLab([], []).points == []


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: PlaneLab([1, 2, 3, 4], Y), "two columns.*FitLab"),
        (lambda: PlaneLab(np.ones((4, 3)), Y), "no ones column"),
        (lambda: PlaneLab(FEATURES, Y[1:]), "4 rows but y has 3"),
        (lambda: PlaneLab([(0, np.nan)], [1]), "row 0"),
        (lambda: PlaneLab(pd.DataFrame(FEATURES), pd.Series(Y)[::-1]), "index"),
        (lambda: PlaneLab(np.ones((2001, 2)), np.ones(2001)), "at most 2,000.*sample"),
        (lambda: PlaneLab([(1, 1e40)], [1]), "x₂ is of size.*units"),
        (lambda: PlaneLab(FEATURES, Y, labels="abc"), "Give three"),
        (lambda: PlaneLab(FEATURES, Y, panels=["theta"]), "Choose from"),
        (lambda: PlaneLab(FEATURES, Y, look=0), "from 1 to 2"),
        (lambda: PlaneLab(FEATURES, Y, ridge=-1), "ridge is -1"),
        (lambda: PlaneLab(FEATURES, Y, new_example=(1, 2, 3)), "two numbers"),
        (lambda: PlaneLab(FEATURES, Y).set_state({"points": [[1, 2]]}), "triples"),
    ],
)
def test_bad_input_is_refused_with_a_remedy(make, words):
    with pytest.raises(ValueError, match=words):
        make()
