"""The command that films a duel, or a game's highlights."""

import contextlib
import sys
import time
from argparse import Namespace
from pathlib import Path

from fpschess.cli import console
from fpschess.cli.interrupts import STOPPED, stopping_in_order
from fpschess.cli.stored.sources import loaders_for
from fpschess.failure import FailureError, UsageError
from fpschess.store.folders import Folders, typed_path
from fpschess.store.replays import Replay
from fpschess.ui.film.background import BackgroundFilming
from fpschess.ui.film.order import SUFFIXES, FilmOrder

_LOOK_S = 0.1


def clip(call: Namespace, folders: Folders) -> int:
    path = typed_path(call.file)
    if path.suffix.lower() not in SUFFIXES:
        raise UsageError(f"{path} must end in {' or '.join(SUFFIXES)}, which tells the clip's format.")
    replay = _replay_in(call.source, folders)
    order = FilmOrder(replay, call.ply, path, call.camera, "replace" if call.force else "refuse")
    filming = BackgroundFilming(order, folders.log)
    with stopping_in_order(), contextlib.closing(_Progress()) as progress:
        try:
            filming.start()
            while not filming.has_ended:
                time.sleep(_LOOK_S)
                progress.show(filming.share)
        finally:
            filming.cancel()
    if not isinstance(saved := filming.outcome, Path):
        raise saved or FailureError(STOPPED)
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
        self._shown = 0

    def show(self, share: float) -> None:
        percent = int(share * 100) if self._is_terminal else int(share * 10) * 10
        if percent != self._shown:
            self._shown = percent
            console.warn(f"Filming: {percent}%", end="\r" if self._is_terminal else "\n")

    def close(self) -> None:
        if self._is_terminal and self._shown:
            console.warn("")
