"""Turns a capture into a duel, which knows no chess, and a duel's standing into data and back."""

import functools
from collections.abc import Mapping
from typing import Any

import chess
import msgspec
from msgspec.structs import replace

from battle.arena.setup import Arena, ArenaSetup
from battle.duel import Standing
from battle.layout import Layout
from battle.pong.state import PongSetup
from battle.registry import AnyDuel, Setup, duel_for
from chess_rules.board import DuelBoard
from fpschess.match.duels.arming import Contender, contenders, kits_for, plain, widths_for, with_tactic
from fpschess.match.duels.board_arena import rally_posts, with_position
from fpschess.match.options import Options
from fpschess.match.state import Checkpoint, PendingDuel


def stage(
    board: DuelBoard,
    capture: chess.Move,
    options: Options,
    arenas: Mapping[str, Arena],
    seed: int = 0,
    has_tactics: bool = True,
) -> PendingDuel:
    pair = contenders(board, capture, options)
    setup: Setup
    if options.duel == "pong":
        setup = PongSetup(widths_for(pair, options), seed)
    else:
        setup = arena_setup(arenas[options.arena], board, capture, pair, options, has_tactics)
    return pending_in(setup, capture)


def pending_in(setup: Setup, capture: chess.Move) -> PendingDuel:
    return PendingDuel(capture.uci(), setup, checkpoint_of(duel_for(setup).opening()))


def arena_setup(
    arena: Arena,
    board: DuelBoard,
    capture: chess.Move,
    pair: tuple[Contender, Contender],
    options: Options,
    has_tactics: bool = True,
) -> ArenaSetup:
    arena = with_position(arena, board, capture) if arena.square_m else arena
    kits = kits_for(pair, options, has_tactics)
    if options.loadout == "champions" and has_tactics:
        attacker, defender = (
            with_tactic(kit, each.piece, rally_posts(arena, board, capture, color))
            for kit, each, color in zip(kits, pair, (board.turn, not board.turn), strict=True)
        )
        kits = attacker, defender
    return ArenaSetup(arena, kits)


def without_tactics(pending: PendingDuel) -> PendingDuel:
    """The same duel, standing as it stands, as release 0.1.0 can fight it."""
    setup = pending.setup
    if not (isinstance(setup, ArenaSetup) and setup.has_tactics):
        return pending
    duel = duel_for(setup := replace(setup, kits=(plain(setup.kits[0]), plain(setup.kits[1]))))
    world, fighters = standing_of(pending.checkpoint, duel)
    attacker, defender = (_as_sent(duel.fighter_layout, each) for each in fighters)
    standing = Standing(_as_sent(duel.world_layout, world), (attacker, defender))
    return replace(pending, setup=setup, checkpoint=checkpoint_of(standing))


def _as_sent(layout: Layout[Any], state: Any) -> Any:
    return layout.unpack(layout.pack(state))[0]


def strengths(pair: tuple[Contender, Contender], options: Options, has_tactics: bool) -> list[str]:
    """What each would bring to the duel, in a word or two."""
    if options.duel == "pong":
        return [f"{width:.1f} wide" for width in widths_for(pair, options)]
    return [f"{kit.health} health" for kit in kits_for(pair, options, has_tactics)]


def checkpoint_of(standing: Standing[Any, Any]) -> Checkpoint:
    attacker, defender = map(_fields_of, standing.fighters)
    return Checkpoint(_fields_of(standing.world), (attacker, defender))


def _fields_of(state: msgspec.Struct) -> dict[str, int | float]:
    """Without those at their defaults: a checkpoint is stored at every hit."""
    defaults = _defaults_of(type(state))
    return {
        name: value for name, value in msgspec.structs.asdict(state).items() if value != defaults.get(name)
    }


@functools.cache
def _defaults_of(state_type: type[msgspec.Struct]) -> dict[str, object]:
    return {field.name: field.default for field in msgspec.structs.fields(state_type)}


def standing_of(checkpoint: Checkpoint, duel: AnyDuel) -> Standing[Any, Any]:
    attacker, defender = (
        msgspec.convert(each, duel.fighter_layout.state_type) for each in checkpoint.fighters
    )
    return Standing(msgspec.convert(checkpoint.world, duel.world_layout.state_type), (attacker, defender))
