"""Games to review, and engines to review them with."""

import contextlib
import os
import shlex
import sys
from pathlib import Path

import psutil

from fpschess.review.engines import Engine
from fpschess.review.game import review_game
from fpschess.review.process import ReviewProcess
from fpschess.store.replays import stored_replay
from tests.support.games import match, stored
from tests.support.window.desktop import eventually

QUEEN_TO_A_PAWN = "e2e4 e7e6 b1c3 d7d6 d2d3 h7h6 c1e3 a7a6 h2h4 d8g5"
"""Black's last move is the blunder."""


def replay_of(moves, **options):
    return stored_replay(stored(match(moves, **options)))


def reviewed(replay, engine=None):
    """An engine needs the review's own process, which ends it."""
    if engine is None:
        return review_game(replay, None, lambda share: None)
    with contextlib.closing(ReviewProcess(replay, engine)) as process:
        return eventually(process.wait, "the review's end", timeout_s=120)


class Dummy:
    """`tests/support/engine.py` in one of its manners."""

    def __init__(self, manner, folder):
        self._log = folder / "engine.log"
        self._command = sys.executable, str(Path(__file__).with_name("engine.py")), manner, str(self._log)

    def engine(self, **fields):
        return Engine(self._command, **fields)

    def installed(self, folder, name="stockfish"):
        """As a shell script, whose child it then is."""
        folder.mkdir(exist_ok=True)
        (path := folder / name).write_text(f"#!/bin/sh\n{shlex.join(self._command)}\nexit $?\n")
        path.chmod(0o755)
        return path

    @property
    def heard(self):
        return self._log.read_text().splitlines() if self._log.exists() else []

    @property
    def positions(self):
        return [line.removeprefix("position ") for line in self.heard if line.startswith("position")]

    def has_ended(self):
        try:
            return psutil.Process(int(self.heard[0])).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True


def put_on_path(monkeypatch, program):
    monkeypatch.setenv("PATH", str(Path(program).parent), prepend=os.pathsep)
