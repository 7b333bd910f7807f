"""What a seat publishes of a duel. It is immutable, so any thread may ask it for any instant."""

from dataclasses import dataclass
from typing import Generic, NamedTuple

from battle.duel import TICKS_PER_S, Duel, FighterT, Scene, WorldT
from netcode.interpolation import Updates
from netcode.packets import OWN_STEPS_PER_TICK, Sight
from netcode.schedule import Schedule


class Glimpse(NamedTuple, Generic[FighterT, WorldT]):
    scene: Scene[FighterT, WorldT]
    sight: Sight
    """Goes back with a click, so that the referee can redo this very scene."""
    countdown_s: float
    """Until the fight begins; negative once it has."""


@dataclass(frozen=True, slots=True)
class Samples(Generic[FighterT, WorldT]):
    duel: Duel[FighterT, WorldT]
    schedule: Schedule
    side: int
    own_tick: int
    own: tuple[FighterT, ...]
    """One state a tick, ending at `own_tick`."""
    other: Updates[FighterT]
    delay_ticks: float
    world: WorldT

    def at(self, referee_time: float) -> Glimpse[FighterT, WorldT]:
        now_tick = self.schedule.tick_at(referee_time)
        own_tick, own = self._own_at(now_tick - 1)
        earlier, later, fraction = self.other.around(now_tick - self.delay_ticks)
        other = self.duel.blend(self.other.states[earlier], self.other.states[later], fraction)
        return Glimpse(
            Scene(own, other, self.world),
            Sight(own_tick, self.other.ticks[earlier], self.other.ticks[later], fraction),
            (self.schedule.countdown_ticks - now_tick) / TICKS_PER_S,
        )

    def _own_at(self, tick: float) -> tuple[float, FighterT]:
        first_tick, last = self.own_tick - len(self.own) + 1, len(self.own) - 1
        place = max(0, min(last, round((tick - first_tick) * OWN_STEPS_PER_TICK) / OWN_STEPS_PER_TICK))
        before = int(place)
        if before == place:
            return first_tick + place, self.own[before]
        return first_tick + place, self.duel.blend(self.own[before], self.own[before + 1], place - before)
