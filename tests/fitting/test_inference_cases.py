"""What stays defined in awkward fits, what the summary says, and arrays changed after the fit."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from normaleq import RankWarning, fit
from normaleq.fitting import UndefinedError

x, y = np.array([0.0, 1, 2, 4, 7]), np.array([1.0, 4, 3, 9, 11])
ERROR_BARS = [
    lambda result: result.standard_errors,
    lambda result: result.confidence_intervals(),
    lambda result: result.predict_intervals(np.ones((1, len(result.theta) - 1))),
]
NOISE = [lambda result: result.sigma, lambda result: result.cooks_distance]


def assert_undefined(result, quantities, words):
    for quantity in quantities:
        with pytest.raises(UndefinedError, match=words):
            quantity(result)
    for shown in (repr(result.summary()), result.summary()._repr_html_()):
        assert words in shown
        assert "95%" not in shown


def large(rows=40_000, seed=0):
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(rows, 4))
    return features, features @ [1, 2, 3, 4] + rng.normal(size=rows)


def test_ridge_has_no_statistics():
    others = [lambda result: result.leverage, lambda result: result.degrees_of_freedom]
    assert_undefined(fit(x, y, ridge=1), ERROR_BARS + NOISE + others, "ridge=0")


def test_no_degrees_of_freedom_leaves_only_leverage():
    result = fit([1, 2], [3, 7])
    assert_undefined(result, ERROR_BARS + NOISE, "no degrees of freedom")
    assert result.degrees_of_freedom == 0
    assert result.leverage.tolist() == [1, 1]


def test_dependent_columns_keep_what_depends_only_on_the_column_space():
    with pytest.warns(RankWarning):
        result = fit(np.column_stack([x, 0.1 * x + 3, 0 * x]), y)
    assert_undefined(result, ERROR_BARS, "columns are dependent")
    for name in ("degrees_of_freedom", "sigma", "leverage", "cooks_distance"):
        assert getattr(result, name) == pytest.approx(getattr(fit(x, y), name), rel=1e-12)


def test_rank_zero():
    with pytest.warns(RankWarning):
        result = fit(0 * x, y, intercept=False)
    assert not result.leverage.any()
    with pytest.raises(UndefinedError, match="every column of X is 0"):
        _ = result.cooks_distance


@pytest.mark.parametrize("rows", [10, 40_000])
def test_a_row_of_leverage_one_has_no_cooks_distance(rows):
    features, targets = large(rows)
    features[:, 2] = np.arange(rows) == 3
    result = fit(features, targets)
    assert result.leverage[3] == 1
    assert np.flatnonzero(np.isnan(result.cooks_distance)).tolist() == [3]


@pytest.mark.parametrize("slope", [2, 0.1, 0])
def test_a_perfect_fit_has_error_bars_of_no_width(slope):
    result = fit(x, 0.3 + slope * x)
    assert result.standard_errors.max() < 1e-15
    assert repr(result.summary()).splitlines()[2].split() == ["intercept", "0.3", "0", "0.3", "0.3"]
    with pytest.raises(UndefinedError, match="exact"):
        _ = result.cooks_distance


@pytest.mark.parametrize("rows", [12, 40_000])
def test_rows_of_weight_zero_count_in_nothing(rows):
    features, targets = large(rows)
    weights = np.arange(rows) % 4.0
    kept = weights > 0
    result = fit(features, targets, weights=weights)
    without = fit(features[kept], targets[kept], weights=weights[kept])
    assert repr(result.summary()) == repr(without.summary())
    for name in ("leverage", "cooks_distance"):
        np.testing.assert_allclose(getattr(result, name)[kept], getattr(without, name))
        assert not getattr(result, name)[~kept].any()


def test_scaling_the_weights_changes_only_sigma():
    plain, heavy = fit(x, y), fit(x, y, weights=np.full(5, 100))
    assert heavy.standard_errors == pytest.approx(plain.standard_errors)
    assert heavy.sigma == pytest.approx(10 * plain.sigma)


def test_summary_text():
    assert repr(fit([0, 1, 2], [0, 3, 3]).summary(0.5)).splitlines()[:5] == [
        "Least squares fit to 3 rows",
        "  Column       θ  Standard error    50% low  50% high",
        "  intercept  0.5           1.118  -0.618034   1.61803",
        "  x1         1.5           0.866   0.633975   2.36603",
        "Noise σ ≈ 1.225 on 1 degree of freedom, R² = 0.75",
    ]


def test_names_stay_text_and_match_columns():
    frame = pd.DataFrame({"<b>$a$": x, "it's": x**2})
    result = fit(frame, y)
    html = result.summary()._repr_html_()
    assert "&lt;b&gt;$a$" in html
    assert "<b>" not in html
    assert "mathjax_ignore" in html
    swapped = result.predict_intervals(frame.iloc[:, ::-1])
    assert swapped == pytest.approx(result.predict_intervals(frame.to_numpy()))


@pytest.mark.parametrize("level", [0, 1, 95, np.nan, "0.9", None, True])
def test_a_bad_level_is_refused(level):
    result = fit(x, y)
    for call in (result.summary, result.confidence_intervals):
        with pytest.raises(ValueError, match="between 0 and 1"):
            call(level)


def test_bad_prediction_options_are_refused():
    with pytest.raises(ValueError, match='"prediction" or "confidence"'):
        fit(x, y).predict_intervals(x, kind="mean")
    for weights in (0, [1, 2]):
        with pytest.raises(ValueError, match="one for each new row"):
            fit(x, y).predict_intervals(x, weights=weights)


def test_a_small_fit_outlives_its_inputs():
    inputs = x.copy(), y.copy(), x + 1
    result = fit(*inputs[:2], weights=inputs[2])
    for array in inputs:
        array[:] = np.nan
    expected = fit(x, y, weights=x + 1).cooks_distance
    assert pickle.loads(pickle.dumps(result)).cooks_distance == pytest.approx(expected)


def nudge(features):
    features[777, 1] += 1e-6


def swap_rows(features):
    features[[5, 6]] = features[[6, 5]]


def move_along_a_contour(features):
    features[9, :2] += [20, -10]


@pytest.mark.parametrize(
    "change", [nudge, swap_rows, move_along_a_contour, lambda features: features.fill(np.inf)]
)
@pytest.mark.parametrize("case", ["noisy", "exact", "constant y", "ill-conditioned"])
def test_a_change_to_a_large_input_is_noticed(change, case):
    features, targets = large()
    if case == "ill-conditioned":
        features[:, 3] = features[:, 2] + 1e-7 * features[:, 3]
    targets = {"exact": features @ [1, 2, 3, 4], "constant y": 0 * targets}.get(case, targets)
    result = fit(features, targets)
    change(features)
    with pytest.raises(ValueError, match="has changed since the fit"):
        _ = result.leverage


def test_the_fast_route_needs_no_rows_for_its_error_bars():
    features, targets = large()
    result, expected = fit(features, targets), repr(fit(features, targets).summary())
    features[:] = 0
    assert repr(result.summary()) == expected


@pytest.mark.parametrize("offset", [0, 1e3, 1.7e9])
@pytest.mark.parametrize("weight", [None, 1e-30, 1e30])
@pytest.mark.parametrize("order", ["C", "F"])
def test_an_untouched_input_raises_no_alarm(offset, weight, order):
    features, targets = large()
    weights = weight and weight * np.linspace(1e-6, 1, len(targets))
    result = fit(np.asarray(features + offset, order=order), targets + offset, weights=weights)
    assert result.route == "cholesky"
    assert result.leverage.sum() == pytest.approx(5)


def test_leverage_copies_no_large_input():
    features = np.random.default_rng(0).normal(size=(100_000, 30))
    result = fit(features, features.sum(axis=1))
    tracemalloc.start()
    total, peak = result.leverage.sum(), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert total == pytest.approx(31)
    assert peak < features.nbytes / 2
