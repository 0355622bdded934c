"""An upload button that sends its file in pieces.

Jupyter's websocket closes, with no word to the kernel or the user, on a message of over 10 MiB.
`ipywidgets.FileUpload` sends a file as one message, and cannot look at its size first.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..labs.assets import bundle
from ..tables.source import SIZE_LIMIT, check_size
from .sources import File

FOLDER = Path(__file__).parent


class Upload(anywidget.AnyWidget):
    _esm = bundle(FOLDER / "upload.js")
    _css = (FOLDER / "explorer.css").read_text(encoding="utf-8")
    _limit = traitlets.Int(SIZE_LIMIT).tag(sync=True)

    def __init__(self, on_file: Callable[[File], None], on_news: Callable[[str], None]) -> None:
        super().__init__()
        self._on_file, self._on_news = on_file, on_news
        self._pieces: list[bytes] = []
        self.on_msg(self._receive)

    def _receive(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        name, size = message["name"], message["size"]
        if message["step"] == "start":
            self._pieces = []
            self._on_news(f"Reading {name} …")
        elif message["step"] == "piece":
            self._pieces.append(bytes(buffers[0]))
        else:
            contents, self._pieces = b"".join(self._pieces), []
            try:
                check_size(size, name)
                if len(contents) != size:
                    raise ValueError(f"Only part of {name} arrived. Upload it again.")
            except ValueError as error:
                self._on_news(str(error))
            else:
                self._on_file(File(name, contents))
