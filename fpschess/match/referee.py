"""The only authority at a table. It seats links, passes their requests to the match, and tells everyone.

Every public method that takes `now` returns an outbox. The host's seat is checked like any other.
"""

from msgspec.structs import replace

from fpschess.match import absence, lobby, versions
from fpschess.match import messages as m
from fpschess.match.admission import FULL, Admission
from fpschess.match.herald import Herald
from fpschess.match.match import Match
from fpschess.match.members import HOST_ENTRY, Entry, Member
from fpschess.match.outbox import Outbox
from fpschess.match.state import Player, RefusedError, Role
from fpschess.match.text import MAX_CHAT, clean
from netcode import packets
from netcode.heartbeat import PULSE_IN_DUEL_S, PULSE_S, Heartbeat, LinkStats
from netcode.link import Channel, Frame, PeerError

HELLO_S = 10.0
VACANT_AFTER_S = 1.0
"""A seat whose link is this quiet may be taken back. A running program's never is."""

_STALL_S = 0.4


class Referee:
    def __init__(self, match: Match, admission: Admission, now: float) -> None:
        self.match = match
        self.admission = admission
        self._members: dict[int, Member] = {}
        self._herald = Herald(match, self._members.values(), now)
        self._awake_at = now

    def next_due(self, now: float) -> float:
        """When to call `advance` if nothing arrives."""
        return min([now + PULSE_S, *(member.heartbeat.next_pulse_at for member in self._members.values())])

    def has_seat_for(self, ticket: str, now: float) -> bool:
        return self.match.state.guest is None or (
            self.awaits_guest(now) and self.admission.accepts_ticket(ticket)
        )

    def awaits_guest(self, now: float) -> bool:
        guest = self._seated("guest")
        return guest is None or guest.silence_s(now) >= VACANT_AFTER_S

    def guest_stats(self, now: float) -> LinkStats:
        guest = self._seated("guest")
        return guest.heartbeat.stats(now) if guest else LinkStats()

    def connect(self, link: int, entry: Entry, now: float) -> Outbox:
        self._catch_up(now)
        self._members[link] = Member(link, entry, now, Heartbeat(now))
        return self._herald.flush(now)

    def disconnect(self, link: int, now: float) -> Outbox:
        self._catch_up(now)
        if member := self._members.get(link):
            self._drop(member, None, now)
        return self._herald.flush(now)

    def handle(self, link: int, frame: Frame, now: float) -> Outbox:
        self._catch_up(now)
        if member := self._members.get(link):
            try:
                if frame.channel is Channel.BATTLE:
                    self._on_packet(member, frame.data, now)
                else:
                    self._on_message(member, frame.data, now)
            except RefusedError as refusal:
                self._herald.send(member, m.Refused(str(refusal)))
            except PeerError as error:
                self._drop(member, m.Farewell("misbehaved", f"The host could not accept {error}."), now)
        return self._herald.flush(now)

    def advance(self, now: float) -> Outbox:
        self._catch_up(now)
        self._watch_silence(now)
        self.match.advance(now)
        for member in self._members.values():
            if pulse := member.heartbeat.pulse(now, PULSE_IN_DUEL_S if self.match.stretch else PULSE_S):
                self._herald.outbox.frames.append((member.link, Frame(Channel.BATTLE, pulse)))
        return self._herald.flush(now)

    def excuse(self, now: float) -> Outbox:
        """The host slept or lost its address, so the guest's absence so far is not the guest's fault."""
        self._catch_up(now)
        self.match.state = absence.countdown_restarted(self.match.state, now)
        return self._herald.flush(now)

    def notify_host(self, text: str, now: float) -> Outbox:
        self._herald.send(self._seated("host"), m.Notice(text))
        return self._herald.flush(now)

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
            if member.role is None and now - member.connected_at > HELLO_S:
                self._drop(member, None, now)
        guest, state = self._seated("guest"), self.match.state
        if guest is None:
            return
        silence_s = guest.silence_s(now)
        if state.phase == "lobby":
            if silence_s > absence.PAUSE_AFTER_S:
                self._drop(guest, None, now)
        elif silence_s > absence.PAUSE_AFTER_S:
            self.match.lose_guest(now)
        elif (
            silence_s > absence.FREEZE_AFTER_S
            and state.duel
            and state.duel.freezes < absence.FREEZES_PER_DUEL
        ):
            self.match.freeze(now, is_counted=True)

    def _on_packet(self, member: Member, data: bytes, now: float) -> None:
        member.heartbeat.heard_at = now  # messages do not count: only packets keep a duel going
        if not member.packets.take(now):
            return
        if member.role == "guest":
            self._welcome_back(now)
        if data.startswith(packets.PULSE):
            member.heartbeat.receive(data, now)
        elif data.startswith(packets.COMMANDS) and member.role and not self._is_truce(now):
            self.match.commands(member.role, data, now, member.heartbeat.round_trip_s)

    def _is_truce(self, now: float) -> bool:
        """With the freezes used up, a silence leaves both standing: nobody can tell whose link broke."""
        guest = self._seated("guest")
        return guest is not None and guest.silence_s(now) > absence.FREEZE_AFTER_S

    def _welcome_back(self, now: float) -> None:
        guest = self.match.state.guest
        if guest and not guest.is_present:
            self.match.regain_guest(now)
        self.match.thaw(now)

    def _on_message(self, member: Member, data: bytes, now: float) -> None:
        if not member.requests.take(now):
            raise PeerError("so many messages at once")
        request = m.read_request(data)
        if member.role is None:
            if not isinstance(request, m.Hello):
                raise PeerError("a request before the hello")
            self._on_hello(member, request, now)
        else:
            self._on_request(member, member.role, request, now)

    def _on_request(self, member: Member, role: Role, request: m.Request, now: float) -> None:
        match request:
            case m.Say(text):
                self._on_chat(member, role, text, now)
            case m.Sync():
                self._herald.send(member, m.State(self.match.state))
            case m.Remove():
                lobby.require_host_in_lobby(self.match.state, role, "remove a player")
                if guest := self._seated("guest"):
                    self._drop(guest, m.Farewell("removed", "The host removed you from the game."), now)
            case m.Lock(password):
                lobby.require_host_in_lobby(self.match.state, role, "set a password")
                self.admission.password = password
                self.match.state = replace(self.match.state, is_locked=bool(password))
            case m.Leave():
                self._on_leave(member, now)
            case _:
                self.match.advance(now)  # a flag that has fallen comes before the move
                self.match.request(role, request, now)

    def _on_chat(self, member: Member, role: Role, text: str, now: float) -> None:
        if not member.chat.take(now):
            raise RefusedError("You are writing too fast. Wait a moment.")
        if text := clean(text, MAX_CHAT):
            self._herald.broadcast(m.Said(role, text))

    def _on_leave(self, member: Member, now: float) -> None:
        if member.role != "host":
            self._drop(member, None, now)
            return
        if self.match.state.phase == "playing":
            self.match.request("host", m.Decide("keep"), now)
        self._herald.tell(now)
        for other in list(self._members.values()):
            if other is not member:
                other.role = None
                self._drop(other, m.Farewell("closed", "The host has left the game."), now)

    def _on_hello(self, member: Member, hello: m.Hello, now: float) -> None:
        if hello.protocol != m.PROTOCOL:
            self._herald.send(
                self._seated("host"), m.Notice(versions.mismatch_here(hello.protocol, hello.version))
            )
            self._drop(
                member, m.Farewell("version", versions.mismatch_there(hello.protocol, hello.version)), now
            )
        elif member.entry == HOST_ENTRY:
            self._seat(member, "host", hello, now)
        elif self.match.state.guest is None:
            if refusal := self.admission.password_refusal(member, hello, now):
                self._drop(member, refusal, now)
            else:
                self._seat(member, "guest", hello, now)
        elif self.awaits_guest(now) and self.admission.owns_seat(member, hello):
            if old := self._seated("guest"):
                self._drop(old, m.Farewell("replaced", "Your seat was taken back from another window."), now)
            self._seat(member, "guest", hello, now)
        else:
            self._drop(member, m.Farewell("full", FULL), now)

    def _seat(self, member: Member, role: Role, hello: m.Hello, now: float) -> None:
        self._herald.tell(
            now
        )  # those already seated learn that the old link is gone before the new one comes
        match, secret = self.match, ""
        if match.state.player(role) is None:
            seated = lobby.with_player(match.state, role, Player("", wants_briefing=hello.wants_briefing))
            match.state = lobby.introduce(seated, role, hello.name, hello.avatar)
            secret = self.admission.renew_secret() if role == "guest" else ""
        if role == "guest":
            match.state = replace(
                match.state, route=member.entry.route, by_invite=member.entry.origin == "invite"
            )
            self._welcome_back(now)
        self._herald.tell(now)
        member.role = role
        self._herald.send(member, m.Welcome(role, secret))
        self._herald.send(member, m.State(match.state))

    def _drop(self, member: Member, farewell: m.Farewell | None, now: float) -> None:
        if farewell:
            self._herald.send(member, farewell)
        del self._members[member.link]
        self._herald.outbox.closed.append(member.link)
        if member.role == "guest":
            self.match.lose_guest(now)

    def _seated(self, role: Role) -> Member | None:
        for member in self._members.values():
            if member.role == role:
                return member
        return None
