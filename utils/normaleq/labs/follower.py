"""Notice when the reader rewrites their solver."""

from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from types import FunctionType
from typing import Any

from IPython import get_ipython

from .solver import Solver


class Follower:
    """Hands over a solver's newest definition, after each cell that defines a function.

    Any function counts, because the solver may call it.
    """

    def __init__(self, react: Callable[[Solver], None]) -> None:
        self._react = react
        self._shell = get_ipython()
        self._solver: Solver | None = None
        self._known: dict[str, FunctionType] = {}

    def follow(self, solver: Solver | None) -> None:
        if self._shell is None:
            return
        if self._solver is None and solver is not None:
            self._shell.events.register("post_run_cell", self._after_cell)
        elif self._solver is not None and solver is None:
            self._shell.events.unregister("post_run_cell", self._after_cell)
        self._solver, self._known = solver, self._functions()

    def _functions(self) -> dict[str, FunctionType]:
        """The notebook's functions, each under its own name and not an alias such as `_`."""
        names = self._shell.user_ns if self._shell else {}
        functions = [value for value in names.values() if isinstance(value, FunctionType)]
        return {f.__name__: f for f in functions if names.get(f.__name__) is f}

    def _after_cell(self, _result: Any) -> None:
        before, self._known = self._known, self._known | self._functions()
        if self._solver and self._known != before:
            name = getattr(self._solver, "__name__", "")
            latest = self._known[name] if before.get(name) is self._solver else self._solver
            with redirect_stdout(StringIO()):  # Its prints are no part of this cell's output.
                self._react(latest)
