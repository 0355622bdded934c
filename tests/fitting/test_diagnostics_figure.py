import io

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
import statsmodels.api as sm
from nbclient import NotebookClient

from normaleq import figures, fit

x, y = np.array([0.0, 1, 2, 4, 7]), np.array([1.0, 4, 3, 9, 11])


def drawn(result):
    figure = figures.diagnostics(result)
    figure.savefig(io.BytesIO())
    return figure.axes


def test_the_panels_hold_the_statistics_and_pyplot_is_left_alone():
    before, result = plt.get_fignums(), fit(x, y)
    influence = sm.OLS(y, sm.add_constant(x)).fit().get_influence()
    expected = [
        result.residuals,
        np.sort(influence.resid_studentized_internal),
        influence.hat_matrix_diag,
        influence.cooks_distance[0],
    ]
    for axes, values in zip(drawn(result), expected, strict=True):
        assert axes.lines[0].get_ydata() == pytest.approx(values)
    assert plt.get_fignums() == before


@pytest.mark.parametrize(
    ("result", "undefined", "words"),
    [
        (fit(x, y, ridge=1), [1, 2, 3], "ridge"),
        (fit(x[:2], y[:2]), [1, 3], "freedom"),
        (fit(x, 0.1 * x + 0.3), [1, 3], "exact"),
    ],
)
def test_an_undefined_panel_says_why_and_shows_no_numbers(result, undefined, words):
    for k, axes in enumerate(drawn(result)):
        assert axes.axison == bool(axes.lines) == (k not in undefined)
        assert any(words in text.get_text() for text in axes.texts) == (k in undefined)


def test_rows_keep_their_numbers_when_some_are_left_out():
    cook = drawn(fit([5, 8, 8, 8, 19], y, weights=[0, 1, 2, 1, 1]))[3]
    assert cook.lines[0].get_xdata().tolist() == [1, 2, 3]
    assert "1 with leverage 1" in cook.get_xlabel()


def test_a_million_rows_are_thinned_but_keep_their_outlier():
    features, targets = np.random.default_rng(0).normal(size=(2, 1_000_000))
    features[654_321], targets[654_321] = 9, 50
    panels = drawn(fit(features, targets))
    assert all(len(axes.lines[0].get_xdata()) < 100_000 for axes in panels)
    assert 654_321 in panels[3].lines[0].get_xdata()
    assert panels[3].texts[0].get_text() == "654,321"


def test_only_a_fit_is_accepted():
    with pytest.raises(ValueError, match="Pass what"):
        figures.diagnostics(x)


def test_it_shows_once_in_a_notebook_before_and_after_pyplot_is_used():
    show = "figures.diagnostics(fit([0, 1, 2, 4], [1, 4, 3, 9]))"
    pyplot = "import matplotlib.pyplot as plt; plt.plot([1]); plt.show()"
    sources = ["from normaleq import figures, fit", show, pyplot, show]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, timeout=120).execute()
    for cell in notebook.cells[1::2]:
        assert ["image/png" in output.data for output in cell.outputs] == [True]
