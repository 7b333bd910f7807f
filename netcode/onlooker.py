"""A spectator's side of a duel: both fighters are interpolated, at one delay, and nothing is sent."""

import math
from typing import Generic

from battle.duel import ATTACKER, Duel, FighterT, Standing, WorldT
from netcode.interpolation import Interpolation, Updates
from netcode.packets import serial_of_snapshot, unpack_snapshot
from netcode.replica import Control
from netcode.samples import KEPT_TICKS, Samples
from netcode.schedule import Schedule


class Onlooker(Generic[FighterT, WorldT]):
    """It stands where a player's seat has a replica. Its samples are from the attacker's side."""

    next_tick_at = math.inf

    def __init__(
        self, duel: Duel[FighterT, WorldT], schedule: Schedule, standing: Standing[FighterT, WorldT]
    ) -> None:
        self.schedule = schedule
        self._duel = duel
        self._tracks = [Interpolation(schedule, fighter) for fighter in standing.fighters]
        self._worlds = Updates((0,), (standing.world,))
        self._samples = self._sampled()

    def samples(self) -> Samples[FighterT, WorldT]:
        return self._samples

    def control(self, control: Control, now: float) -> None:
        pass

    def advance(self, now: float) -> None:
        pass

    def receive(self, data: bytes, now: float) -> None:
        if serial_of_snapshot(data) != self.schedule.serial:
            return
        snapshot = unpack_snapshot(self._duel, data)
        news = (snapshot.own_tick, snapshot.own), (snapshot.other_tick, snapshot.other)
        for track, (tick, fighter) in zip(self._tracks, news, strict=True):
            track.add(tick, fighter, self.schedule.tick_at(now))
            for _ in range(self.schedule.send_ticks):
                track.step()
        self._worlds = self._worlds.including(min(snapshot.own_tick, snapshot.other_tick), snapshot.world)
        self._samples = self._sampled()

    def _sampled(self) -> Samples[FighterT, WorldT]:
        attacker, defender = (track.updates for track in self._tracks)
        delay_ticks, last = max(track.delay_ticks for track in self._tracks) + 1, attacker.ticks[-1]
        own = tuple(
            attacker.at(tick, self._duel.blend) for tick in range(max(0, last - KEPT_TICKS), last + 1)
        )
        return Samples(
            self._duel, self.schedule, ATTACKER, last, own, defender, delay_ticks, self._worlds, delay_ticks
        )
