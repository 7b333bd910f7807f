"""What a seat publishes of a turn duel. It is immutable, and stands where a timed duel's samples do."""

from dataclasses import dataclass, replace
from typing import Any, Generic

from battle.duel import TICKS_PER_S, Sighting
from battle.turns import StateT, TurnDuel
from netcode.packets import Sight
from netcode.samples import Glimpse
from netcode.schedule import Schedule


@dataclass(frozen=True, slots=True)
class TurnMoment(Generic[StateT]):
    """Its times are on this program's clock, or a recording's."""

    state: StateT
    cued_at: float
    changed_at: float
    is_running: bool = False
    """It is not while the duel is frozen, or until the first cue after a countdown."""
    unanswered: tuple[str, ...] = ()
    """This seat's actions that the state does not show yet."""

    def followed_by(self, state: StateT, now: float) -> "TurnMoment[StateT]":
        is_cue = state.cue != self.state.cue
        return replace(
            self,
            state=state,
            cued_at=now if is_cue else self.cued_at,
            changed_at=now if state != self.state else self.changed_at,
            is_running=self.is_running or is_cue,
        )


@dataclass(frozen=True, slots=True)
class TurnSamples(Generic[StateT]):
    duel: TurnDuel[Any, StateT]
    schedule: Schedule
    side: int
    """A spectator has the attacker's."""
    world: TurnMoment[StateT]

    @property
    def last(self) -> Sighting[None, TurnMoment[StateT]]:
        return Sighting(None, None, self.world)

    @property
    def may_act(self) -> bool:
        """For a fighter."""
        return self.world.is_running and self.duel.may_act(self.world.state, self.side)

    def at(self, referee_time: float) -> Glimpse[None, TurnMoment[StateT]]:
        countdown_s = (self.schedule.countdown_ticks - self.schedule.tick_at(referee_time)) / TICKS_PER_S
        return Glimpse(self.last, Sight(0, 0, 0, 0), countdown_s)
