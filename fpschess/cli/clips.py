"""The command that films a duel, or a game's highlights."""

import contextlib
import sys
from argparse import Namespace
from pathlib import Path

from fpschess.cli import console
from fpschess.cli.interrupts import stopping_in_order
from fpschess.cli.sources import loaders_for
from fpschess.failure import FailureError, UsageError
from fpschess.store.folders import Folders
from fpschess.store.replays import Replay
from fpschess.ui.film.order import SUFFIXES, Order


def clip(call: Namespace, folders: Folders) -> int:
    path = Path(call.file).expanduser()
    if path.suffix.lower() not in SUFFIXES:
        raise UsageError(f"{path} must end in {' or '.join(SUFFIXES)}, which tells the clip's format.")
    replay = _replay_in(call.source, folders)
    order = Order(replay, call.ply, path, call.camera, "replace" if call.force else "refuse")
    from fpschess.ui.film.filming import film  # a mistaken call should not wait for PyAV and pygame

    with stopping_in_order(), contextlib.closing(_Progress()) as progress:
        saved = film(order, progress.show)
    console.warn(f"Saved as {saved} ({saved.stat().st_size / 1e6:.1f} MB).")
    return 0


def _replay_in(source: str, folders: Folders) -> Replay:
    replay = next(iter(loaders_for(source, folders)))()
    if not replay.id:
        raise FailureError(f"{source} is PGN, which holds no recordings. Name an .fpschess file or an ID.")
    for trouble in replay.troubles:
        console.warn(trouble)
    return replay


class _Progress:
    """A terminal has one line that counts up. Anything else gets a line for each tenth."""

    def __init__(self) -> None:
        self._is_terminal = bool(sys.stderr and sys.stderr.isatty())
        self._shown: int | None = None

    def show(self, share: float) -> None:
        percent = int(share * 100) if self._is_terminal else int(share * 10) * 10
        if percent != self._shown:
            self._shown = percent
            console.warn(f"Filming: {percent}%", end="\r" if self._is_terminal else "\n")

    def close(self) -> None:
        if self._is_terminal and self._shown is not None:
            console.warn("")
