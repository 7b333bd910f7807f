"""What a seat publishes of a duel. It is immutable, so any thread may ask it for any instant."""

import bisect
from typing import Generic, NamedTuple

from msgspec import Struct

from battle.duel import TICKS_PER_S, Duel, FighterT, Foresight, Sighting, WorldT
from netcode.interpolation import Updates
from netcode.packets import OWN_STEPS_PER_TICK, Sight
from netcode.schedule import Schedule

KEPT_TICKS = 32
"""Of one's own fighter: enough to reach back to the world that the referee last told."""


class Glimpse(NamedTuple, Generic[FighterT, WorldT]):
    scene: Sighting[FighterT, WorldT]
    sight: Sight
    """Goes back with a click, so that the referee can redo this very scene."""
    countdown_s: float
    """Until the fight begins; negative once it has."""


class Samples(Struct, Generic[FighterT, WorldT], frozen=True):
    duel: Duel[FighterT, WorldT]
    schedule: Schedule
    side: int
    own_tick: int
    own: tuple[FighterT, ...]
    """One state a tick, ending at `own_tick`."""
    other: Updates[FighterT]
    delay_ticks: float
    worlds: Updates[WorldT]
    own_delay_ticks: float = 1

    @property
    def world(self) -> WorldT:
        """The referee's latest."""
        return self.worlds.states[-1]

    @property
    def last(self) -> Sighting[FighterT, WorldT]:
        return Sighting(self.own[-1], self.other.states[-1], self.world)

    def at(self, referee_time: float) -> Glimpse[FighterT, WorldT]:
        now_tick = self.schedule.tick_at(referee_time)
        own_tick, own = self._own_at(now_tick - self.own_delay_ticks)
        earlier, later, fraction = self.other.around(now_tick - self.delay_ticks)
        other = self.duel.blend(self.other.states[earlier], self.other.states[later], fraction)
        sight = Sight(own_tick, self.other.ticks[earlier], self.other.ticks[later], fraction)
        foresight = self.duel.foresight
        return Glimpse(
            Sighting(own, other, self._foreseen(foresight, sight) if foresight else self.world),
            sight,
            (self.schedule.countdown_ticks - now_tick) / TICKS_PER_S,
        )

    def _foreseen(self, foresight: Foresight[WorldT], sight: Sight) -> WorldT:
        ticks, worlds = self.worlds
        told, lead = dict(zip(ticks, worlds, strict=True)), sight.own_tick - sight.other_tick

        def ahead(tick: int, world: WorldT) -> float:
            """How much later than this tick the world is to be drawn, judging by where it then is."""
            return sight.other_tick + lead * foresight.nearness(self.side, world) - tick

        first = max(0, bisect.bisect(ticks, min(sight.own_tick, sight.other_tick)) - 1)
        world = worlds[first]
        for tick in range(ticks[first], ticks[first] + KEPT_TICKS):
            later = told.get(tick + 1) or self._resolved(world, tick + 1)
            before, after = ahead(tick, world), ahead(tick + 1, later)
            if after < 0:
                return foresight.shown(
                    self.world, world, later, before / (before - after) if before > 0 else 0.0
                )
            world = later
        return foresight.shown(self.world, world, world, 0.0)

    def _resolved(self, world: WorldT, tick: int) -> WorldT:
        if tick <= self.schedule.countdown_ticks:
            return world
        scene = Sighting(self._own_at(tick)[1], self.other.at(tick, self.duel.blend), world)
        return self.duel.resolve(world, scene.fighters(self.side), ())[0]

    def _own_at(self, tick: float) -> tuple[float, FighterT]:
        first_tick, last = self.own_tick - len(self.own) + 1, len(self.own) - 1
        place = max(0, min(last, round((tick - first_tick) * OWN_STEPS_PER_TICK) / OWN_STEPS_PER_TICK))
        before = int(place)
        if before == place:
            return first_tick + place, self.own[before]
        return first_tick + place, self.duel.blend(self.own[before], self.own[before + 1], place - before)
