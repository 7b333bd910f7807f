"""Who is at a table: each link's hello is judged here, and each leaving."""

from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.game.game import Match
from fpschess.match.protocol import versions
from fpschess.match.referee.announcer import Announcer
from fpschess.match.referee.connection import HOST_ARRIVAL, Member
from fpschess.match.room import lobby, spectators
from fpschess.match.room.admission import FULL, Admission
from fpschess.match.state import Player, Role
from fpschess.match.text import clean_name

VACANT_AFTER_S = 1.0
"""A seat whose link is this quiet may be taken back. A running program's never is."""


class Seating:
    def __init__(self, match: Match, admission: Admission, now: float) -> None:
        self.members: dict[int, Member] = {}
        self.announcer = Announcer(match, self.members.values(), now)
        self._match, self._admission = match, admission

    def seated(self, role: Role) -> Member | None:
        for member in self.members.values():
            if member.role == role:
                return member
        return None

    def awaits_guest(self, now: float) -> bool:
        guest = self.seated("guest")
        return guest is None or guest.silence_s(now) >= VACANT_AFTER_S

    def greet(self, member: Member, hello: m.Hello, now: float) -> None:
        if refusal := self._refusal(member, hello, now):
            self.drop(member, refusal, now)
        elif hello.watches:
            self._seat_spectator(member, hello, now)
        elif member.arrival == HOST_ARRIVAL:
            self._seat(member, "host", hello, now)
        else:
            if old := self.seated("guest"):
                self.drop(old, m.Farewell("replaced", "Your seat was taken back from another window."), now)
            self._seat(member, "guest", hello, now)

    def drop(self, member: Member, farewell: m.Farewell | None, now: float) -> None:
        if farewell:
            self.announcer.send(member, farewell)
        del self.members[member.link]
        self.announcer.outbox.closed.append(member.link)
        if member.role == "guest":
            self._match.lose_guest(now)
        elif member.is_watching:
            self.announcer.broadcast(self._head_count())

    def _refusal(self, member: Member, hello: m.Hello, now: float) -> m.Farewell | None:
        if hello.protocol != m.PROTOCOL:
            self.announcer.send(
                self.seated("host"), m.Notice(versions.mismatch_here(hello.protocol, hello.version))
            )
            return m.Farewell("version", versions.mismatch_there(hello.protocol, hello.version))
        if member.arrival == HOST_ARRIVAL:
            return None
        if hello.watches and (reason := spectators.refusal(self._match.state, self.members.values())):
            return m.Farewell("full", reason)
        if hello.watches or self._match.state.guest is None:
            return self._admission.password_refusal(member, hello, now)
        is_back = self.awaits_guest(now) and self._admission.owns_seat(member, hello)
        return None if is_back else m.Farewell("full", FULL)

    def _seat(self, member: Member, role: Role, hello: m.Hello, now: float) -> None:
        self.announcer.tell(
            now
        )  # those already seated learn that the old link is gone before the new one comes
        match, secret = self._match, ""
        if match.state.player(role) is None:
            seated = lobby.with_player(match.state, role, Player("", wants_briefing=hello.wants_briefing))
            match.state = lobby.introduce(seated, role, hello.name, hello.avatar)
            secret = self._admission.renew_secret() if role == "guest" else ""
        if role == "guest":
            arrival = member.arrival
            match.state = replace(match.state, route=arrival.route, by_invite=arrival.origin == "invite")
            match.hear_from_guest(now)
        self.announcer.tell(now)
        member.role = role
        self.announcer.send(member, m.Welcome(role, secret))
        self.announcer.send(member, m.State(match.state))
        if match.state.admits_spectators:
            self.announcer.send(member, self._head_count())

    def _seat_spectator(self, member: Member, hello: m.Hello, now: float) -> None:
        self.announcer.tell(now)
        spectators.admit(member, clean_name(hello.name))
        self.announcer.outbox.spectators.append(member.link)
        self.announcer.send(member, m.Welcome("spectator", ""))
        self.announcer.send(member, m.State(self._match.state))
        self.announcer.broadcast(self._head_count())

    def _head_count(self) -> m.Watched:
        return m.Watched(sum(each.is_watching for each in self.members.values()))
