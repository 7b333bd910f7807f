"""The other fighter, drawn just far enough in the past that its next update has usually arrived."""

import bisect
from collections import deque
from collections.abc import Callable
from typing import Generic, NamedTuple

from battle.duel import FighterT
from netcode.packets import FRACTION_STEPS
from netcode.schedule import EXTRAPOLATION_TICKS, MAX_SPAN_TICKS, REWIND_TICKS, Schedule

_KEPT_UPDATES = 24
_WINDOW_S = 2
_COVERED = 0.93  # of the waits for an update; extrapolation bridges the rest
_MARGIN_TICKS = 0.2
_MAX_DELAY_TICKS = REWIND_TICKS - 2  # a click takes up to two ticks to become a command
_SLEW_UP, _SLEW_DOWN = 0.1, 0.03  # a tick's change of delay: the other seems that much slower or faster


class Updates(NamedTuple, Generic[FighterT]):
    """Recent states of the other fighter, or of the world, in the order of their ticks."""

    ticks: tuple[int, ...]
    states: tuple[FighterT, ...]

    def including(self, tick: int, state: FighterT) -> "Updates[FighterT]":
        ticks, states = self
        if tick in ticks:
            return self
        at = bisect.bisect(ticks, tick)
        return Updates(
            (*ticks[:at], tick, *ticks[at:])[-_KEPT_UPDATES:],
            (*states[:at], state, *states[at:])[-_KEPT_UPDATES:],
        )

    def at(self, tick: float, blend: Callable[[FighterT, FighterT, float], FighterT]) -> FighterT:
        earlier, later, fraction = self.around(tick)
        return blend(self.states[earlier], self.states[later], fraction)

    def around(self, tick: float) -> tuple[int, int, float]:
        """The places of the two updates from which that tick is drawn, and how far it is between them."""
        tick = max(self.ticks[0], min(tick, self.ticks[-1] + EXTRAPOLATION_TICKS))
        later = min(bisect.bisect_left(self.ticks, tick), len(self.ticks) - 1)
        span = self.ticks[later] - self.ticks[later - 1] if later else 0
        if not 0 < span <= MAX_SPAN_TICKS:
            return later, later, 0.0
        return (
            later - 1,
            later,
            round((tick - self.ticks[later - 1]) / span * FRACTION_STEPS) / FRACTION_STEPS,
        )


class Interpolation(Generic[FighterT]):
    def __init__(self, schedule: Schedule, start: FighterT) -> None:
        self.updates = Updates((0,), (start,))
        self.delay_ticks = self._wanted_ticks = schedule.send_ticks + _MARGIN_TICKS
        self._waits: deque[float] = deque(maxlen=_WINDOW_S * schedule.rate)

    def add(self, tick: int, state: FighterT, now_tick: float) -> None:
        ticks = self.updates.ticks
        if tick > ticks[-1] > 0:
            # The delay that would just have lasted until this update came.
            self._waits.append(now_tick - ticks[-1])
            covered = sorted(self._waits)[int(len(self._waits) * _COVERED)]
            self._wanted_ticks = max(0.0, min(covered + _MARGIN_TICKS, _MAX_DELAY_TICKS))
        self.updates = self.updates.including(tick, state)

    def step(self) -> None:
        self.delay_ticks += max(-_SLEW_DOWN, min(_SLEW_UP, self._wanted_ticks - self.delay_ticks))
