"""Plays a seat's chess. The search runs elsewhere, since a busy thread would starve the network's."""

import multiprocessing
import os
import random
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor

from chess_rules.search import STRENGTHS, choose_move
from fpschess.match import messages as m
from fpschess.match.options import Options, turn_of
from fpschess.match.play import AFTERMATH_S
from fpschess.match.scoresheet import board_after
from fpschess.match.state import Ply
from fpschess.match.view import View

_HURRY_MS = 20_000


class ChessBot:
    def __init__(self, level: int, seed: int, thinker: Executor) -> None:
        self._level, self._thinker = level, thinker
        self._chance = random.Random(seed)
        self._position: tuple[str, tuple[Ply, ...]] | None = None
        self._thought: Future[str] | None = None
        self._answered = 0

    def play(self, view: View, now: float) -> Iterator[m.Request]:
        state = view.state
        if state.offer and state.offer.by != view.role and state.offer.number != self._answered:
            self._answered = state.offer.number
            yield m.Reply(state.offer.number, accept=state.offer.kind != "draw")
        if not view.may_move or (view.aftermath and now - view.aftermath.at < AFTERMATH_S):
            return
        if self._thought is None or self._position != (state.id, state.plies):
            self._position = state.id, state.plies
            left_ms = state.clocks and state.clocks.left_ms(turn_of(view.color), view.referee_time(now))
            level = min(self._level, 2) if left_ms is not None and left_ms < _HURRY_MS else self._level
            self._thought = self._thinker.submit(
                think, state.options, state.plies, level, self._chance.getrandbits(32)
            )
        if self._thought.done():
            yield m.Move(len(state.plies) + 1, self._thought.result())


def think(options: Options, plies: tuple[Ply, ...], level: int, seed: int) -> str:
    return choose_move(board_after(options, plies), STRENGTHS[level], options.duel != "off", seed).uci()


def start_thinker() -> ProcessPoolExecutor:
    # Forking a program that has threads and a window is unsafe, and Windows cannot fork at all.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_follow_parent)


def _follow_parent() -> None:
    """Leaves Ctrl+C to the game, and ends with it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait_for_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait_for_parent, daemon=True).start()
