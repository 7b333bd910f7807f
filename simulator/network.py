"""One direction of a bad network, from a seed: it says when each frame would arrive."""

import random
from typing import NamedTuple

from netcode.link import Channel

_RESEND_S = 0.15  # the shortest that the real reliable channel waits
_MAX_RESENDS = 10_000


class Conditions(NamedTuple):
    round_trip_s: float = 0.0
    jitter_s: float = 0.0
    """Each frame takes up to this much longer, so some overtake others."""
    loss: float = 0.0
    duplication: float = 0.0
    outages: tuple[tuple[float, float], ...] = ()
    """From when until when nothing gets through."""


class SimulatedPath:
    def __init__(self, conditions: Conditions, seed: int) -> None:
        self.conditions = conditions
        self._chance = random.Random(seed)
        self._last_reliable = 0.0

    def arrivals(self, channel: Channel, now: float) -> list[float]:
        """When each copy of a frame sent now arrives."""
        if channel is Channel.BATTLE:
            copies = 2 if self._chance.random() < self.conditions.duplication else 1
            return [now + self._delay() for _ in range(copies) if not self._is_lost(now)]
        for _ in range(_MAX_RESENDS):
            if not self._is_lost(now):
                self._last_reliable = max(self._last_reliable, now + self._delay())
                return [self._last_reliable]
            now += self.conditions.round_trip_s + _RESEND_S
        return []

    def _delay(self) -> float:
        return self.conditions.round_trip_s / 2 + self._chance.random() * self.conditions.jitter_s

    def _is_lost(self, now: float) -> bool:
        is_out = any(start <= now < end for start, end in self.conditions.outages)
        return is_out or self._chance.random() < self.conditions.loss
