"""A player whose games are short, and end in every way: a few moves, perhaps a duel, then a result."""

import random
from collections.abc import Iterator

from fpschess.match import messages as m
from fpschess.match.game.scoresheet import board_after
from fpschess.match.seat.view import View

_THOUGHT_S = 1.0
_DUEL, _RESIGNATION, _DRAW = 0.1, 0.25, 0.15


class BriefPlayer:
    def __init__(self, seed: int) -> None:
        self._chance, self._acted_at = random.Random(seed), 0.0

    def play(self, view: View, now: float) -> Iterator[m.Request]:
        if (
            view.phase != "playing"
            or view.is_paused
            or not view.is_mover
            or abs(now - self._acted_at) < _THOUGHT_S
        ):
            return
        self._acted_at, game, chance = now, view.game, self._chance
        if game.offer and game.offer.by != view.color:
            yield m.Reply(game.offer.number, accept=True)
        elif not view.may_move or game.offer:
            return
        elif chance.random() < _RESIGNATION:
            yield m.Resign()
        elif chance.random() < _DRAW:
            yield m.Propose("draw")
        else:
            board, fights = board_after(game.options, game.plies), chance.random() < _DUEL
            moves = [each for each in board.legal_moves if board.is_capture(each) == fights]
            yield m.Move(len(game.plies) + 1, chance.choice(moves or list(board.legal_moves)).uci())
