"""Python that is run as it is written down, so what is printed cannot differ from what was done."""

from typing import Any

import numpy as np
import pandas as pd

from ..fitting import diagnose, fit
from .sources import Loaded


class Script:
    """Whatever comes from the user's table must enter a line through `repr`."""

    def __init__(self, loaded: Loaded) -> None:
        needs = sorted(filter(None, ["diagnose", "figures", "fit", loaded.needs]))
        self._lines = [
            "import numpy as np",
            "import pandas as pd",
            f"from normaleq import {', '.join(needs)}",
            "",
            loaded.line,
        ]
        # The state that those lines leave, without reading the file again at every click.
        self._names = {"np": np, "pd": pd, "diagnose": diagnose, "fit": fit, "table": loaded.table}

    def run(self, *lines: str) -> None:
        exec("\n".join(lines), self._names)
        self.append(*lines)

    def append(self, *lines: str) -> None:
        """For lines that only show results, which the explorer does in its own panels."""
        self._lines += lines

    def __getitem__(self, name: str) -> Any:
        return self._names[name]

    def __str__(self) -> str:
        return "\n".join(self._lines)
