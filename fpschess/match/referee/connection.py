"""What the referee knows of each link: who is on it, when it was last heard, and how much it may send."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fpschess.match import messages as m
from fpschess.match.allowance import Allowance
from fpschess.match.protocol.wire import REQUESTS, End, Wire
from fpschess.match.recording.packed import Recording
from fpschess.match.state import MemberId
from netcode.heartbeat import Heartbeat
from netcode.link import Route


class Arrival(NamedTuple):
    """How a link came to the room."""

    route: Route
    binding: str
    origin: str
    """The caller's address, or "invite". For a seat in the host's own program, "host" or "here"."""
    via: str = ""
    """Which of the host's addresses it uses."""
    bot_level: int = 0

    @property
    def is_local(self) -> bool:
        return self.origin in ("host", "here")


HOST_ARRIVAL = Arrival("direct", "", "host")
SECOND_SEAT_ARRIVAL = Arrival("direct", "", "here")


@dataclass
class Limits:
    requests: Allowance
    packets: Allowance
    backlog: int
    """How many requests beyond the allowance wait for it."""

    @classmethod
    def of_player(cls) -> "Limits":
        return cls(Allowance(per_s=50, burst=100), Allowance(per_s=200, burst=200), backlog=256)

    @classmethod
    def of_spectator(cls) -> "Limits":
        """Far less: a whole game is large, and the players come first."""
        return cls(Allowance(per_s=2, burst=16), Allowance(per_s=20, burst=20), backlog=0)


@dataclass(eq=False)
class Connection:
    link: int
    arrival: Arrival
    connected_at: float
    heartbeat: Heartbeat
    wire: End[m.Request, m.Announcement] = field(default_factory=lambda: Wire(REQUESTS))
    member: MemberId | None = None
    """None until its hello is accepted."""
    owes_copy: bool = False
    """Until it has sent that, its member stays away and is told nothing."""
    is_watching: bool = False
    told_game: str | None = None
    """The game that it was last told whole, or empty for the lobby."""
    lacks_room: bool = False
    lacks_party: bool = False
    """These two are set while news is held back from it."""
    told_glances: m.Glances | None = None
    ending_sent_at: float | None = None
    limits: Limits = field(default_factory=Limits.of_player)
    chat: Allowance = field(default_factory=lambda: Allowance(per_s=1, burst=5))
    waiting: deque[m.Request | m.Unknown] = field(default_factory=deque)
    sought: m.MissingEndings | None = None
    last_decided: str = ""
    """The game in which it was last told of a duel's end."""
    owed_recordings: dict[Recording, Iterator[m.Piece]] = field(default_factory=dict)

    def silence_s(self, now: float) -> float:
        return 0.0 if self.arrival.is_local else now - self.heartbeat.heard_at
