"""The real data that the lessons use. SOURCES.md gives each table's units, origin and terms."""

from pathlib import Path

import pandas as pd

FOLDER = Path(__file__).parent


def names() -> list[str]:
    """The names that `load` accepts."""
    return sorted(path.stem for path in FOLDER.glob("*.csv"))


def load(name: str) -> pd.DataFrame:
    """A fresh copy of one bundled table."""
    if name not in names():
        raise ValueError(f"There is no dataset called {name!r}. Choose from: {', '.join(names())}.")
    return pd.read_csv(FOLDER / f"{name}.csv")
