"""A duel's standing as plain data, and back."""

import functools
from typing import Any

import msgspec
from msgspec.structs import replace

from battle.duel import Duel, Standing
from battle.turns import TurnDuel, TurnState
from fpschess.match.kinds.registry import duel_for
from fpschess.match.state import Checkpoint, Fields, PendingDuel

NO_CHECKPOINT = Checkpoint({}, ({}, {}))
"""That of a turn duel, which has a state in its place."""


def fields_of(state: TurnState) -> Fields:
    fields: Fields = msgspec.to_builtins(state)
    return fields


def state_of(fields: Fields, duel: TurnDuel[Any, Any]) -> Any:
    """Raises ValueError."""
    return msgspec.convert(fields, duel.state_type)


def as_known_to(pending: PendingDuel, viewer: int | None) -> PendingDuel:
    """Without what that side, or a spectator, may not know."""
    if not (pending.state and isinstance(duel := duel_for(pending.setup), TurnDuel)):
        return pending
    return replace(pending, state=fields_of(duel.view_for(state_of(pending.state, duel), viewer)))


def checkpoint_of(standing: Standing[Any, Any]) -> Checkpoint:
    attacker, defender = map(_numbers_of, standing.fighters)
    return Checkpoint(_numbers_of(standing.world), (attacker, defender))


def _numbers_of(state: msgspec.Struct) -> dict[str, int | float]:
    """Without those at their defaults: a checkpoint is stored at every hit."""
    defaults = _defaults_of(type(state))
    return {
        name: value for name, value in msgspec.structs.asdict(state).items() if value != defaults.get(name)
    }


@functools.cache
def _defaults_of(state_type: type[msgspec.Struct]) -> dict[str, object]:
    return {field.name: field.default for field in msgspec.structs.fields(state_type)}


def standing_of(checkpoint: Checkpoint, duel: Duel[Any, Any]) -> Standing[Any, Any]:
    attacker, defender = (
        msgspec.convert(each, duel.fighter_layout.state_type) for each in checkpoint.fighters
    )
    return Standing(msgspec.convert(checkpoint.world, duel.world_layout.state_type), (attacker, defender))
