"""Whose clock runs, and what a player gets back of the time that the network took."""

import math

import chess
from msgspec.structs import replace

from chess_rules.board import DuelBoard
from chess_rules.clocks import TimeControl
from fpschess.match.options import turn_of
from fpschess.match.state import Absence, AbsenceCause, Game

FREE_PLIES = 2
"""The clocks start once each side has moved; until then the game can be aborted."""
AFTERMATH_S = 1.6
"""The screens linger on a duel's end, and no clock runs meanwhile."""
FREE_ABSENCE_S = 90
"""For each player, in a game. Beyond it, that player's clock runs while they are away."""

# Of one absence. A new invite takes both players' time, so only as much counts as a hiccup could last.
_COUNTED_S: dict[AbsenceCause, float] = {"dropped": math.inf, "by invite": 30.0, "excused": 0.0}
_MAX_GAIN_S = 1.0
_FIRST_MOVES, _SAVED_MOVES = 3, 7


class LagQuota:
    """Bounds what one player is credited, since only its own program knows how long it really thought.

    The figures are Lichess's: the quota gains more a move in a longer game, from 0.39 s at 1+0 up to 1 s.
    """

    def __init__(self, control: TimeControl | None) -> None:
        game_s = control.base_s + 40 * control.increment_s if control else 0
        self._gain_s = min(_MAX_GAIN_S, 0.15 + 0.004 * game_s)
        self.left_s = _FIRST_MOVES * self._gain_s

    def take(self, lag_s: float) -> float:
        """Once a move. Returns how much of that lag is credited."""
        credit_s = max(0.0, min(lag_s, self.left_s))
        self.left_s = min(self.left_s - credit_s + self._gain_s, _SAVED_MOVES * self._gain_s)
        return credit_s


def away_s(game: Game, absence: Absence, now: float) -> float:
    """In all, with as much of this absence as counts."""
    return game.team(absence.color).away_s + min(now - absence.since, _counts_for_s(game, absence))


def _counts_for_s(game: Game, absence: Absence) -> float:
    return 0.0 if game.pause else _COUNTED_S[absence.cause]


def due_to_run(game: Game, board: DuelBoard, now: float) -> chess.Color | None:
    if game.phase != "playing" or len(game.plies) < FREE_PLIES or game.pause:
        return None
    if not game.absences:
        return None if game.duel else board.turn
    overdue = [
        turn_of(each.color)
        for each in game.absences
        if now - each.since < _counts_for_s(game, each) and away_s(game, each, now) >= FREE_ABSENCE_S
    ]
    return board.turn if board.turn in overdue else next(iter(overdue), None)


def with_clocks_set(game: Game, board: DuelBoard, now: float) -> Game:
    return replace(game, clocks=game.clocks and game.clocks.switched(due_to_run(game, board, now), now))


def with_clocks_stopped(game: Game, now: float) -> Game:
    return replace(game, clocks=game.clocks and game.clocks.switched(None, now))


def with_gap_skipped(game: Game, start: float, end: float) -> Game:
    """As if no time had passed between the two."""
    clocks, gap_s = game.clocks, end - start
    return replace(
        game,
        clocks=clocks and clocks.switched(None, start).switched(clocks.running, end),
        absences=tuple(
            replace(each, since=each.since + gap_s, until=each.until and each.until + gap_s)
            for each in game.absences
        ),
    )
