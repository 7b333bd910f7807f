"""What members say to each other through the referee: chat, and the endings of games played elsewhere."""

from fpschess.match import messages as m
from fpschess.match.protocol.wire import framed
from fpschess.match.referee.connection import Connection
from fpschess.match.referee.seating import Seating
from fpschess.match.refusals import RefusedError
from fpschess.match.room.room import OpenRoom
from fpschess.match.state import MemberId
from fpschess.match.text import MAX_CHAT, clean

_MAX_DELIVERY_BYTES = 64 * 1024


class Forwarding:
    def __init__(self, room: OpenRoom, seating: Seating) -> None:
        self._room, self._seating, self._announcer = room, seating, seating.announcer

    def say(self, speaker: Connection, member: MemberId, text: str, now: float) -> None:
        """While a game is on, spectators are heard only by each other: they could give moves away."""
        if not speaker.chat.take(now):
            raise RefusedError("busy", "You are writing too fast. Wait a moment.")
        if text := clean(text, MAX_CHAT):
            said = m.Said(member, self._room.state.member(member).name, text, speaker.is_watching)
            is_private = speaker.is_watching and self._room.is_playing
            for listener, _ in self._announcer.listeners():
                if listener.is_watching or not is_private:
                    self._announcer.send(listener, said)

    def seek(self, seeker: Connection, member: MemberId, missing: m.MissingEndings) -> None:
        """Once a link. It also tells the seeker what the others are still looking for."""
        if seeker.sought is not None:
            raise RefusedError("stale", "That was already asked.")
        seeker.sought = missing
        for other, who in self._announcer.listeners():
            if other is not seeker and missing:
                self._announcer.send(other, m.Sought(member, missing))
            if other is not seeker and other.sought:
                self._announcer.send(seeker, m.Sought(who.id, other.sought))

    def deliver(self, delivery: m.Deliver) -> None:
        """A seeker takes what it cannot unpack for the host's fault, so nothing that large is passed on."""
        seeker, delivered = (
            self._seating.connection_of(delivery.to),
            m.Delivered(delivery.copy, delivery.proof),
        )
        is_sought = seeker and any(each.id == delivery.copy.id for each in seeker.sought or ())
        if is_sought and len(framed(delivered).data) <= _MAX_DELIVERY_BYTES:
            self._announcer.send(seeker, delivered)
