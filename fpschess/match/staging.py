"""Turns a capture into a duel, which knows no chess, and a duel's standing into data and back."""

from collections.abc import Mapping
from typing import Any

import chess
import msgspec
from msgspec.structs import replace

from battle.arena import tuning
from battle.arena.setup import Arena, ArenaSetup, Kit
from battle.duel import Standing
from battle.registry import AnyDuel, duel_for
from chess_rules.board import DuelBoard
from fpschess.match.options import Options
from fpschess.match.state import Checkpoint, PendingDuel


def stage(
    board: DuelBoard, capture: chess.Move, options: Options, arenas: Mapping[str, Arena]
) -> PendingDuel:
    setup = ArenaSetup(arenas[options.arena], kits_for(board, capture, options))
    return PendingDuel(capture.uci(), setup, checkpoint_of(duel_for(setup).opening()))


def kits_for(board: DuelBoard, capture: chess.Move, options: Options) -> tuple[Kit, Kit]:
    """The attacker's and the defender's."""
    return _kit(board.turn, options), _kit(not board.turn, options)


def _kit(color: chess.Color, options: Options) -> Kit:
    percent = options.handicap[0 if color == chess.WHITE else 1]
    return replace(tuning.CLASSIC, health=tuning.CLASSIC.health * percent // 100)


def checkpoint_of(standing: Standing[Any, Any]) -> Checkpoint:
    attacker, defender = map(msgspec.structs.asdict, standing.fighters)
    return Checkpoint(msgspec.structs.asdict(standing.world), (attacker, defender))


def standing_of(checkpoint: Checkpoint, duel: AnyDuel) -> Standing[Any, Any]:
    attacker, defender = (
        msgspec.convert(each, duel.fighter_layout.state_type) for each in checkpoint.fighters
    )
    return Standing(msgspec.convert(checkpoint.world, duel.world_layout.state_type), (attacker, defender))
