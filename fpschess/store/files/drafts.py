"""A file that is long in the making. It has no name until it is whole, so not even a crash leaves a part."""

import contextlib
import secrets
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Literal

from fpschess.failure import FailureError

IfTaken = Literal["refuse", "replace", "rename"]
"""What becomes of a name that another file has."""

_MOST_NAMESAKES = 10_000


def write_whole(path: Path, if_taken: IfTaken, write: Callable[[IO[bytes]], None]) -> Path:
    """Returns where it went. Raises FailureError, before `write` if the path itself is the cause."""
    try:
        with tempfile.TemporaryFile(dir=_place_for(path, if_taken).parent) as draft:
            write(draft)
            return _publish(draft, _place_for(path, if_taken))  # the name may have been taken meanwhile
    except OSError as error:
        raise FailureError(f"{path} cannot be written: {error.strerror}.") from error


def _place_for(path: Path, if_taken: IfTaken) -> Path:
    if not path.parent.is_dir():
        raise FailureError(f"{path} cannot be written: there is no folder {path.parent}.")
    if not path.exists():
        return path
    if if_taken == "rename":
        others = (path.with_stem(f"{path.stem}-{number}") for number in range(2, _MOST_NAMESAKES))
        if free := next((each for each in others if not each.exists()), None):
            return free
        raise FailureError(f"{path.parent} has too many files called {path.stem}. Move some away.")
    if not path.is_file():
        raise FailureError(f"{path} cannot be written: it is {'a folder' if path.is_dir() else 'no file'}.")
    if if_taken == "refuse":
        raise FailureError(f"{path} already exists. Choose another name, or add --force to replace it.")
    return path.resolve() if path.is_symlink() else path


def _publish(draft: IO[bytes], path: Path) -> Path:
    """Not every system can name a nameless file, so it is copied."""
    part = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        draft.seek(0)
        with part.open("xb") as file:
            shutil.copyfileobj(draft, file)
        part.replace(path)
    finally:
        with contextlib.suppress(OSError):
            part.unlink()
    return path
