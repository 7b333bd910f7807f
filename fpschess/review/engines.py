"""Which UCI engine a review is to use, if any."""

import contextlib
import shutil
from typing import NamedTuple

from fpschess.failure import FailureError
from fpschess.store.folders import typed_path

OWN = "own"


class Engine(NamedTuple):
    command: tuple[str, ...]
    is_required: bool = True
    """Otherwise our own search takes over if it fails."""
    patience_s: float = 10.0


def choose_engine(wish: str | None = None) -> Engine | None:
    """None is our own search. With no wish, it is Stockfish if that is on the path."""
    if wish is None:
        found = shutil.which("stockfish")
        return Engine((found,), is_required=False) if found else None
    if wish == OWN:
        return None
    with contextlib.suppress(OSError):  # a name that is too long
        path = typed_path(wish)
        if found := str(path.absolute()) if path.is_file() else shutil.which(str(path)):
            return Engine((found,))
    raise FailureError(
        f'There is no program called "{wish}". Give --engine the path of a UCI engine, or `{OWN}`.'
    )
