"""The analysis of awkward tables, and the Python printed for each."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from normaleq import datasets
from normaleq.explorer import sources
from normaleq.explorer.analysis import analyse
from normaleq.explorer.columns import describe, suggest

pytestmark = pytest.mark.filterwarnings("ignore::normaleq.RankWarning")

random = np.random.default_rng(1)
M = 40
x, noise = random.normal(size=(2, M))
y = 1 + 2 * x + noise
group = np.resize(["b", "a", "c"], M)
days = pd.Timestamp("2021-03-01") + pd.to_timedelta(random.permutation(M), unit="D")
HELD_OUT = np.random.default_rng(0).permutation(M) < M // 5
FIRST_HELD_OUT = np.arange(M) == HELD_OUT.argmax()
NAMES = ["<b>", "a$b$", "it's", 'say "x"', "two\nlines", "back\\slash", "'] + [1/0] #", "", "面积"]


def frame(**columns):
    return pd.DataFrame({"x": x, **columns, "y": y})


def run(table, target="y", features=None):
    columns = describe(table)
    features = [name for name in columns if name != target] if features is None else features
    return analyse(sources.given(table), columns, target, features)


AWKWARD = {
    "text": (frame(g=group), "2 indicators, measured from the baseline “a”"),
    "unused category": (frame(g=pd.Categorical(group, ["_", "c", "b", "a"])), "baseline “a”"),
    "mixed": (frame(g=[1, "a", [2], 1] * 10), "2 indicators"),
    "one category": (frame(g="a"), "gives no indicator"),
    "dates": (frame(d=days), "days since 2021-03-01."),
    "zoned dates": (frame(d=days.tz_localize("UTC")), "days since 2021-03-01"),
    "date objects": (frame(d=[datetime.date(2020, 1, 1 + i % 9) for i in range(M)]), "2020-01-01"),
    "durations": (frame(d=days - days.min()), "is in days"),
    "booleans": (frame(b=noise > 0), "1 for true"),
    "booleans with gaps": (frame(b=[None, *(noise[1:] > 0)]), "Dropped 1: 1 missing in “b”"),
    "nullable": (frame(n=pd.array([None, *range(M - 1)], dtype="Int64")), "Used 39 of 40"),
    "decimals": (frame(d=[Decimal(i * i) / 10 for i in range(M)]), "Used all 40"),
    "infinities": (frame(z=[np.inf, -np.inf, np.nan, *x[3:] ** 2]), "2 infinite in “z”"),
    "indicator's name taken": (frame(g=group, g_b=x**2), "2 indicators"),
    "repeated index": (frame(g=np.where(FIRST_HELD_OUT, "z", group)).set_axis([0] * M), "3 ind"),
    "repeated names": (frame(u=x**2, v=x**3).set_axis(["x", "x", "x (2)", "y"], axis=1), "all 40"),
    "integer names": (frame(g=group).set_axis([0, 1, "y"], axis=1), "“1” became"),
    "called intercept": (frame(intercept=x**2), "all 40"),
    "odd names": (frame(**{name: random.normal(size=M) for name in NAMES}), "all 40"),
    "odd categories": (frame(g=np.resize(NAMES, M)), "8 indicators"),
    "boolean target": (frame().assign(y=y > 1), "“y” is 1 for true"),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_an_awkward_table_is_fitted_and_its_code_does_the_same(case, capsys):
    table, words = AWKWARD[case]
    before = table.copy()
    analysis = run(table)
    assert words in " ".join(analysis.notes)
    assert analysis.result.rank == len(analysis.result.theta) == len(set(analysis.result.names))
    pd.testing.assert_frame_equal(table, before)

    names = {"table": table}
    exec(analysis.code, names)
    assert names["result"].names == analysis.result.names
    assert np.array_equal(names["result"].theta, analysis.result.theta)
    assert f"is {names['error']:.3g}, against {names['error_of_mean']:.3g}" in analysis.held_out[0]
    assert str(analysis.result.summary()) in capsys.readouterr().out


def test_coefficients_intervals_and_held_out_error_agree_with_statsmodels():
    penguins = datasets.load("penguins")
    analysis = run(penguins, "body_mass_g", ["species", "flipper_length_mm", "sex"])
    formula = "body_mass_g ~ species + flipper_length_mm + sex"
    order = [0, 4, 1, 2, 3]
    model = smf.ols(formula, penguins).fit()
    assert np.allclose(analysis.result.theta, model.params.iloc[order])
    assert np.allclose(analysis.result.confidence_intervals(0.95), model.conf_int().iloc[order])
    assert analysis.notes[0].startswith("Used 333 of 344 rows. Dropped 11:")

    rows = penguins.dropna()
    held = np.random.default_rng(0).permutation(333) < 66
    mass = rows["body_mass_g"]
    error = (mass[held] - smf.ols(formula, rows[~held]).fit().predict(rows[held])).pow(2).mean()
    of_mean = (mass[held] - mass[~held].mean()).pow(2).mean()
    assert f"is {error**0.5:.0f}, against {of_mean**0.5:.0f} " in analysis.held_out[0]


@pytest.mark.parametrize("rare", ["A baseline", "z"])
def test_a_category_found_only_in_held_out_rows_goes_back_to_training(rare):
    first, moved, _ = run(frame(g=np.where(FIRST_HELD_OUT, rare, group))).held_out
    assert first.startswith("On 7 held-out rows")
    assert moved.startswith("Gave 1 row back")


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (frame().head(2), "at least 10 rows"),
        (frame().head(9), "at least 10 rows"),
        (frame().head(10), "so few rows"),
        (frame(g=[f"n{i}" for i in range(M)]), "every row set aside"),
        (frame(c=3.0), "do not determine θ"),
        (frame().assign(y=3 * x + 0.1), "error is 0, against"),
        (frame().assign(y=np.where(HELD_OUT, -x, x)), "no better than the mean"),
    ],
)
def test_held_out_error_comes_with_its_cautions(table, words):
    analysis = run(table)
    assert words in " ".join(analysis.held_out)
    exec(analysis.code, {"table": table})


def test_the_target_is_left_out_of_the_features():
    analysis = run(frame(), features=["x", "y"])
    assert list(analysis.result.names) == ["intercept", "x"]
    assert "is the target" in analysis.notes[1]


@pytest.mark.parametrize(
    ("table", "target", "features", "words"),
    [
        (frame(), "y", [], "at least one feature"),
        (frame(), "y", ["y"], "at least one feature"),
        (pd.DataFrame({"g": group}), None, ["g"], "no column of numbers"),
        (frame(z=np.nan), "y", ["z"], "Every row has a gap.*40 missing in “z”"),
        (frame().assign(y=2), "y", ["x"], "nothing to predict"),
        (frame(g="a"), "y", ["g"], "Choose another feature"),
        (datasets.load("countries"), "life_expectancy", ["country"], "188 categories"),
        (frame().head(0), "y", ["x"], "0 rows"),
    ],
)
def test_what_cannot_be_fitted_is_explained(table, target, features, words):
    with pytest.raises(ValueError, match=words):
        run(table, target, features)


def test_the_only_identifiers_in_the_bundled_tables():
    tables = [describe(datasets.load(name)) for name in datasets.names()]
    found = [column.name for table in tables for column in table.values() if column.identifier]
    assert found == ["parcel_id", "country"]


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("name", [f"n{i}" for i in range(M)], True),
        ("case", np.arange(1, M + 1), True),
        ("ticket", np.arange(5001, 5001 + M), True),
        ("Unnamed: 0", random.permutation(M), True),
        ("customerID", random.integers(1000, 1010, M), True),
        ("Order No.", 7 * random.permutation(M), True),
        ("Jahr", np.arange(1980, 1980 + M), False),
        ("day", np.arange(1, M + 1), False),
        ("price_index", 100 + 3 * random.permutation(M), False),
        ("number of rooms", random.permutation(M), False),
        ("lines of code", 37 * random.permutation(M), False),
        ("paid", 1000 * random.permutation(M), False),
        ("mass", random.normal(size=M), False),
        ("store_id", group, False),
    ],
)
def test_identifiers_are_told_from_measurements(name, values, expected):
    columns = describe(frame(**{name: values}))
    assert columns[name].identifier is expected
    assert (name in suggest(columns)[1]) is not expected


def test_a_count_beside_one_other_column_is_a_feature():
    assert suggest(describe(pd.DataFrame({"load": range(1, M + 1), "y": y}))) == ("y", ["load"])


def test_columns_that_would_spoil_a_first_fit_are_not_suggested():
    many = [f"n{i % 25}" for i in range(M)]
    table = frame(c=1, many=many, gaps=np.where(x > 1, x, np.nan), empty=None, g=group)
    assert suggest(describe(table)) == ("y", ["x", "g"])


PARTS = random.uniform(1, 9, size=(2, M))


@pytest.mark.parametrize(
    "last",
    [
        PARTS.round().sum(axis=0),
        PARTS.sum(axis=0).round(),
        1.8 * PARTS[0].round() + 32,
        np.where(x > 1, x**2, np.nan),
    ],
    ids=["total", "rounded total", "other units", "mostly gaps"],
)
def test_the_default_target_is_well_filled_and_not_made_from_its_features(last):
    table = pd.DataFrame({"a": PARTS[0].round(), "b": PARTS[1].round(), "y": y, "last": last})
    assert suggest(describe(table)) == ("y", ["a", "b"])


@pytest.mark.parametrize(
    ("made", "words"),
    [(PARTS.sum(axis=0).round(1), "y ≈ a + b"), (3 * PARTS[0].round(1), "y = 3 × a")],
)
def test_a_target_that_is_made_from_its_features_is_given_as_the_reason(made, words):
    table = pd.DataFrame({"a": PARTS[0].round(1), "b": PARTS[1].round(1), "y": made})
    assert f"made from the features: {words}." in run(table).notes[-1]


def test_advice_is_about_columns_that_the_list_can_drop():
    repairs = str(run(frame(g=group, h=group == "c")).diagnosis).partition("Repairs:")[2]
    assert "Leave out “g”" in repairs
    assert "g_c" not in repairs


def test_advice_names_a_column_as_it_is_written_and_spares_its_namesakes():
    table = frame(g=noise, h=group == "c").assign(**{"fish and chips": group, "fish": group[::-1]})
    repairs = str(run(table).diagnosis).partition("Repairs:")[2]
    assert "Leave out “fish and chips”, or another column" in repairs


def test_the_target_s_formula_is_given_when_the_features_are_dependent_too():
    many = {f"copy {k}": (k + 2) * PARTS[1].round(1) for k in range(8)}
    table = pd.DataFrame({"a": PARTS[0].round(1), **many, "y": 3 * PARTS[0].round(1)})
    assert "made from the features: y = 3 × a." in run(table).notes[-1]


def test_numbered_columns_do_not_read_as_numbers_in_an_equation():
    table = pd.DataFrame(np.c_[x, 2 * x + 1e-4 * noise**2, y])
    assert "column 1 ≈ 2 × column 0" in str(run(table, "2").diagnosis)
