"""A player's record over the stored games. A game against oneself, in two windows, is no part of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import chess

from chess_rules.board import BOARDS
from fpschess.match.options import turn_of
from fpschess.match.state import other_role
from fpschess.store.games import StoredGame

Fate = Literal["won", "drawn", "lost"]


@dataclass
class Marksmanship:
    duels: int = 0
    won: int = 0
    shots: int = 0
    hits: int = 0


@dataclass
class Career:
    results: Counter[Fate] = field(default_factory=Counter)
    opponents: dict[str, Counter[Fate]] = field(default_factory=lambda: defaultdict(Counter))
    pieces: dict[chess.PieceType, Marksmanship] = field(default_factory=lambda: defaultdict(Marksmanship))


def fate_of(game: StoredGame) -> Fate | None:
    """None for a game that is unfinished or was aborted."""
    outcome = game.state.outcome
    if outcome is None or outcome.result == "*":
        return None
    if outcome.winner is None:
        return "drawn"
    return "won" if outcome.winner == turn_of(game.state.color(game.claim.role)) else "lost"


def career_of(games: Iterable[StoredGame]) -> Career:
    career = Career()
    for game in games:
        if game.is_both_sides:
            continue
        if fate := fate_of(game):
            career.results[fate] += 1
            career.opponents[game.state.name(game.state.color(other_role(game.claim.role)))][fate] += 1
        _add_duels(career, game)
    return career


def _add_duels(career: Career, game: StoredGame) -> None:
    state = game.state
    board, own = BOARDS[state.options.rules](state.options.fen), turn_of(state.color(game.claim.role))
    for ply in state.plies:
        move, is_attacker = ply.move, board.turn == own
        if ply.tallies and (
            kind := board.piece_type_at(move.from_square if is_attacker else board.defender_square(move))
        ):
            record, (shots, hits) = career.pieces[kind], ply.tallies[0 if is_attacker else 1]
            record.duels += 1
            record.won += (ply.duel == "won") == is_attacker
            record.shots += shots
            record.hits += hits
        board.push(move)
