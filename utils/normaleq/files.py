"""Writes that are whole or absent, even if the disk fills or the program is killed."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    """A complete, hidden file beside `path`. One renaming then puts it in place."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes, *, only_over: bytes | None = None) -> bool:
    """Write a file, or replace it, if need be only while it holds `only_over`. Says if it did."""
    path = path.resolve()  # A link stays a link.
    with _draft(path, content) as draft:
        if only_over is not None and not (path.exists() and path.read_bytes() == only_over):
            return False
        if path.exists() and os.name != "nt":  # There, a read-only draft could not be removed.
            shutil.copymode(path, draft)
        draft.replace(path)
    return True


def write_new(path: Path, content: bytes) -> bool:
    """Write a file only if nothing has that name. Says whether it did."""
    if os.path.lexists(path):
        return False
    with _draft(path, content) as draft:
        if is_free := not os.path.lexists(path):  # Writing the draft took time.
            draft.rename(path)
    return is_free
