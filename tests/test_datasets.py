import pytest
from numpy.testing import assert_allclose

from normaleq import datasets, fit


@pytest.mark.parametrize(
    ("name", "features", "target", "theta"),
    [
        ("ames", ["area", "bedrooms"], "price", [59496.2, 136.361, -29149.1]),
        ("countries", ["gdp_per_head"], "life_expectancy", [71.409, 0.000131415]),
        ("wheat", ["moisture", "fertiliser"], "dry_matter", [-0.318491, 0.129436, 1.10655]),
        ("revenue", ["last_quarter"], "revenue", [0.041685, 0.998265]),
        ("stars", ["log_temperature"], "log_luminosity", [6.79347, -0.413304]),
    ],
)
def test_an_extract_gives_the_fit_of_its_source(name, features, target, theta):
    table = datasets.load(name)
    assert_allclose(fit(table[features], table[target]).theta, theta, rtol=1e-5)


@pytest.mark.parametrize("name", datasets.names())
def test_every_dataset_is_credited_with_its_number_of_rows(name):
    sources = (datasets.FOLDER / "SOURCES.md").read_text(encoding="utf-8")
    section = sources.split(f"## {name}\n")[1].split("\n## ")[0]
    assert f"{len(datasets.load(name)):,}" in section


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(ValueError, match=r"Choose from: ames, .*wheat"):
        datasets.load("../ames")
