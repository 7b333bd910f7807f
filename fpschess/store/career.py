"""A player's record over the stored games. A game against oneself, in two windows, is no part of it."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import chess

from fpschess.match.options import turn_of
from fpschess.store.marksmanship import Marksmanship, read_marksmanship
from fpschess.store.sql.summaries import Summary

Fate = Literal["won", "drawn", "lost"]


@dataclass
class Career:
    results: Counter[Fate] = field(default_factory=Counter)
    opponents: dict[str, Counter[Fate]] = field(default_factory=lambda: defaultdict(Counter))
    pieces: dict[chess.PieceType, Marksmanship] = field(default_factory=lambda: defaultdict(Marksmanship))
    duels_only: Marksmanship = field(default_factory=Marksmanship)
    """Such a game is stored as the kings' moves, whichever pieces were chosen to fight."""

    @functools.cached_property
    def most_played(self) -> list[tuple[str, Counter[Fate]]]:
        return sorted(self.opponents.items(), key=lambda item: -item[1].total())


def fate_of(game: Summary) -> Fate | None:
    """None for a game that is unfinished or was aborted, and where the player had both sides or neither."""
    outcome = game.outcome
    if outcome is None or outcome.result == "*" or game.color is None or game.is_both_sides:
        return None
    if outcome.winner is None:
        return "drawn"
    return "won" if outcome.winner == turn_of(game.color) else "lost"


def career_of(games: Iterable[Summary]) -> Career:
    career = Career()
    for game in games:
        if game.is_both_sides or game.kept_from:
            continue
        if fate := fate_of(game):
            career.results[fate] += 1
            career.opponents[game.black if game.color == "white" else game.white][fate] += 1
        for piece, marksmanship in read_marksmanship(game.marksmanship):
            (career.duels_only if game.options.duels_only else career.pieces[piece]).add(marksmanship)
    return career
