"""The only authority at a table. It hears every link, passes requests to the match, and watches for silence.

Every public method that takes `now` returns an outbox. The host's seat is checked like any other.
"""

from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.game import absence
from fpschess.match.game.game import Match
from fpschess.match.referee.connection import Arrival, Member
from fpschess.match.referee.outbox import Outbox
from fpschess.match.referee.seating import Seating
from fpschess.match.room import lobby, spectators
from fpschess.match.room.admission import Admission
from fpschess.match.state import RefusedError, Role
from fpschess.match.text import MAX_CHAT, clean
from netcode import packets
from netcode.heartbeat import PULSE_IN_DUEL_S, PULSE_S, Heartbeat, LinkStats
from netcode.link import Channel, Frame, PeerError

HELLO_S = 10.0

_STALL_S = 0.4


class Referee:
    def __init__(self, match: Match, admission: Admission, now: float) -> None:
        self.match = match
        self.admission = admission
        self._seating = Seating(match, admission, now)
        self._members, self._announcer = self._seating.members, self._seating.announcer
        self._awake_at = now

    def next_due(self, now: float) -> float:
        """When to call `advance` if nothing arrives."""
        return min([now + PULSE_S, *(member.heartbeat.next_pulse_at for member in self._members.values())])

    def has_seat_for(self, ticket: str, now: float) -> bool:
        return self.match.state.guest is None or (
            self.awaits_guest(now) and self.admission.accepts_ticket(ticket)
        )

    def awaits_guest(self, now: float) -> bool:
        return self._seating.awaits_guest(now)

    @property
    def spectator_places(self) -> int:
        return spectators.places_left(self.match.state, self._members.values())

    @property
    def spectator_refusal(self) -> str:
        return spectators.refusal(self.match.state, self._members.values())

    def guest_stats(self, now: float) -> LinkStats:
        guest = self._seating.seated("guest")
        return guest.heartbeat.stats(now) if guest else LinkStats()

    def connect(self, link: int, arrival: Arrival, now: float) -> Outbox:
        self._catch_up(now)
        self._members[link] = Member(link, arrival, now, Heartbeat(now))
        return self._announcer.flush(now)

    def disconnect(self, link: int, now: float) -> Outbox:
        self._catch_up(now)
        if member := self._members.get(link):
            self._seating.drop(member, None, now)
        return self._announcer.flush(now)

    def handle(self, link: int, frame: Frame, now: float) -> Outbox:
        self._catch_up(now)
        if member := self._members.get(link):
            try:
                if frame.channel is Channel.BATTLE:
                    self._on_packet(member, frame.data, now)
                else:
                    self._on_message(member, frame.data, now)
            except RefusedError as refusal:
                self._announcer.send(member, m.Refused(str(refusal)))
            except PeerError as error:
                self._seating.drop(
                    member, m.Farewell("misbehaved", f"The host could not accept {error}."), now
                )
        return self._announcer.flush(now)

    def advance(self, now: float) -> Outbox:
        self._catch_up(now)
        self._watch_silence(now)
        self.match.advance(now)
        for member in self._members.values():
            is_slow = self.match.stretch or member.is_watching
            if pulse := member.heartbeat.pulse(now, PULSE_IN_DUEL_S if is_slow else PULSE_S):
                self._announcer.outbox.frames.append((member.link, Frame(Channel.BATTLE, pulse)))
        return self._announcer.flush(now)

    def excuse(self, now: float) -> Outbox:
        """The host slept or lost its address, so the guest's absence so far is not the guest's fault."""
        self._catch_up(now)
        self.match.state = absence.countdown_restarted(self.match.state, now)
        return self._announcer.flush(now)

    def notify_host(self, text: str, now: float) -> Outbox:
        self._announcer.send(self._seating.seated("host"), m.Notice(text))
        return self._announcer.flush(now)

    def _catch_up(self, now: float) -> None:
        """If this program stood still, nobody pays for it: not in health, on the clock, or as silence."""
        stalled_at, self._awake_at = self._awake_at, now
        if now - stalled_at < _STALL_S:
            return
        self.match.freeze(stalled_at)
        state = self.match.state
        if state.clocks and state.clocks.running is not None:
            clocks = state.clocks.switched(None, stalled_at).switched(state.clocks.running, now)
            state = replace(state, clocks=clocks)
        self.match.state = absence.countdown_restarted(state, now) if now - stalled_at > 2 else state
        for member in self._members.values():
            member.heartbeat.heard_at += now - stalled_at

    def _watch_silence(self, now: float) -> None:
        for member in list(self._members.values()):
            is_mute = not member.is_admitted and now - member.connected_at > HELLO_S
            if is_mute or (member.is_watching and member.silence_s(now) > spectators.GONE_AFTER_S):
                self._seating.drop(member, None, now)
        guest, state = self._seating.seated("guest"), self.match.state
        if guest is None:
            return
        silence_s = guest.silence_s(now)
        if state.phase == "lobby":
            if silence_s > absence.PAUSE_AFTER_S:
                self._seating.drop(guest, None, now)
        elif silence_s > absence.PAUSE_AFTER_S:
            self.match.lose_guest(now)
        elif silence_s > absence.FREEZE_AFTER_S and self.match.stretch and self.match.stretch.may_freeze:
            self.match.freeze(now, is_counted=True)

    def _on_packet(self, member: Member, data: bytes, now: float) -> None:
        member.heartbeat.heard_at = now  # messages do not count: only packets keep a duel going
        if not member.packets.take(now):
            return
        if member.role == "guest":
            self.match.hear_from_guest(now)
        if data.startswith(packets.PULSE):
            member.heartbeat.receive(data, now)
        elif data.startswith(packets.COMMANDS) and member.role and not self._is_truce(now):
            self.match.commands(member.role, data, now, member.heartbeat.round_trip_s)

    def _is_truce(self, now: float) -> bool:
        """With the freezes used up, a silence leaves both standing: nobody can tell whose link broke."""
        guest = self._seating.seated("guest")
        return guest is not None and guest.silence_s(now) > absence.FREEZE_AFTER_S

    def _on_message(self, member: Member, data: bytes, now: float) -> None:
        if not member.requests.take(now):
            raise PeerError("so many messages at once")
        request = m.read_request(data)
        match request:
            case m.Hello() if not member.is_admitted:
                self._seating.greet(member, request, now)
            case _ if not member.is_admitted:
                raise PeerError("a request before the hello")
            case m.Say(text):
                self._on_chat(member, text, now)
            case m.Sync():
                self._announcer.send(member, m.State(self.match.state))
            case m.Leave():
                self._on_leave(member, now)
            case _ if member.role:
                self._on_request(member.role, request, now)
            case _:
                raise RefusedError(spectators.ONLY_WATCHING)

    def _on_request(self, role: Role, request: m.Request, now: float) -> None:
        match request:
            case m.Admit(admits):
                lobby.require_host_in_lobby(self.match.state, role, "allow spectators")
                self.match.state = replace(self.match.state, admits_spectators=admits)
                if not admits:
                    self._dismiss_spectators("The host no longer allows spectators.", now)
            case m.Remove():
                lobby.require_host_in_lobby(self.match.state, role, "remove a player")
                if guest := self._seating.seated("guest"):
                    self._seating.drop(
                        guest, m.Farewell("removed", "The host removed you from the game."), now
                    )
            case m.Lock(password):
                lobby.require_host_in_lobby(self.match.state, role, "set a password")
                self.admission.password = password
                self.match.state = replace(self.match.state, is_locked=bool(password))
                if password:
                    self._dismiss_spectators("The host has set a password. Join again with it.", now)
            case _:
                self.match.advance(now)  # a flag that has fallen comes before the move
                self.match.request(role, request, now)

    def _on_chat(self, member: Member, text: str, now: float) -> None:
        if not member.chat.take(now):
            raise RefusedError("You are writing too fast. Wait a moment.")
        if text := clean(text, MAX_CHAT):
            state = self.match.state
            said = m.Said(
                member.role, state.name(state.color(member.role)) if member.role else member.name, text
            )
            for each in spectators.audience_of(member, state, self._members.values()):
                self._announcer.send(each, said)

    def _dismiss_spectators(self, reason: str, now: float) -> None:
        for member in [each for each in self._members.values() if each.is_watching]:
            self._seating.drop(member, m.Farewell("removed", reason), now)

    def _on_leave(self, member: Member, now: float) -> None:
        if member.role != "host":
            self._seating.drop(member, None, now)
            return
        if self.match.state.phase == "playing":
            self.match.request("host", m.Decide("keep"), now)
        self._announcer.tell(now)
        for other in list(self._members.values()):
            if other is not member:
                other.role, other.is_watching = None, False
                self._seating.drop(other, m.Farewell("closed", "The host has left the game."), now)
