"""What the referee knows of each link: who is on it, when it was last heard, and how much it may send."""

from dataclasses import dataclass, field
from typing import NamedTuple

from fpschess.match.state import Role
from netcode.heartbeat import Heartbeat
from netcode.link import Route


@dataclass
class Allowance:
    """A token bucket."""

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


class Arrival(NamedTuple):
    """How a link came to the table."""

    route: Route
    binding: str
    origin: str
    """The caller's address, or "host" or "invite"."""


HOST_ARRIVAL = Arrival("direct", "", "host")


@dataclass(eq=False)
class Member:
    link: int
    arrival: Arrival
    connected_at: float
    heartbeat: Heartbeat
    role: Role | None = None
    """None until its hello is accepted, and for a spectator."""
    is_watching: bool = False
    name: str = ""
    """A spectator's. A player's is in the match."""
    requests: Allowance = field(default_factory=lambda: Allowance(per_s=50, burst=100))
    packets: Allowance = field(default_factory=lambda: Allowance(per_s=200, burst=200))
    chat: Allowance = field(default_factory=lambda: Allowance(per_s=1, burst=5))

    @property
    def is_admitted(self) -> bool:
        return self.role is not None or self.is_watching

    def silence_s(self, now: float) -> float:
        return now - self.heartbeat.heard_at
