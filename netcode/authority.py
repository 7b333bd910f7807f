"""The referee's side of a duel.

Each fighter moves on its own commands as they arrive, and is forwarded at once. What the two share
waits until both have reached a tick, so damage lands in firing order, whoever is nearer the referee.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from battle.duel import SIDES, TICKS_PER_S, Act, Duel, FighterT, Shot, Standing, WorldT
from netcode.packets import Order, Sight, Snapshot, pack_snapshot, unpack_commands
from netcode.schedule import (
    DEADLINE_TICKS,
    EARLY_TICKS,
    EXTRAPOLATION_TICKS,
    MAX_SPAN_TICKS,
    OWN_REWIND_TICKS,
    REWIND_TICKS,
    SHOT_REPEATS,
    Schedule,
)


class Lag(NamedTuple):
    """For how many ticks before an act its player's screen showed each fighter."""

    own_ticks: float = 0.0
    other_ticks: float = 0.0


class Resolved(NamedTuple):
    """One tick of the fight, as the referee has settled it."""

    standing: Standing[Any, Any]
    shots: tuple[tuple[Shot, Lag], ...] = ()


@dataclass
class Ruling:
    """What came of one call."""

    packets: list[tuple[int, bytes]] = field(default_factory=list)
    """Each with the side that it is for."""
    ticks: list[Resolved] = field(default_factory=list)
    """The countdown's last is the first."""

    @property
    def shots(self) -> list[Shot]:
        return [shot for tick in self.ticks for shot, _ in tick.shots]


class Authority(Generic[FighterT, WorldT]):
    def __init__(
        self, duel: Duel[FighterT, WorldT], schedule: Schedule, standing: Standing[FighterT, WorldT]
    ) -> None:
        self.duel = duel
        self.schedule = schedule
        self.winner: int | None = None
        self.missed_commands = [0, 0]
        self._world = standing.world
        self._resolved_tick = 0
        self._tracks = [[fighter] for fighter in standing.fighters]  # a state for every tick
        self._forwarded: list[set[int]] = [{0}, {0}]
        self._acts: dict[int, list[Act[FighterT]]] = defaultdict(list)
        self._lags: dict[tuple[int, int], Lag] = {}  # by an act's turn and side

    @property
    def standing(self) -> Standing[FighterT, WorldT]:
        tick = self._resolved_tick
        return Standing(self._world, (self._tracks[0][tick], self._tracks[1][tick]))

    def receive(self, side: int, data: bytes, now: float, round_trip_s: float) -> Ruling:
        commands = unpack_commands(data)
        now_tick = self.schedule.tick_at(now)
        moved = self._expire(now_tick)
        if commands.serial == self.schedule.serial and self.winner is None:
            sent_tick = now_tick - round_trip_s / 2 * TICKS_PER_S
            for tick, order in enumerate(commands.orders, commands.first_tick):
                if tick == len(self._tracks[side]) and tick <= now_tick + EARLY_TICKS:
                    self._obey(side, order, sent_tick)
                    moved.add(side)
        return self._rule(moved)

    def advance(self, now: float) -> Ruling:
        return self._rule(self._expire(self.schedule.tick_at(now)))

    def settle(self, now: float) -> Ruling:
        """Plays out all that has been fired, before a freeze: going silent dodges nothing."""
        furthest = max(len(self._tracks[0]) - 1, len(self._tracks[1]) - 1, *self._acts)
        last_tick = min(
            furthest, int(self.schedule.tick_at(now))
        )  # a command sent early must not get in first
        for side in SIDES:
            self._stand_still(side, last_tick)
        return self._rule(set())

    def _expire(self, now_tick: float) -> set[int]:
        overdue = math.ceil(now_tick - 1e-3) - DEADLINE_TICKS - 1
        return {side for side in SIDES if self.winner is None and self._stand_still(side, overdue)}

    def _stand_still(self, side: int, until_tick: int) -> bool:
        track = self._tracks[side]
        missing = range(len(track), until_tick + 1)
        for tick in missing:
            before, rest = track[-1], self.duel.rest(track[-1])
            track.append(self.schedule.step(self.duel, side, before, tick, rest))
            if self.duel.has_acted(before, track[-1]):  # what it had fired flies on
                other = self._tracks[1 - side]
                self._acts[tick].append(Act(side, rest, before, other[min(tick, len(other) - 1)], track[-1]))
        self.missed_commands[side] += sum(tick > self.schedule.countdown_ticks for tick in missing)
        return bool(missing)

    def _obey(self, side: int, order: Order, sent_tick: float) -> None:
        track = self._tracks[side]
        tick = len(track)
        track.append(self.schedule.step(self.duel, side, track[-1], tick, order.command))
        if self.duel.has_acted(track[-2], track[-1]):
            actor = self._between_ticks(side, order.sight.own_tick if order.sight else tick, tick)
            act = Act(side, order.command, actor, self.target_of(side, tick, order.sight), track[-1])
            self._acts[turn := self.turn_of(tick, sent_tick)].append(act)
            self._lags[turn, side] = _lag_of(order.sight, tick)

    def turn_of(self, tick: int, sent_tick: float) -> int:
        """An act's place in the firing order. Holding a packet back, or backdating it, gains nothing."""
        return max(tick, math.floor(sent_tick) - SHOT_REPEATS)

    def target_of(self, side: int, tick: int, sight: Sight | None) -> FighterT:
        """The other fighter as that side drew it, if it can have; else the nearest that is allowed."""
        track, forwarded = self._tracks[1 - side], self._forwarded[1 - side]
        if sight is None:
            return track[-1]
        if sight.other_tick < tick - REWIND_TICKS:
            return track[min(tick - REWIND_TICKS, len(track) - 1)]
        is_possible = (
            {sight.earlier, sight.later} <= forwarded
            and sight.later - sight.earlier <= MAX_SPAN_TICKS
            and sight.other_tick <= sight.later + EXTRAPOLATION_TICKS + 0.01
        )
        if not is_possible:
            return track[-1]
        return self.duel.blend(track[sight.earlier], track[sight.later], sight.fraction)

    def _between_ticks(self, side: int, drawn_tick: float, tick: int) -> FighterT:
        drawn_tick = max(drawn_tick, tick - OWN_REWIND_TICKS, 0)
        before, track = min(int(drawn_tick), tick - 1), self._tracks[side]
        return self.duel.blend(track[before], track[before + 1], drawn_tick - before)

    def _rule(self, moved: set[int]) -> Ruling:
        ruling = Ruling(ticks=self._resolve())
        has_fired = any(tick.shots for tick in ruling.ticks)
        for side in SIDES:
            if has_fired or 1 - side in moved:
                ruling.packets.append((side, self._snapshot_for(side)))
        return ruling

    def _resolve(self) -> list[Resolved]:
        resolved = []
        attacker, defender = self._tracks
        while self.winner is None and self._resolved_tick + 1 < min(len(attacker), len(defender)):
            tick = self._resolved_tick = self._resolved_tick + 1
            if tick > self.schedule.countdown_ticks:
                acts = sorted(self._acts.pop(tick, ()), key=lambda act: act.side)
                self._world, fired = self.duel.resolve(self._world, (attacker[tick], defender[tick]), acts)
                shots = tuple((shot, self._lags.get((tick, shot.side), Lag())) for shot in fired)
                resolved.append(Resolved(self.standing, shots))
                self.winner = self.duel.winner(self._world)
            elif tick == self.schedule.countdown_ticks:
                resolved.append(Resolved(self.standing))
        return resolved

    def _snapshot_for(self, side: int) -> bytes:
        self._forwarded[1 - side].add(len(self._tracks[1 - side]) - 1)
        return pack_snapshot(self.duel, self.snapshot(side))

    def snapshot(self, side: int) -> Snapshot:
        own, other = self._tracks[side], self._tracks[1 - side]
        return Snapshot(self.schedule.serial, len(own) - 1, len(other) - 1, own[-1], other[-1], self._world)


def _lag_of(sight: Sight | None, tick: int) -> Lag:
    if sight is None:
        return Lag()
    return Lag(
        max(0.0, min(tick - sight.own_tick, OWN_REWIND_TICKS)),
        max(0.0, min(tick - sight.other_tick, REWIND_TICKS)),
    )
