"""A seat's end of one link: its heartbeat, and the shapes that the referee there understands."""

from fpschess.match import messages as m
from fpschess.match.game.absence import FREEZE_AFTER_S
from fpschess.match.protocol.features import ROOMS
from fpschess.match.protocol.release_0_1 import OldReferee
from fpschess.match.protocol.wire import ANNOUNCEMENTS, End, Wire
from fpschess.match.state import MemberId, Room
from netcode.heartbeat import Heartbeat


class Uplink:
    def __init__(self, hello: m.Hello, is_remote: bool, now: float) -> None:
        self.heartbeat = Heartbeat(now)
        self.wire: End[m.Announcement, m.Request] = Wire[m.Announcement](ANNOUNCEMENTS)
        self.is_remote, self.is_open = is_remote, True
        self.member: MemberId | None = None
        """None until the welcome."""
        self.is_new = True
        """Until the first update."""
        self._hello = hello

    def take_welcome(self, welcome: m.Welcome, known: Room | None) -> None:
        if ROOMS in welcome.features:
            self.wire, self.member = Wire[m.Announcement](ANNOUNCEMENTS, welcome.features), welcome.member
        else:
            old = OldReferee(self._hello, known)
            self.wire, self.member = old, old.member

    def silence_s(self, now: float) -> float:
        return now - self.heartbeat.heard_at if self.is_remote and self.member is not None else 0.0

    def is_deaf(self, now: float) -> bool:
        return self.silence_s(now) > FREEZE_AFTER_S
