"""Turns a capture into a duel, which knows no chess."""

from collections.abc import Mapping

import chess

from battle.arena.setup import Arena
from battle.turns import TurnDuel
from chess_rules.board import DuelBoard
from fpschess.match.duels.checkpoints import NO_CHECKPOINT, checkpoint_of
from fpschess.match.duels.matchup import matchup_of
from fpschess.match.kinds.kind import Capture
from fpschess.match.kinds.registry import Setup, duel_for
from fpschess.match.options import Options
from fpschess.match.state import PendingDuel


def stage(
    board: DuelBoard, capture: chess.Move, options: Options, arenas: Mapping[str, Arena], seed: int = 0
) -> PendingDuel:
    """As a game's first duel."""
    matchup = matchup_of(board, capture, options)
    setup = options.kind_after(0).set_up(matchup, Capture(board, capture, arenas, options.arena, seed))
    return pending_in(setup, capture)


def pending_in(setup: Setup, capture: chess.Move) -> PendingDuel:
    duel = duel_for(setup)
    checkpoint = NO_CHECKPOINT if isinstance(duel, TurnDuel) else checkpoint_of(duel.opening())
    return PendingDuel(capture.uci(), setup, checkpoint)
