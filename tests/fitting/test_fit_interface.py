"""What `fit` accepts and refuses, and what a `Fit` reports."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge

from normaleq import RankWarning, datasets, fit

X, Y = [1, 2, 3, 4, 5], [3, 5, 8, 9, 11]


@pytest.fixture
def houses():
    return pd.DataFrame({"area": [5.0, 7, 8, 12, 15], "rooms": [1, 3, 2, 4, 3], "y": Y})


@pytest.mark.parametrize(
    "wrap",
    [
        list,
        tuple,
        pd.Series,
        pd.DataFrame,
        np.ma.array,
        lambda v: np.array(v)[:, None],
        lambda v: np.array(v, dtype=np.int8),
        lambda v: np.array(v, dtype=np.float32),
        lambda v: pd.Series(v, dtype="Int64"),
        lambda v: pd.DataFrame(v, dtype="Float32"),
    ],
)
def test_every_kind_of_input_gives_the_same_fit(wrap):
    result = fit(wrap(X), wrap(Y))
    assert result.theta.tolist() == [1.2, 2]
    assert result.residuals == pytest.approx([-0.2, -0.2, 0.8, -0.2, -0.2])
    assert result.fitted == pytest.approx(result.predict(wrap(X)))
    assert (result.cost, result.r_squared) == pytest.approx((0.08, 1 - 0.8 / 40.8))


def test_booleans_are_zeros_and_ones():
    assert fit([False, False, True, True], [1, 3, 6, 8]).theta.tolist() == [2, 5]


def test_ames():
    ames = datasets.load("ames")
    assert repr(fit(ames[["area", "bedrooms"]], ames["price"])) == (
        "Least squares fit to 2,930 rows\n"
        "  intercept   59496.2\n"
        "  area        136.361\n"
        "  bedrooms   -29149.1\n"
        "Cost J = 1.38314e+09, R² = 0.566392\n"
        "Rank 3 of 3, by the qr route"
    )


@pytest.mark.parametrize("rows", [10, 60_000])
def test_inputs_are_neither_changed_nor_remembered(rows):
    rng = np.random.default_rng(0)
    inputs = rng.normal(9, size=(rows, 2)), rng.normal(size=rows), rng.uniform(1, 2, rows)
    copies = [array.copy() for array in inputs]
    result, twin = (fit(features, y, weights=w) for features, y, w in (inputs, copies))
    for array, copy in zip(inputs, copies, strict=True):
        assert np.array_equal(array, copy)
        array[::2] = 99
    assert result.fitted == pytest.approx(twin.fitted)
    assert result.r_squared == pytest.approx(twin.r_squared)
    assert repr(pickle.loads(pickle.dumps(result))) == repr(twin)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ridge", [0, 3])
def test_whole_weights_repeat_rows(intercept, ridge):
    weights, y = [2, 0, 1, 3, 1], [3, 1e300, 8, 9, 11]
    weighted = fit(X, y, weights=weights, intercept=intercept, ridge=ridge)
    repeated = fit(np.repeat(X, weights), np.repeat(y, weights), intercept=intercept, ridge=ridge)
    assert weighted.theta == pytest.approx(repeated.theta)
    assert (weighted.cost, weighted.r_squared) == pytest.approx((repeated.cost, repeated.r_squared))
    assert weighted.fitted == pytest.approx(repeated.predict(X))


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_the_size_of_the_weights_does_not_matter(unit):
    weights = np.array([2, 1, 1, 3, 1])
    assert repr(fit(X, Y, weights=weights * unit)) == repr(fit(X, Y, weights=weights))


def test_rows_of_weight_zero_do_not_count_towards_the_rank():
    with pytest.warns(RankWarning, match="x1 is constant"):
        assert fit([2, 2, 5], [4, 6, 0], weights=[1, 1, 0]).theta.tolist() == pytest.approx([1, 2])


def test_ridge_is_scikit_learns_alpha_and_stays_out_of_the_cost(houses):
    features, weights = houses[["area", "rooms"]], [1, 2, 3, 4, 5]
    model = Ridge(alpha=7).fit(features, Y, sample_weight=weights)
    result = fit(features, Y, ridge=7, weights=weights)
    assert result.theta == pytest.approx([model.intercept_, *model.coef_])
    assert result.r_squared == pytest.approx(model.score(features, Y, sample_weight=weights))
    assert result.cost == pytest.approx(np.average(result.residuals**2, weights=weights) / 2)


def test_r_squared_says_which_definition_it_uses():
    result = fit(X, Y, intercept=False)
    assert result.r_squared == pytest.approx(1 - np.sum(result.residuals**2) / np.dot(Y, Y))
    assert "uncentred" in repr(result)


def test_a_constant_y_has_no_r_squared():
    result = fit(X, [0.1] * 5, weights=[1, 2, 3, 4, 0.7])
    assert result.theta.tolist() == [0.1, 0]
    assert np.isnan(result.r_squared)
    assert "R² is undefined (y is constant)" in repr(result)


@pytest.mark.parametrize(
    ("features", "y", "intercept", "theta", "cause"),
    [
        ([2], [5], True, [1, 2], "Too few rows: 1 row"),
        ([[0, 1], [0, 2], [0, 3]], [3, 5, 7], True, [1, 0, 2], "x1 is constant: it is 0"),
        ([0, 0], [1, 2], False, [0], "x1 is constant: it is 0"),
    ],
)
def test_degenerate_designs(features, y, intercept, theta, cause):
    with pytest.warns(RankWarning, match=cause) as caught:
        result = fit(features, y, intercept=intercept)
    assert result.theta == pytest.approx(theta)
    assert "shortest" in repr(result)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"features": []}, "empty: it has no rows"),
        ({"features": np.ones((5, 0))}, "empty: it has no columns"),
        ({"features": 3}, r"shape \(\)"),
        ({"features": np.ones((5, 2, 2))}, r"shape \(5, 2, 2\)"),
        ({"features": [1, 2, 3, np.nan, 5], "weights": [0, 0, 1, 1, 1]}, "NaN.* at row 3"),
        ({"y": [1, 2, 3]}, "5 rows but y has 3, so row 3"),
        ({"y": np.ones((5, 2))}, "one number for each example"),
        ({"y": [1, 2, np.inf, 4, 5]}, "y has an infinite value .* at row 2"),
        ({"weights": [1, 1]}, "5 rows but weights has 2"),
        ({"weights": [1, -2, 1, 1, 1]}, "-2 at row 1"),
        ({"weights": [1, np.nan, 1, 1, 1]}, "weights has a missing value"),
        ({"weights": [0] * 5}, "at least one weight positive"),
        *(({"ridge": bad}, "0 or more") for bad in (-1, np.nan, np.inf, "1", [1], None, True)),
        ({"intercept": "no"}, "True or False"),
        (
            {"features": pd.Series(X), "y": pd.Series(Y, index=[0, 1, 3, 2, 4])},
            r"Row 2 has the index 2 in features but 3 in y.*y\.loc\[features\.index\]",
        ),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        fit(**{"features": X, "y": Y} | arguments)


def test_predict_matches_columns_by_name(houses):
    result = fit(houses[["area", "rooms"]], houses["y"])
    shuffled = houses[["y", "rooms", "area"]].assign(street="High Street")
    assert result.predict(shuffled) == pytest.approx(result.fitted)
    for first_house in (shuffled.iloc[0], [5, 1], [[5, 1]], pd.Series([5, 1])):
        assert result.predict(first_house) == pytest.approx(result.fitted[:1])
    assert result.predict(shuffled[:0]).shape == (0,)
    assert fit(houses["area"], Y).predict(shuffled).shape == (5,)
    assert fit(houses["area"], Y).predict(shuffled.iloc[0]).shape == (1,)
    assert fit(X, Y).predict(10) == pytest.approx([21.2])


def test_predict_explains_what_it_cannot_use(houses):
    result = fit(houses[["area", "rooms"]], houses["y"])
    for features, message in [
        (houses[["area", "y"]], "no column for 'rooms'"),
        (houses[["area", "rooms", "rooms"]], "More than one column is named 'rooms'"),
        ([[1, 5, 1]], "3 columns, but the fit has 2 features. Give area and rooms"),
        ([[5, 1], [np.nan, 2]], "row 1, column 0"),
    ]:
        with pytest.raises(ValueError, match=message):
            result.predict(features)


def test_duplicate_names_are_told_apart(houses):
    features = houses[["area", "rooms"]].set_axis(["a", "a"], axis=1)
    result = fit(features, Y)
    assert result.names == ["intercept", "a (column 0)", "a (column 1)"]
    assert result.predict(features) == pytest.approx(result.fitted)


def test_rounding_is_not_printed_but_small_real_terms_are():
    assert repr(fit([0.1, 0.2, 0.3], [0.3, 0.6, 0.9])).splitlines()[1:4] == [
        "  intercept  0",
        "  x1         3",
        "Cost J = 0, R² = 1",
    ]
    assert "2e-20" in repr(fit(np.array(X) * 1e20, Y))
    assert repr(fit(X, np.array(Y) + 1.7e12)).splitlines()[2].split() == ["x1", "2"]


def test_html_keeps_names_as_text():
    html = fit(pd.Series(X, name="<b>$x$ & co"), Y)._repr_html_()
    assert "&lt;b&gt;$x$ &amp; co" in html
    assert "tex2jax_ignore" in html
    assert "<style" not in html


def test_fitting_loads_no_heavy_library():
    script = (
        "import sys, normaleq; repr(normaleq.fit([1, 2], [3, 5])); normaleq.diagnose([1, 1]);"
        "print([name for name in ('pandas', 'sympy', 'matplotlib') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
