"""The diagnosis, the fit and the held-out error for one choice of columns."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ..english import count
from ..fitting import Diagnosis, Fit, RankWarning
from ..fitting.diagnosis import equation_of_last_column, for_whole_columns
from ..fitting.display import number
from . import design
from .columns import Column
from .script import Script
from .sources import Loaded

MIN_ROWS_TO_SPLIT = 10
FEW_HELD_OUT = 20


@dataclass(frozen=True)
class Analysis:
    target: str
    notes: list[str]  # how the columns became features
    diagnosis: Diagnosis
    result: Fit
    held_out: list[str]  # the error, then its cautions
    code: str


def analyse(
    loaded: Loaded, columns: dict[str, Column], target: str | None, features: Sequence[str]
) -> Analysis:
    """Raises a ValueError that says what to change, if these columns cannot be fitted."""
    if target is None:
        raise ValueError(
            "There is no column of numbers to predict. If the file has one, see above how it was "
            "read: decimal=, separator= or header= may put it right."
        )
    inputs = [columns[name] for name in features if name != target]
    if not inputs:
        raise ValueError("Choose at least one feature other than the target.")

    script, chosen = Script(loaded), [columns[target], *inputs]
    design.name_columns(script)
    notes = design.keep_complete_rows(script, chosen)
    if target in features:
        notes.append(f"“{target}” is the target, so it is left out of the features.")
    for column in chosen:
        notes += design.convert(script, column)
        if column.identifier:
            notes.append(f"“{column.name}” looks like an identifier, which measures nothing.")
    notes += design.make_features(script, target, inputs)

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RankWarning)  # The diagnosis says it, and says more.
        script.run("", "diagnosis = diagnose(features)", "result = fit(features, y)")
        script.append("print(diagnosis, result.summary(), sep='\\n\\n')")
        held_out = _hold_out(script, [column.name for column in inputs if column.kind == "text"])
    script.append("figures.diagnostics(result)")
    notes += _on_a_made_target(script)
    diagnosis = for_whole_columns(script["diagnosis"], design.owners(script["rows"], inputs))
    return Analysis(target, notes, diagnosis, script["result"], held_out, str(script))


def _on_a_made_target(script: Script) -> list[str]:
    features, y, result = script["features"], script["y"], script["result"]
    if len(y) <= result.rank + 1 or not result.r_squared > 0.9:
        return []
    equation = equation_of_last_column(pd.concat([features, y], axis=1))
    if not equation and result.r_squared <= 1 - 1e-12:
        return []
    return [
        f"The target seems to be made from the features: {equation or 'the fit is exact'}. The fit "
        "only finds that formula again, so leave those features out, or choose another target."
    ]


def _hold_out(script: Script, texts: list[str]) -> list[str]:
    rows = script["rows"]
    if len(rows) < MIN_ROWS_TO_SPLIT:
        return [f"No held-out error: it needs at least {MIN_ROWS_TO_SPLIT} rows."]
    script.run("", "test = np.random.default_rng(0).permutation(len(y)) < len(y) // 5")
    for name in texts:
        if not rows[name].isin(rows[name][~script["test"]]).all():
            cell = f"rows[{name!r}]"
            script.run(f"test &= {cell}.isin({cell}[~test]).to_numpy()  # no unseen categories")
    tested = int(script["test"].sum())
    if not tested:
        return ["No held-out error: every row set aside had a category that the others lack."]
    script.run(
        "trial = fit(features[~test], y[~test])",
        "error = np.sqrt(np.mean((y[test] - trial.predict(features[test])) ** 2))",
        "error_of_mean = np.sqrt(np.mean((y[test] - y[~test].mean()) ** 2))",
    )
    script.append("print('held-out error', error, 'against', error_of_mean, 'for the mean')")

    error, error_of_mean = script["error"], script["error_of_mean"]
    shown = 0 if error < 1e-10 * error_of_mean else error  # An exact fit leaves only rounding.
    lines = [
        f"On {count(tested, 'held-out row')} the typical error is {number(shown, 3)}, against "
        f"{number(error_of_mean, 3)} for predicting the mean."
    ]
    if error >= error_of_mean:
        lines.append("On these rows the features do no better than the mean.")
    if moved := len(rows) // 5 - tested:
        lines.append(f"Gave {count(moved, 'row')} back to training, to leave no category unseen.")
    if script["trial"].rank < len(script["trial"].theta):
        lines.append("The training rows do not determine θ, so this tests the shortest one.")
    if tested < FEW_HELD_OUT:
        lines.append("With so few rows, another split could give a very different figure.")
    return lines
