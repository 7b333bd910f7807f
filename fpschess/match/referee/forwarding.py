"""What members tell each other through the referee: chat, arrows, and endings of games played elsewhere."""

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

    def forward(self, sender: Connection, member: MemberId, request: m.Forwarded, now: float) -> None:
        match request:
            case m.Say() | m.Whisper():
                self._say(sender, member, request, now)
            case m.Draw(plies, shapes):
                self._tell_partner(member, m.Drawn(plies, shapes))
            case m.Seek(missing):
                self._seek(sender, member, missing)
            case m.Deliver():
                self._deliver(request)

    def _say(self, speaker: Connection, member: MemberId, line: m.Say | m.Whisper, now: float) -> None:
        """Nobody hears a spectator while they play: it could give moves away."""
        if not speaker.chat.take(now):
            raise RefusedError("busy", "You are writing too fast. Wait a moment.")
        text, is_whisper = clean(line.text, MAX_CHAT), isinstance(line, m.Whisper)
        said = m.Said(member, self._room.state.member(member).name, text, speaker.is_watching, is_whisper)
        if text and is_whisper:
            self._tell_partner(member, said)
            self._announcer.send(speaker, said)
        for listener, who in self._announcer.listeners() if text and not is_whisper else ():
            played = self._room.played_by(who.id)
            if not (speaker.is_watching and played and played[0].state.phase == "playing"):
                self._announcer.send(listener, said)

    def _tell_partner(self, member: MemberId, message: m.Said | m.Drawn) -> None:
        party = self._room.party
        if party is None or (partner := party.partner_of(member)) is None:
            raise RefusedError("phase", "You have no partner.")
        same_game = self._room.state.member(member).follows
        for listener, who in self._announcer.listeners():
            if who.id == partner and (isinstance(message, m.Said) or who.follows == same_game):
                self._announcer.send(listener, message)

    def _seek(self, seeker: Connection, member: MemberId, missing: m.MissingEndings) -> None:
        """Once a link. It also tells the seeker what the others are still looking for."""
        if seeker.sought is not None:
            raise RefusedError("stale", "That was already asked.")
        seeker.sought = missing
        for other, who in self._announcer.listeners():
            if other is not seeker and missing:
                self._announcer.send(other, m.Sought(member, missing))
            if other is not seeker and other.sought:
                self._announcer.send(seeker, m.Sought(who.id, other.sought))

    def _deliver(self, delivery: m.Deliver) -> None:
        """A seeker takes what it cannot unpack for the host's fault, so nothing that large is passed on."""
        seeker, delivered = (
            self._seating.connection_of(delivery.to),
            m.Delivered(delivery.copy, delivery.proof),
        )
        is_sought = seeker and any(each.id == delivery.copy.id for each in seeker.sought or ())
        if is_sought and len(framed(delivered).data) <= _MAX_DELIVERY_BYTES:
            self._announcer.send(seeker, delivered)
