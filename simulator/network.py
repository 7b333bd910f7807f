"""One direction of a bad network, from a seed: it says when each frame would arrive."""

import math
import random
from typing import NamedTuple

from netcode.link import Channel

PACKET_BYTES = 1200
"""What one of aiortc's SCTP chunks holds."""

_NEVER = math.inf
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

    def arrivals(self, channel: Channel, now: float, size: int) -> list[float]:
        """When each copy of a frame of that many bytes, sent now, arrives: with the last of its packets."""
        packets = range(max(1, math.ceil(size / PACKET_BYTES)))
        if channel is Channel.BATTLE:
            copies = 2 if self._chance.random() < self.conditions.duplication else 1
            times = [max(self._sent_once(now) for _ in packets) for _ in range(copies)]
            return [time for time in times if time < _NEVER]
        if (time := max(self._sent_until_through(now) for _ in packets)) == _NEVER:
            return []
        self._last_reliable = max(self._last_reliable, time)
        return [self._last_reliable]

    def _sent_once(self, now: float) -> float:
        return _NEVER if self._is_lost(now) else now + self._delay()

    def _sent_until_through(self, now: float) -> float:
        for _ in range(_MAX_RESENDS):
            if (time := self._sent_once(now)) < _NEVER:
                return time
            now += self.conditions.round_trip_s + _RESEND_S
        return _NEVER

    def _delay(self) -> float:
        return self.conditions.round_trip_s / 2 + self._chance.random() * self.conditions.jitter_s

    def _is_lost(self, now: float) -> bool:
        is_out = any(start <= now < end for start, end in self.conditions.outages)
        return is_out or self._chance.random() < self.conditions.loss
