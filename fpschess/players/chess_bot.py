"""Plays a seat's chess. The search runs elsewhere, since a busy thread would starve the network's."""

import math
import random
import time
from collections.abc import Iterator
from concurrent.futures import Executor, Future

from chess_rules.search import STRENGTHS, choose_move
from fpschess.match import messages as m
from fpschess.match.game.scoresheet import board_after
from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.options import Options, turn_of
from fpschess.match.seat.view import View
from fpschess.match.state import Offer, Ply
from fpschess.players.odds import Odds

MAX_THOUGHT_S = 2.7  # of the 3 s that a move may take, the rest is for getting there and back

_MOVES_TO_GO = 40


class ChessBot:
    def __init__(self, level: int, seed: int, thinker: Executor, pause_s: float = 0.0) -> None:
        self._level, self._thinker, self._pause_s = level, thinker, pause_s
        self._not_before = 0.0
        self._chance = random.Random(seed)
        self._position: tuple[str, tuple[Ply, ...]] | None = None
        self._thought: Future[str] | None = None
        self._answered: Offer | None = None

    def play(self, view: View, now: float) -> Iterator[m.Request]:
        if (game := view.followed) is None or not view.is_mover or view.host_lost_at is not None:
            self._answered = None  # a referee that starts again may number its offers alike
            return
        offer, answered = game.offer, self._answered
        self._answered = offer
        if offer and offer.by != view.color and offer != answered:
            yield m.Reply(offer.number, accept=offer.kind != "draw")
        if not view.may_move or (view.aftermath and now - view.aftermath.at < AFTERMATH_S):
            return
        if self._thought is None or self._position != (game.id, game.plies):
            self._position = game.id, game.plies
            left_ms = game.clocks and game.clocks.left_ms(turn_of(view.color), view.referee_time(now))
            time_s = min(MAX_THOUGHT_S, math.inf if left_ms is None else left_ms / 1000 / _MOVES_TO_GO)
            self._not_before, until = now + min(self._pause_s, time_s), time.time() + time_s
            self._thought = self._thinker.submit(
                think, game.options, game.plies, self._level, self._chance.getrandbits(32), until
            )
        if self._thought.done() and now >= self._not_before:
            yield m.Move(len(game.plies) + 1, self._thought.result())


def think(options: Options, plies: tuple[Ply, ...], level: int, seed: int, until: float = math.inf) -> str:
    """`until` is Unix time, which is the same in every process."""
    board, odds = board_after(options, plies), None if options.duel == "off" else Odds(options, plies).of
    return choose_move(board, STRENGTHS[level], odds, seed, lambda: time.time() > until).uci()
