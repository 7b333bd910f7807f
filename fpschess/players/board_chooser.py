"""Chooses the game that a big screen follows: one with a duel, until that has been seen out."""

import math
from collections.abc import Iterator

from fpschess.match import messages as m
from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.seat.view import View

_ASK_S = 1.0  # a spectator may not ask much more often


class BoardChooser:
    def __init__(self) -> None:
        self._asked_at = -math.inf

    def play(self, view: View, now: float) -> Iterator[m.Request]:
        game = view.followed
        is_on = game is not None and game.phase == "playing"
        is_gripping = (is_on and game and game.duel and not game.is_halted) or (
            view.aftermath and now - view.aftermath.at < AFTERMATH_S
        )
        if is_gripping or view.host_lost_at is not None or now - self._asked_at < _ASK_S:
            return
        others = [each for each in view.glances if not (each.outcome or (game and each.game == game.id))]
        duels = [each for each in others if each.state == "duel"]
        if wanted := duels or ([] if is_on else others):
            self._asked_at = now
            yield m.Follow(wanted[0].game)
