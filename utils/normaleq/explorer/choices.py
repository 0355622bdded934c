"""The answers to a file's doubts, as buttons."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from ..tables.notes import Question
from . import panels


def with_choice(options: dict[str, Any], choice: dict[str, Any]) -> dict[str, Any]:
    """Earlier answers stand: lists grow, and so do the options that are by column."""
    merged = options | choice
    for name in options.keys() & choice.keys():
        old, new = options[name], choice[name]
        if isinstance(old, list) and isinstance(new, list):
            merged[name] = list(dict.fromkeys(old + new))
        elif isinstance(old, dict) and isinstance(new, dict):
            merged[name] = old | new
    return merged


def question_boxes(
    questions: Sequence[Question], choose: Callable[[dict[str, Any]], None]
) -> list[widgets.Widget]:
    def button(purpose: str, choice: dict[str, Any]) -> widgets.Button:
        made = widgets.Button(
            description=purpose[0].upper() + purpose[1:], layout={"width": "auto"}
        )
        made.on_click(lambda _: choose(choice))
        return made

    def box(question: Question) -> widgets.HBox:
        finding = widgets.HTML(panels.message(question.finding), layout={"flex": "1 1 560px"})
        buttons = [button(*choice) for choice in question.choices.items()]
        layout = {"flex_flow": "row wrap", "align_items": "center"}
        return widgets.HBox([finding, *buttons], layout=layout)

    return [box(question) for question in questions]
