"""Where a table comes from, and the line of Python that fetches it again."""

import ast
import hashlib
import inspect
import re
import tempfile
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .. import datasets
from ..files import write_new
from ..tables import TableWarning, read_table, source
from ..tables.notes import Question, quote, written
from ..tables.workbook import sheet_names

OPTIONS = list(inspect.signature(read_table).parameters)[1:]
# A first question for each bundled table: a target and its features.
QUESTIONS = {
    "ames": ("price", ["area", "year_built", "quality", "central_air"]),
    "anscombe": ("y2", ["x2"]),
    "countries": ("life_expectancy", ["continent", "gdp_per_head"]),
    "longley": ("employed", ["gnp", "unemployed", "armed_forces", "year"]),
    "penguins": ("body_mass_g", ["species", "flipper_length_mm", "sex"]),
    "revenue": ("revenue", ["last_quarter"]),
    "spectra": ("fat", ["channel_020", "channel_040", "channel_060"]),
    "stars": ("log_luminosity", ["log_temperature"]),
    "wheat": ("dry_matter", ["moisture", "fertiliser"]),
}


@dataclass(frozen=True)
class Loaded:
    title: str
    table: pd.DataFrame
    line: str  # the Python that makes `table`
    needs: str | None = None  # what that line imports from normaleq
    questions: Sequence[Question] = ()  # what read_table warned of
    question: tuple[str, list[str]] | None = None

    @property
    def notes(self) -> list[str]:
        return [str(note) for note in self.table.attrs.get("notes", [])]


@dataclass(frozen=True)
class File:
    """A path, or the name and contents of an upload."""

    name: str
    contents: bytes | None = field(default=None, repr=False)

    def opened(self) -> str | BytesIO:
        return self.name if self.contents is None else BytesIO(self.contents)

    @cached_property
    def sheets(self) -> list[Question]:
        """Which sheet? It stays open to ask, whatever becomes of reading one of them."""
        try:
            data = source.contents(self.opened())
            names = sheet_names(data) if isinstance(data, bytes) else []
        except ValueError:  # It is no workbook, or `read` will say what is wrong.
            return []
        choices = {f"read {quote(name)}": {"sheet": name} for name in names}
        return [Question(f"The workbook has {len(names)} sheets.", choices)] * (len(names) > 1)

    def read(self, options: dict[str, Any]) -> Loaded:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", TableWarning)
            table = read_table(self.opened(), **options)
        path = self.name if self.contents is None else _saved(self.name, self.contents)
        arguments = ", ".join(filter(None, [repr(path), write_options(options)]))
        asked = [q for warning in caught for q in getattr(warning.message, "questions", ())]
        asked = [q for q in asked if not any("sheet" in choice for choice in q.choices.values())]
        return Loaded(self.name, table, f"table = read_table({arguments})", "read_table", asked)


def _saved(name: str, contents: bytes) -> str:
    """Keep an upload where the printed code will find it. Other contents get another name."""
    plain = Path(re.sub(r"[^\w.' -]", "_", name)[-80:].lstrip(".") or "table")
    file = f"{plain.stem}-{hashlib.sha256(contents).hexdigest()[:8]}{plain.suffix}"
    try:
        return _write_once(Path("uploads", file), contents)
    except OSError:  # The notebook's folder is read-only, or the copy there has been edited.
        return _write_once(Path(tempfile.mkdtemp(prefix="normaleq-"), file), contents)


def _write_once(path: Path, contents: bytes) -> str:
    path.parent.mkdir(exist_ok=True)
    if not write_new(path, contents) and path.read_bytes() != contents:
        raise FileExistsError(path)
    return path.as_posix()


def bundled(name: str) -> Loaded:
    line = f"table = datasets.load({name!r})"
    return Loaded(name, datasets.load(name), line, "datasets", question=QUESTIONS.get(name))


def given(table: pd.DataFrame) -> Loaded:
    return Loaded("Your table", table.copy(), "# table is the DataFrame that you gave to Explorer.")


def write_options(options: dict[str, Any]) -> str:
    return written(_plain(options))


def parse_options(text: str) -> dict[str, Any]:
    """Keywords for `read_table`, typed as its messages give them. Only literals are read."""
    try:
        call = ast.parse(f"options({text.strip()})", mode="eval").body
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)) or call.args:
            raise ValueError
        options = {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
    except (SyntaxError, ValueError, TypeError):
        raise ValueError(
            'Could not read the options. Write them as in Python: decimal=",", day_first=True'
        ) from None
    if unknown := [name for name in options if name not in OPTIONS]:
        raise ValueError(f"There is no option {unknown[0]!r}. Choose from: {', '.join(OPTIONS)}.")
    return options


def _plain(value: Any) -> Any:
    """As Python's own lists and numbers, whose repr is a literal."""
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value
