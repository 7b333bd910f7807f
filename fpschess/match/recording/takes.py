"""A run of a timed duel's ticks as plain data.

It holds states, and no commands: an outcome depends on when those arrived, and states outlast any change to
the physics. Fields go by name, so one that is unknown is passed over, and one that is missing is zero.
"""

import itertools
import operator
import struct
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, structs

from battle.duel import Duel, Means, Shot, Standing
from battle.layout import Layout
from fpschess.match.state import Count
from netcode.authority import Lag, Resolved

MAX_TICKS = 72_000
"""Twenty minutes."""
Ticks = Annotated[int, Meta(ge=1, le=MAX_TICKS)]

_LAG_STEPS = 16
_Change = Annotated[int, Meta(gt=-(2**32), lt=2**32)]
_LagSteps = Annotated[int, Meta(ge=0, le=60 * _LAG_STEPS)]


class Column(Struct, frozen=True):
    """One field, in whole steps. Each tick has its difference from the tick before, which packs well."""

    steps_per_unit: Annotated[float, Meta(ge=1, le=1e6)]
    changes: tuple[_Change, ...]

    def values(self) -> list[float]:
        steps = itertools.accumulate(self.changes)
        return list(steps) if self.steps_per_unit == 1 else [each / self.steps_per_unit for each in steps]


Track = Annotated[dict[str, Column], Meta(max_length=200)]


class TakenShot(NamedTuple):
    tick: Count
    side: Annotated[int, Meta(ge=0, le=1)]
    health_left: Count | None
    damage: Count
    is_head: bool
    means: Means
    own_lag: _LagSteps
    other_lag: _LagSteps


class Take(Struct, frozen=True):
    ticks: Ticks
    world: Track
    fighters: tuple[Track, Track]
    shots: Annotated[tuple[TakenShot, ...], Meta(max_length=MAX_TICKS)]

    def __post_init__(self) -> None:
        columns = (column for track in (self.world, *self.fighters) for column in track.values())
        if any(len(column.changes) != self.ticks for column in columns):
            raise ValueError("a field has too few ticks, or too many")
        if any(shot.tick >= self.ticks for shot in self.shots):
            raise ValueError("a shot comes after the end")


def take_of(duel: Duel[Any, Any], ticks: Sequence[Resolved]) -> Take:
    worlds, fighters = zip(*(tick.standing for tick in ticks), strict=True)
    attacker, defender = (_track_of(duel.fighter_layout, each) for each in zip(*fighters, strict=True))
    shots = (
        TakenShot(number, *shot, round(lag.own_ticks * _LAG_STEPS), round(lag.other_ticks * _LAG_STEPS))
        for number, tick in enumerate(ticks)
        for shot, lag in tick.shots
    )
    return Take(len(ticks), _track_of(duel.world_layout, worlds), (attacker, defender), tuple(shots))


def ticks_of(duel: Duel[Any, Any], take: Take) -> list[Resolved]:
    worlds = _states_of(duel.world_layout, take.world, take.ticks)
    fighters = zip(
        *(_states_of(duel.fighter_layout, each, take.ticks) for each in take.fighters), strict=True
    )
    ticks = [Resolved(Standing(world, pair)) for world, pair in zip(worlds, fighters, strict=True)]
    for each in take.shots:
        shot = Shot(each.side, each.health_left, each.damage, each.is_head, each.means)
        lag, tick = Lag(each.own_lag / _LAG_STEPS, each.other_lag / _LAG_STEPS), ticks[each.tick]
        ticks[each.tick] = tick._replace(shots=(*tick.shots, (shot, lag)))
    return ticks


def check_ranges(duel: Duel[Any, Any], take: Take) -> None:
    """Raises ValueError for a state that no duel could have sent to a screen."""
    tracks = (duel.world_layout, take.world), *((duel.fighter_layout, each) for each in take.fighters)
    for layout, track in tracks:
        for name in track.keys() & layout.fields.keys():
            (code, scale), column = layout.fields[name], track[name]
            steps, ratio = list(itertools.accumulate(column.changes)), scale / column.steps_per_unit
            try:
                struct.pack(2 * code, round(min(steps) * ratio), round(max(steps) * ratio))
            except struct.error:
                raise ValueError(f"its {name} is out of range") from None
            if scale == 1 != column.steps_per_unit:
                raise ValueError(f"its {name} is no whole number")


def _track_of(layout: Layout[Any], states: Sequence[Any]) -> Track:
    track, names = {}, layout.state_type.__struct_fields__
    for name, values in zip(names, zip(*map(structs.astuple, states), strict=True), strict=True):
        if name in layout.fields and any(values):
            scale = layout.fields[name][1]
            steps = [round(value * scale) for value in values]
            track[name] = Column(scale, tuple(map(operator.sub, steps, [0, *steps])))
    return track


def _states_of(layout: Layout[Any], track: Track, ticks: int) -> list[Any]:
    columns = (
        track[name].values() if name in track and name in layout.fields else [0] * ticks
        for name in layout.state_type.__struct_fields__
    )
    return list(map(layout.state_type, *columns))
