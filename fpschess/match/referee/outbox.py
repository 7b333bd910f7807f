"""What the referee hands to the wiring after each call."""

from dataclasses import dataclass, field

from fpschess.match.record import PartyRecord, Record
from fpschess.match.recording.packed import Fight, Footage
from netcode.link import Frame


@dataclass
class Outbox:
    records: list[Record] = field(default_factory=list)
    """To be stored before any of this outbox's reliable frames is sent."""
    party: PartyRecord | None = None
    """To be stored with them, all or nothing."""
    to_record: list[Fight | Footage] = field(default_factory=list)
    """To be stored after them. Nothing waits for these. A fight's recording goes to `Referee.deliver`."""
    frames: list[tuple[int, Frame]] = field(default_factory=list)
    """Each with its link."""
    closed: list[int] = field(default_factory=list)
    """Links to close, after their frames."""
    watching: dict[int, bool] = field(default_factory=dict)
    """Links that have become those of spectators, whose frames can wait, or have ceased to be."""

    @property
    def keeps(self) -> list[Record | PartyRecord]:
        return [*self.records, *([self.party] if self.party else [])]
