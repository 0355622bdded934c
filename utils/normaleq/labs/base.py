"""What every lab shares: a state to reset to, a still picture and a text form."""

import json
from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Any, ClassVar

import anywidget
import matplotlib as mpl
import numpy as np
import traitlets
from matplotlib.figure import Figure
from matplotlib.layout_engine import PlaceHolderLayoutEngine
from numpy.typing import ArrayLike

from ..figures.style import STYLE
from ..inputs import as_vector
from .assets import stylesheet

STATE_KEY = "normaleq"  # in an output's metadata: what the static site needs to bring a lab to life
SOURCES = {"_esm", "_css", "_anywidget_id"}


class RefusedError(traitlets.TraitError, ValueError):
    """Traitlets undoes a batch of changes, such as one from the browser, only for a TraitError."""


def checks(*names: str) -> Callable[[Callable[[Any, Any], Any]], Any]:
    """Like `traitlets.validate`, but a value that raises ValueError never stays set."""

    def decorate(check: Callable[[Any, Any], Any]) -> Any:
        def validate(lab: "Lab", proposal: Any) -> Any:
            try:
                return check(lab, proposal)
            except ValueError as error:
                raise RefusedError(*error.args) from None

        return traitlets.validate(*names)(validate)

    return decorate


class Lab(anywidget.AnyWidget):
    _script: ClassVar[str]  # the module in js/ that draws it
    _css = stylesheet()
    _initial = traitlets.Dict().tag(sync=True)

    def _start_with(self, **traits: Any) -> None:
        """Set the traits that the Reset button restores."""
        for name, value in traits.items():
            setattr(self, name, value)
        self._initial = {name: getattr(self, name) for name in traits}

    def reset(self) -> None:
        """Go back to how the lab began."""
        with self.hold_sync():
            for name, value in self._initial.items():
                setattr(self, name, value)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        try:
            super().set_state(sync_data)
        except traitlets.TraitError:
            self.send_state(set(sync_data) & set(self.keys))  # The browser still has the bad value.
            raise

    def still(self) -> Figure:
        """The lab as it stands, as a Matplotlib figure."""
        # Labels are users' text: a dollar sign in one must not start a formula.
        with mpl.rc_context({**STYLE, "text.parse_math": False}):
            # With no engine at all, the figure would take the notebook's once it had been saved.
            figure = Figure(layout=PlaceHolderLayoutEngine(True, True))
            self._draw(figure)
        return figure

    def _plain_state(self) -> dict[str, Any]:
        """All that the JavaScript draws from."""
        ours = sorted(set(self.keys) - set(anywidget.AnyWidget.class_trait_names()) - SOURCES)
        return {name: getattr(self, name) for name in ours}

    def _draw(self, figure: Figure) -> None:
        raise NotImplementedError

    def _summary(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{type(self).__name__}: {self._summary()}"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        picture = BytesIO()
        self.still().savefig(picture, format="png", metadata={"Software": None})
        still = {"text/plain": repr(self), "image/png": picture.getvalue()}
        state = json.dumps(self._plain_state())
        return data | still, metadata | {STATE_KEY: {"script": self._script, "state": state}}


def pair(value: ArrayLike, name: str) -> tuple[float, float]:
    numbers = as_vector(value, name).tolist()
    if len(numbers) != 2:
        raise ValueError(f"{name} has {len(numbers)} entries. Give two numbers.")
    return numbers[0], numbers[1]


def within(value: Any, name: str, low: float, high: float) -> float:
    if not (isinstance(value, int | float | np.number) and low <= value <= high):
        raise ValueError(f"{name} is {value!r}. Give a number from {low:g} to {high:g}.")
    return float(value)


def whole(value: Any, name: str, low: int, high: int) -> int:
    if within(value, name, low, high) % 1:
        raise ValueError(f"{name} is {value!r}. Give a whole number.")
    return int(value)


def among(values: str | Iterable[str], name: str, options: Iterable[str]) -> list[str]:
    chosen = [values] if isinstance(values, str) else list(values)
    if unknown := [value for value in chosen if value not in options]:
        raise ValueError(f"{name} cannot be {unknown[0]!r}. Choose from: {', '.join(options)}.")
    return chosen


def words(values: ArrayLike, noise: ArrayLike = 1e-11) -> str:
    """A number or a few, rounded so that every processor prints the same."""
    cleaned = np.where(np.abs(values) <= noise, 0, values)
    # Rounding twice keeps a value such as 0.12345 from falling on either side of the tie.
    texts = [f"{_rounded(_rounded(value, 10), 4):.10g}" for value in np.ravel(cleaned)]
    return f"({', '.join(texts)})" if cleaned.ndim else texts[0]


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
