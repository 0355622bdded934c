"""From the chosen columns to `features` and `y`. Each step returns what the user should know."""

import itertools

import numpy as np
import pandas as pd

from ..english import count, listing
from .columns import Column, distinct_names
from .script import Script

MAX_CATEGORIES = 100


def name_columns(script: Script) -> None:
    labels = list(script["table"].columns)
    names = distinct_names(labels)
    if names == labels:
        return
    if names == [str(label) for label in labels] and script["table"].columns.nlevels == 1:
        script.run("table = table.rename(columns=str)")
    else:
        script.run(f"table = table.set_axis({names!r}, axis=1)")


def keep_complete_rows(script: Script, chosen: list[Column]) -> list[str]:
    names = [column.name for column in chosen]
    table = script["table"][names]
    numbers = table[[column.name for column in chosen if column.kind == "number"]]
    infinite = numbers.isin([np.inf, -np.inf]).sum()
    finite = ".replace([np.inf, -np.inf], np.nan)" if infinite.any() else ""
    script.run(f"rows = table[{names!r}]{finite}.dropna()")

    kept, dropped = len(script["rows"]), len(table) - len(script["rows"])
    gaps = [f"{c.missing:,} missing in “{c.name}”" for c in chosen if c.missing]
    gaps += [f"{cells:,} infinite in “{name}”" for name, cells in infinite.items() if cells]
    if not kept:
        raise ValueError(
            f"Every row has a gap in a chosen column: {listing(gaps)}. "
            "Leave out the column with the most."
        )
    if not dropped:
        return [f"Used all {count(kept, 'row')}: none has a missing value in these columns."]
    used = f"Used {kept:,} of {count(len(table), 'row')}."
    overlap = " A row may have several gaps." if len(gaps) > 1 else ""
    return [f"{used} Dropped {dropped:,}: {listing(gaps)}.{overlap}"]


def convert(script: Script, column: Column) -> list[str]:
    """Leave the column as numbers or as text."""
    values, cell = script["rows"][column.name], f"rows[{column.name!r}]"
    loose = values.dtype == object
    if column.kind == "text" and not isinstance(values.dtype, pd.StringDtype):
        script.run(f"{cell} = {cell}.astype(str)")
    elif column.kind == "boolean" or (column.kind == "number" and loose):
        script.run(f"{cell} = {cell}.astype(float)")
    elif column.kind == "duration":
        script.run(f"{cell} = pd.to_timedelta({cell}) / pd.Timedelta(days=1)")
        return [f"“{column.name}” is in days."]
    elif column.kind == "date":
        if loose:
            script.run(f"{cell} = pd.to_datetime({cell}, utc=True)")
        start = str(script["rows"][column.name].min()).replace(" 00:00:00", "")
        script.run(f"{cell} = ({cell} - {cell}.min()) / pd.Timedelta(days=1)")
        return [f"“{column.name}” is in days since {start}."]
    return [f"“{column.name}” is 1 for true and 0 for false."] * (column.kind == "boolean")


def make_features(script: Script, target: str, features: list[Column]) -> list[str]:
    rows = script["rows"]
    if rows[target].nunique() < 2:
        raise ValueError(
            f"“{target}” has a single value in the {count(len(rows), 'row')} that can be used, so "
            "there is nothing to predict. Choose another target, or features with fewer gaps."
        )
    categories = _categories(rows, features)
    notes = [_describe_indicators(name, values) for name, values in categories.items()]
    others = [column.name for column in features if column.kind != "text"]
    if not others and all(len(values) == 1 for values in categories.values()):
        raise ValueError(f"{' '.join(notes)} Choose another feature.")

    chosen = f"rows.drop(columns={target!r})"
    if categories:
        joint = _joint(others, categories)
        naming = f", prefix_sep={joint!r}" * (joint != "_")
        chosen = f"pd.get_dummies({chosen}, drop_first=True{naming})"
    script.run(f"features = {chosen}", f"y = rows[{target!r}]")
    return notes


def owners(rows: pd.DataFrame, features: list[Column]) -> dict[str, str]:
    """The column of text that each indicator is made from."""
    categories = _categories(rows, features)
    joint = _joint([column.name for column in features if column.kind != "text"], categories)
    return {name + joint + one: name for name, values in categories.items() for one in values[1:]}


def _categories(rows: pd.DataFrame, features: list[Column]) -> dict[str, list[str]]:
    return {c.name: sorted(rows[c.name].unique()) for c in features if c.kind == "text"}


def _describe_indicators(name: str, values: list[str]) -> str:
    if len(values) > MAX_CATEGORIES:
        raise ValueError(
            f"“{name}” has {len(values):,} categories, and the explorer takes {MAX_CATEGORIES} at "
            "most, as each needs a parameter. Leave it out, or merge its categories into groups."
        )
    if len(values) == 1:
        return f"“{name}” is “{values[0]}” in every row used, so it gives no indicator."
    return (
        f"“{name}” became {count(len(values) - 1, 'indicator')}, "
        f"measured from the baseline “{values[0]}”."
    )


def _joint(others: list[str], categories: dict[str, list[str]]) -> str:
    """What to put between a column's name and a category, so that no two features share a name."""

    def is_clear(joint: str) -> bool:
        made = [name + joint + value for name, values in categories.items() for value in values[1:]]
        return len({*others, *made}) == len(others) + len(made)

    numbered = (f" #{number} " for number in itertools.count(1))
    return next(filter(is_clear, itertools.chain(["_", " is "], numbered)))
