"""`Explorer`: the controls, and what happens when one changes."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
import pandas as pd

from .. import datasets
from ..english import listing
from ..fitting import Fit
from ..tables.notes import DoubtError, Question
from . import panels, pictures, sources
from .analysis import Analysis, analyse
from .choices import question_boxes, with_choice
from .columns import Column, describe, first_choice, left_out, suggest
from .sources import File, Loaded
from .upload import Upload

Source = str | os.PathLike[str] | pd.DataFrame


class Explorer(widgets.VBox):
    """Read a table, fit one column on others, check the fit, and print the Python that does so.

    source: a bundled table's name, a path or a DataFrame.
    target, features: the columns to start with, by name.
    options: `read_table`'s, for a path.
    """

    def __init__(
        self,
        source: Source = "penguins",
        *,
        target: str | int | None = None,
        features: Iterable[str | int] | None = None,
        **options: Any,
    ) -> None:
        super().__init__()
        self._source: File | Loaded | None = None
        self._loaded: Loaded | None = None
        self._columns: dict[str, Column] = {}
        self._analysis: Analysis | None = None
        self._plots: bytes | None = None
        self._problem = self._omissions = ""
        self._chosen: tuple[Any, Any] = None, None  # kept while the file is read with new options
        self._busy = False
        self._build()
        first = _as_source(source, options)
        self._open(first, sources.write_options(options), target, features)

    @property
    def table(self) -> pd.DataFrame | None:
        """A copy of the table as it was read, or None if it could not be."""
        return self._loaded.table.copy() if self._loaded else None

    @property
    def result(self) -> Fit | None:
        """The fit on show, if there is one."""
        return self._analysis.result if self._analysis else None

    @property
    def code(self) -> str | None:
        """The Python on show, if there is a fit."""
        return self._analysis.code if self._analysis else None

    def _build(self) -> None:
        self._upload = Upload(self._open, self._forget)
        self._bundled = widgets.Dropdown(options=datasets.names(), description="Bundled")
        self._path = _text_box("Path", "to a file, then Enter")
        self._options = _text_box("Options", 'such as decimal=",", header=3, then Enter')
        self._target = widgets.Dropdown(description="Target")
        self._features = widgets.SelectMultiple(description="Features")
        self._everything = widgets.Checkbox(description="Offer identifiers too", indent=False)
        self._reading, self._report = widgets.HTML(), widgets.HTML()
        self._questions = widgets.VBox()

        advice = widgets.HTML("Hold Ctrl, ⌘ or Shift to choose several features.")
        left = widgets.VBox([self._target, self._everything, advice], layout={"width": "310px"})
        self._choices = _row(left, self._features)
        self._features.layout.flex = "1 1 260px"
        self._bundled.layout.width = "200px"
        self._options.layout.width = "auto"
        self._path.layout.flex = "1 1 200px"
        top = _row(self._upload, self._bundled, self._path)
        self.children = [
            top,
            self._options,
            self._reading,
            self._questions,
            self._choices,
            self._report,
        ]
        for name in ["neq-explorer", "tex2jax_ignore", "mathjax_ignore"]:
            self.add_class(name)

        reactions = {
            self._bundled: lambda name: self._open(sources.bundled(name)),
            self._path: self._open_path,
            self._options: lambda text: self._read(self._source, text, self._still_chosen),
            self._target: lambda _: self._remember(),
            self._features: lambda _: self._remember(),
            self._everything: lambda _: self._offer_again(),
        }
        for control, react in reactions.items():
            control.observe(lambda change, react=react: self._busy or react(change.new), "value")

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Set controls without setting off their reactions."""
        self._busy = True
        try:
            yield
        finally:
            self._busy = False

    def _forget(self, text: str) -> None:
        """An upload has begun or failed, so no control may bring the last source back."""
        with self._quietly():
            self._bundled.value, self._path.value = None, ""
        self._source, self._options.layout.display = None, "none"
        self._announce(text)

    def _announce(self, text: str) -> None:
        """Take away the table and all that came from it, and say why."""
        self._loaded, self._columns = None, {}
        self._reading.value, self._choices.layout.display = "", "none"
        self._ask([])
        self._say(text)

    def _ask(self, questions: Sequence[Question]) -> None:
        sheets = self._source.sheets if isinstance(self._source, File) else []
        asked = [*sheets, *questions[: panels.MOST_QUESTIONS]]
        self._questions.children = question_boxes(asked, self._choose)

    def _choose(self, choice: dict[str, Any]) -> None:
        # What was settled for one sheet, such as the lines to skip, would misread another.
        settled = {} if "sheet" in choice else sources.parse_options(self._options.value)
        self._options.value = sources.write_options(with_choice(settled, choice))

    def _say(self, text: str) -> None:
        self._analysis, self._plots, self._problem = None, None, text
        self._report.value = panels.message(text)

    def _open_path(self, text: str) -> None:
        if path := text.strip().strip('"'):  # Windows copies a path with quotes round it.
            self._open(File(path))

    def _open(
        self, source: Any, options: str = "", target: Any = None, features: Any = None
    ) -> None:
        self._chosen = target, features
        self._read(source, options, lambda: self._chosen)

    def _read(self, source: Any, options: str, choose: Callable[[], tuple[Any, Any]]) -> None:
        """`choose` is asked for the target and features once the columns are known."""
        self._source, is_file = source, isinstance(source, File)
        with self._quietly():
            self._bundled.value = source.title if not is_file and source.needs else None
            self._path.value = source.name if is_file and source.contents is None else ""
            self._options.value = options
        self._options.layout.display = None if is_file else "none"
        self._announce("Reading …")
        try:
            loaded = source.read(sources.parse_options(options)) if is_file else source
            self._columns = describe(loaded.table)
        except DoubtError as doubt:
            self._ask(doubt.args)
            self._say(f"{source.name} cannot be read until this is answered. {doubt}")
            return
        except Exception as error:  # Raised from a control, it would reach only the log.
            hint = " Options go in the box above." * ("=" in str(error))
            self._say(f"{source.name if is_file else source.title}: {_explain(error)}{hint}")
            return
        with self._quietly():
            self._path.value = ""  # Entering the same path will now read the file afresh.
        self._loaded = loaded
        wanted = choose()
        target, features = first_choice(self._columns, loaded.question, *wanted)
        is_ours = wanted[1] is None and not loaded.question
        self._omissions = left_out(self._columns, [target, *features]) if is_ours else ""
        self._reading.value = panels.reading(loaded, self._columns, self._omissions)
        self._ask(loaded.questions)
        self._choices.layout.display = None
        self._offer(target, features)

    def _still_chosen(self) -> tuple[Any, Any]:
        target, features = self._chosen
        column = self._columns.get(str(target))
        names = [features] if isinstance(features, str | int) else features or []
        kept = [name for name in map(str, names) if name in self._columns]
        return target if column and column.is_numeric else None, kept or None

    def _offer_again(self) -> None:
        def stays(name: str) -> bool:
            return self._everything.value or not self._columns[name].identifier

        target = self._target.value
        target = target if target is not None and stays(target) else suggest(self._columns)[0]
        self._offer(target, list(filter(stays, self._features.value)))

    def _offer(self, target: str | None, features: list[str]) -> None:
        offered = [
            column
            for column in self._columns.values()
            if self._everything.value or not column.identifier or column.name in [target, *features]
        ]
        with self._quietly():
            self._target.options = [column.name for column in offered if column.is_numeric]
            self._features.options = [(_label(column), column.name) for column in offered]
            self._features.rows = min(len(offered), 13) + 1
            self._target.value, self._features.value = target, features
        self._refit()

    def _remember(self) -> None:
        self._chosen, self._omissions = (self._target.value, self._features.value), ""
        self._refit()

    def _refit(self) -> None:
        if self._loaded is None:
            return
        self._analysis = self._plots = None
        self._report.add_class("neq-stale")
        try:
            chosen = self._target.value, self._features.value
            analysis = analyse(self._loaded, self._columns, *chosen)
            self._analysis, self._plots = analysis, pictures.residual_plots(analysis.result)
            self._report.value = panels.report(analysis, self._plots)
        except Exception as error:
            self._say(_explain(error))
        self._report.remove_class("neq-stale")

    def __repr__(self) -> str:
        title = f"Explorer of {panels.size(self._loaded)}" if self._loaded else "Explorer"
        if not (found := self._analysis):
            return f"{title}\n{self._problem}"
        lines = [title, f"The target is “{found.target}”.", self._omissions, *found.notes]
        opening = "\n".join(filter(None, lines))
        parts = [opening, found.diagnosis, found.result.summary(), "\n".join(found.held_out)]
        return "\n\n".join(map(str, parts))

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        still = {"text/plain": repr(self), "image/png": pictures.still(repr(self), self._plots)}
        return super()._repr_mimebundle_(**kwargs) | still


def _as_source(source: Source, options: dict[str, Any]) -> File | Loaded:
    if not isinstance(source, str | os.PathLike | pd.DataFrame):
        raise ValueError(
            f"Explorer takes a path, a DataFrame or a bundled table's name, not "
            f"{type(source).__name__}. For an open file, write Explorer(read_table(file))."
        )
    if not isinstance(source, pd.DataFrame) and source not in datasets.names():
        return File(os.fspath(source))
    if options:
        raise ValueError(f"{listing(list(options))}: options are for files. Leave them out here.")
    return (
        sources.given(source) if isinstance(source, pd.DataFrame) else sources.bundled(str(source))
    )


def _explain(error: Exception) -> str:
    return str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"


def _label(column: Column) -> str:
    return f"{column.name}  ({column.description})"


def _text_box(description: str, placeholder: str) -> widgets.Text:
    return widgets.Text(description=description, placeholder=placeholder, continuous_update=False)


def _row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children, layout={"flex_flow": "row wrap"})
