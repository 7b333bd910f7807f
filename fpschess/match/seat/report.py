"""What a seat hands to the wiring after each call."""

from dataclasses import dataclass, field

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.recording.packed import Recording
from fpschess.match.seat.keeping import Keep
from netcode.link import Frame


@dataclass
class Report:
    frames: list[Frame] = field(default_factory=list)
    events: list[e.Event] = field(default_factory=list)
    keeps: list[Keep] = field(default_factory=list)
    """To be stored before the reliable frames are sent and the events shown."""
    recordings: list[Recording] = field(default_factory=list)
    """To be stored. Nothing waits for these."""
    mail: list[m.Sought | m.Delivered] = field(default_factory=list)
    """About other games than this room's. Only the store can answer it."""
    is_new_link: bool = False
