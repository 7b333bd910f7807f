"""When a duel's ticks fall on the referee's clock, and the limits that both ends count in ticks."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from battle.duel import TICKS_PER_S, Command, Duel, FighterT, WorldT

Rate = Literal[20, 60]

DEADLINE_TICKS = 15
"""A command still missing 250 ms after its tick becomes "stand still"."""
REWIND_TICKS = 15
"""How long before a shot's own tick its shooter may have seen the target."""
OWN_REWIND_TICKS = 6
"""The same for the shooter's own place: a frame is drawn a little before the tick that takes its click."""
EXTRAPOLATION_TICKS = 4
MAX_SPAN_TICKS = 20
"""Two updates farther apart than this are not blended."""
EARLY_TICKS = 2
"""How far ahead of the referee's clock a command may be, since no seat's idea of it is exact."""
SHOT_REPEATS = 2


class Schedule(Struct, frozen=True):
    """One unbroken stretch of a duel. The state at tick 0 is given, and command N leads to state N."""

    serial: Annotated[int, Meta(ge=0, le=0xFFFF)]
    """Tells this stretch's packets from those of earlier ones."""
    starts_at: float
    countdown_ticks: Annotated[int, Meta(ge=0, le=3600)]
    rate: Rate

    @property
    def send_ticks(self) -> int:
        return TICKS_PER_S // self.rate

    def tick_at(self, time: float) -> float:
        return (time - self.starts_at) * TICKS_PER_S + 1e-6  # so that time_of(n) falls in tick n

    def time_of(self, tick: int) -> float:
        return self.starts_at + tick / TICKS_PER_S

    def step(
        self, duel: Duel[FighterT, WorldT], side: int, fighter: FighterT, tick: int, command: Command
    ) -> FighterT:
        if tick <= self.countdown_ticks:
            return duel.hold(fighter, command)
        return duel.move(side, fighter, command)
