"""The real data that the lessons use. SOURCES.md gives each table's units, origin and terms."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

FOLDER = Path(__file__).parent


def names() -> list[str]:
    """The names that `load` accepts."""
    return sorted(path.stem for path in FOLDER.glob("*.csv"))


def path_of(name: str) -> Path:
    if name not in names():
        raise ValueError(f"There is no dataset called {name!r}. Choose from: {', '.join(names())}.")
    return FOLDER / f"{name}.csv"


def load(name: str) -> "pd.DataFrame":
    """A fresh copy of one bundled table."""
    import pandas as pd  # The site's Python has none, and reads the files itself.

    return pd.read_csv(path_of(name))
