"""A seat's side of a duel: turns its player's input into commands, and snapshots into samples.

Every time here is on the referee's clock.
"""

import math
from typing import Generic, NamedTuple

from battle.duel import ABILITY, FIRE, JUMP, TACTIC, Command, Duel, FighterT, Standing, WorldT
from netcode.interpolation import Interpolation, Updates
from netcode.packets import Order, Sight, pack_commands, serial_of_snapshot, unpack_snapshot
from netcode.prediction import Prediction
from netcode.samples import Samples
from netcode.schedule import DEADLINE_TICKS, SHOT_REPEATS, Schedule

INPUT_LIFE_S = 0.25
_LAST_TICK = 0xFFFF


class Control(NamedTuple):
    """A player's hands at one moment, and the frame that it was looking at."""

    serial: int
    command: Command
    sight: Sight


class Replica(Generic[FighterT, WorldT]):
    def __init__(
        self,
        duel: Duel[FighterT, WorldT],
        schedule: Schedule,
        side: int,
        standing: Standing[FighterT, WorldT],
        phase: int,
    ) -> None:
        """`phase` says on which ticks this seat sends, so that the two need not send in step."""
        self.schedule = schedule
        self.prediction = Prediction(duel, schedule, side, standing.fighters[side])
        self._duel, self._side, self._phase = duel, side, phase
        self._interpolation = Interpolation(schedule, standing.fighters[1 - side])
        self._worlds = Updates((0,), (standing.world,))
        self._held: Control | None = None
        self._held_at = 0.0
        self._click: Control | None = None
        self._taps = 0
        self._act_tick = 0

    @property
    def next_tick_at(self) -> float:
        return (
            self.schedule.time_of(self.prediction.tick + 1) if self.prediction.tick < _LAST_TICK else math.inf
        )

    def samples(self) -> Samples[FighterT, WorldT]:
        own, other = self.prediction, self._interpolation
        return Samples(
            self._duel,
            self.schedule,
            self._side,
            own.tick,
            tuple(own.shown),
            other.updates,
            other.delay_ticks,
            self._worlds,
        )

    def control(self, control: Control, now: float) -> None:
        """A press counts even if it is let go before the next tick."""
        if control.serial != self.schedule.serial:
            return
        was_firing = self._held is not None and self._held.command.buttons & FIRE
        if control.command.buttons & FIRE and not was_firing:
            self._click = self._click or control
        self._taps |= control.command.buttons & (JUMP | ABILITY | TACTIC)
        self._held, self._held_at = control, now

    def advance(self, now: float) -> bytes | None:
        """Plays the ticks that are due, and returns the packet to send, if any."""
        now_tick = min(int(self.schedule.tick_at(now)), _LAST_TICK)
        must_send = False
        for tick in range(self.prediction.tick + 1, now_tick + 1):
            is_too_late = tick < now_tick - DEADLINE_TICKS
            if self.prediction.step(*(self._rest() if is_too_late else self._take_order(now))):
                self._act_tick = tick
            self._interpolation.step()
            is_urgent = self.prediction.acknowledged_tick < self._act_tick >= tick - SHOT_REPEATS
            must_send |= is_urgent or (tick + self._phase) % self.schedule.send_ticks == 0
        return pack_commands(self.prediction.commands()) if must_send else None

    def receive(self, data: bytes, now: float) -> None:
        if serial_of_snapshot(data) != self.schedule.serial:
            return
        snapshot = unpack_snapshot(self._duel, data)
        self.prediction.reconcile(snapshot.own_tick, snapshot.own)
        self._interpolation.add(snapshot.other_tick, snapshot.other, self.schedule.tick_at(now))
        self._worlds = self._worlds.including(min(snapshot.own_tick, snapshot.other_tick), snapshot.world)

    def _rest(self) -> Order:
        return Order(self._duel.rest(self.prediction.fighter))

    def _take_order(self, now: float) -> Order:
        control, taps = self._click or self._held, self._taps
        self._click, self._taps = None, 0
        if control is None or now - self._held_at > INPUT_LIFE_S:
            return self._rest()
        buttons, yaw, pitch = control.command
        return Order(Command.of(buttons | taps, yaw, pitch), control.sight)
