"""Chooses a game's best duels, and says why. Pure, and the same for every kind of duel."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import chess

from chess_rules.evaluation import VALUES
from fpschess.match.recording.playback import Playback
from fpschess.ui.duel.bout import Bout

MOST_DUELS = 5

_WORTH = {kind: round(VALUES.get(kind, 400) / 100) for kind in chess.PIECE_TYPES}
"""In pawns. What hangs on a king is counted apart."""
_LEAST_DEFICIT, _MOST_LEFT, _LEAST_GAP = 0.3, 0.25, 2


class Merit(NamedTuple):
    points: float
    reason: str


class Highlight(NamedTuple):
    ply: int
    points: float
    reason: str
    """Its greatest merit, in words."""


def judged(ply: int, bout: Bout, playback: Playback) -> Highlight:
    merits = [*_of_the_stakes(bout, playback.winner), *_of_the_fight(playback)]
    return Highlight(ply, sum(each.points for each in merits), max(merits).reason)


def best_of(duels: Iterable[Highlight]) -> list[Highlight]:
    """In the game's order. Of two that are as good, the later is taken."""
    return sorted(sorted(duels, key=lambda each: (each.points, each.ply))[-MOST_DUELS:])


def _of_the_stakes(bout: Bout, winner: int) -> Iterator[Merit]:
    won, lost = (bout.pieces[side].piece_type for side in (winner, 1 - winner))
    victor, fallen = bout.piece_name(winner), bout.piece_name(1 - winner)
    yield Merit(_WORTH[lost] / 2, f"{bout.names[winner]} wins" if bout.score else f"The {fallen} falls")
    if bout.outcomes[winner]:
        yield Merit(100, "The deciding duel")
    elif bout.is_decisive:
        yield Merit(5, "The game hung on it")
    if (gap := _WORTH[lost] - _WORTH[won]) >= _LEAST_GAP and chess.KING not in (won, lost):
        yield Merit(2 + gap / 2, f"A {victor} fells a {fallen}")


def _of_the_fight(playback: Playback) -> Iterator[Merit]:
    reserve, winner = playback.duel.reserve, playback.winner
    worlds = playback.worlds
    deficit = max(reserve(world, 1 - winner) - reserve(world, winner) for world in worlds)
    left = reserve(worlds[-1], winner)
    if deficit >= _LEAST_DEFICIT:
        yield Merit(3 + 4 * deficit, "A comeback")
    if left <= _MOST_LEFT:
        yield Merit(4 * (1 - left), "By a hair")
    if any(shot.is_head and not shot.health_left for _, shot in playback.hits if shot.side == winner):
        yield Merit(2, "Ended by a head hit")
