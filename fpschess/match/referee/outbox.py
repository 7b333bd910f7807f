"""What the referee hands to the wiring after each call."""

from dataclasses import dataclass, field

from fpschess.match.state import MatchState
from netcode.link import Frame


@dataclass
class Outbox:
    record: MatchState | None = None
    """To be stored before any of this outbox's reliable frames is sent."""
    frames: list[tuple[int, Frame]] = field(default_factory=list)
    """Each with its link."""
    closed: list[int] = field(default_factory=list)
    """Links to close, after their frames."""
    spectators: list[int] = field(default_factory=list)
    """Links that are now those of spectators, whose frames can wait."""
