"""What every lab shares: a state to reset to, a still picture and a text form."""

import json
from collections.abc import Iterable
from io import BytesIO
from typing import Any, ClassVar

import anywidget
import matplotlib as mpl
import numpy as np
import traitlets
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..figures.style import STYLE
from ..inputs import as_vector
from .assets import stylesheet

STATE_KEY = "normaleq"  # in an output's metadata: what the static site needs to bring a lab to life
SOURCES = {"_esm", "_css", "_anywidget_id"}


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

    def still(self) -> Figure:
        """The lab as it stands, as a Matplotlib figure."""
        # Labels are users' text: a dollar sign in one must not start a formula.
        with mpl.rc_context({**STYLE, "text.parse_math": False}):
            figure = Figure(figsize=(8.6, 3.7))
            self._draw(figure)
        return figure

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
        ours = sorted(set(self.keys) - set(anywidget.AnyWidget.class_trait_names()) - SOURCES)
        state = json.dumps({name: getattr(self, name) for name in ours})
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
