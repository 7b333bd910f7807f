"""How often something may happen: a token bucket."""

from dataclasses import dataclass


@dataclass
class Allowance:
    per_s: float
    burst: float
    _used: float = 0.0
    _at: float = 0.0

    def take(self, now: float) -> bool:
        has_room = self.has_room(now)
        self._used += has_room
        return has_room

    def has_room(self, now: float) -> bool:
        self._used, self._at = max(0.0, self._used - max(0.0, now - self._at) * self.per_s), now
        return self._used + 1 <= self.burst
