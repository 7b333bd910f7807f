"""Both ends of a link send pulses. From them each learns the round trip, the loss and the other's clock.

Steady traffic also makes the reliable channel notice its losses at once, and silence is how a dead
peer shows long before WebRTC says so.
"""

import math
import statistics
from collections import deque
from typing import NamedTuple

from netcode.packets import Pulse, pack_pulse, unpack_pulse

PULSE_S = 0.05
PULSE_IN_DUEL_S = 0.2  # the duel's own packets are the steady traffic

_GIVE_WAY_S = 0.01
_WINDOW = 20  # pulses: 4 s in a duel, over which a drift of 0.1% is 4 ms
_LOSS_WINDOW = 100
_SLEW = 0.02
_STEP_S = 0.05
_JUMP_S = 0.5
_MAX_ROUND_TRIP_S = 2.0


class LinkStats(NamedTuple):
    round_trip_s: float = 0.0
    loss: float = 0.0
    """The share of the other end's recent pulses that never came."""
    is_live: bool = False


class Heartbeat:
    def __init__(self, now: float) -> None:
        self.heard_at = now
        """When anything last came from the other end. The owner sets it."""
        self.next_pulse_at = self._due_at = now
        self.offset_s = 0.0
        """Add it to our clock to get the other end's."""
        self._sent = 0
        self._slewed_at = now
        self._inward: deque[float] = deque(maxlen=_WINDOW)
        self._outward: deque[float] = deque(maxlen=_WINDOW)
        self._round_trips: deque[float] = deque(maxlen=_WINDOW)
        self._numbers: deque[int] = deque(maxlen=_LOSS_WINDOW)

    def pulse(self, now: float, interval_s: float) -> bytes | None:
        """The packet to send, if one is due."""
        if now < self.next_pulse_at:
            return None
        given_s = self.next_pulse_at - self._due_at
        self.next_pulse_at = self._due_at = now + interval_s - given_s
        self._sent += 1
        return pack_pulse(Pulse(self._sent % 0x10000, now, self._inward[-1] if self._inward else None))

    def give_way(self, now: float) -> None:
        """To something urgent. A pulse costs both ends about as much work as any other message."""
        self.next_pulse_at = max(self._due_at, min(now, self._due_at) + _GIVE_WAY_S)

    def receive(self, data: bytes, now: float) -> None:
        pulse = unpack_pulse(data)
        newest = self._numbers[-1] if self._numbers else pulse.number
        self._numbers.append(newest + (pulse.number - newest + 0x8000) % 0x10000 - 0x8000)
        inward = now - pulse.sent_at
        if self._inward and inward < min(self._inward) - _JUMP_S:  # our own clock stood still
            self.forget_clock()
        self._inward.append(inward)
        # An impossible round trip means that the transit is from before a clock jumped.
        if pulse.transit_s is not None and -_STEP_S / 10 < inward + pulse.transit_s < _MAX_ROUND_TRIP_S:
            self._outward.append(pulse.transit_s)
            self._round_trips.append(max(0.0, inward + pulse.transit_s))
        self._follow_clock(now)

    def forget_clock(self) -> None:
        """After a silence. A machine that slept may have had its clock stand still."""
        self._inward.clear()
        self._outward.clear()

    def _follow_clock(self, now: float) -> None:
        # A transit is the delay plus or minus the offset. The quickest each way met the least queueing.
        inward = min(self._inward)
        estimate = (min(self._outward) - inward) / 2 if self._outward else -inward
        error = estimate - self.offset_s
        if abs(error) > _STEP_S or len(self._outward) < _WINDOW // 2:
            self.offset_s = estimate
        else:  # a jump would show as a stutter in a duel
            self.offset_s += math.copysign(min(abs(error), (now - self._slewed_at) * _SLEW), error)
        self._slewed_at = now

    @property
    def knows_offset(self) -> bool:
        return bool(self._inward)

    @property
    def round_trip_s(self) -> float:
        return statistics.median(self._round_trips) if self._round_trips else 0.0

    def stats(self, now: float) -> LinkStats:
        arrived = set(self._numbers)
        loss = 1 - len(arrived) / (max(arrived) - min(arrived) + 1) if arrived else 0.0
        return LinkStats(self.round_trip_s, loss, is_live=now - self.heard_at < 2 * PULSE_IN_DUEL_S)
