"""Which member is on which link: each hello is judged here, and each leaving."""

from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.protocol import features, versions
from fpschess.match.protocol.features import ENDINGS, FEATURES, ROOMS
from fpschess.match.protocol.release_0_1 import OldSeat
from fpschess.match.protocol.wire import REQUESTS, Wire
from fpschess.match.referee.announcer import Announcer
from fpschess.match.referee.connection import HOST_ARRIVAL, Arrival, Connection, Limits
from fpschess.match.refusals import RefusedError
from fpschess.match.room import spectators
from fpschess.match.room.admission import Admission
from fpschess.match.room.members import why_full
from fpschess.match.room.room import OpenRoom
from fpschess.match.state import HOST, Member, MemberId
from fpschess.match.text import clean

VACANT_AFTER_S = 1.0
"""A seat whose link is this quiet may be taken back. A running program's never is."""
SEAT_IN_USE = m.Farewell("full", "Your seat in that game is still in use. Try again in a moment.")
REPLACED = m.Farewell("replaced", "While you were away, another player took your seat.")


class Seating:
    def __init__(self, room: OpenRoom, admission: Admission, now: float) -> None:
        self.connections: dict[int, Connection] = {}
        self.arrivals: dict[MemberId, Arrival] = {}
        """How each member last came, also one whose link is gone."""
        self.excused_until: dict[MemberId, float] = {}
        self.announcer = Announcer(room, admission, self.connections.values(), now)
        self._room, self._admission = room, admission

    def connection_of(self, member: MemberId) -> Connection | None:
        return next((each for each in self.connections.values() if each.member == member), None)

    def awaits(self, member: MemberId | None, now: float) -> bool:
        """Whether that is a player who could come back."""
        if member is None or not (
            (found := self._room.state.find(member)) and (found.is_seated or member == HOST)
        ):
            return False
        connection = self.connection_of(member)
        return connection is None or connection.silence_s(now) >= VACANT_AFTER_S

    def is_in_use(self, member: MemberId | None, now: float) -> bool:
        """A guest calls again while its old link may yet recover, and must not get a second seat by that."""
        found = None if member is None else self._room.state.find(member)
        return found is not None and found.is_seated and not self.awaits(member, now)

    def greet(self, connection: Connection, hello: m.Hello, now: float) -> None:
        connection.wire = (
            Wire[m.Request](REQUESTS, hello.features) if ROOMS in hello.features else OldSeat(hello)
        )
        arrival = connection.arrival
        known = (
            HOST if arrival == HOST_ARRIVAL else self._admission.prover_of(hello.seat_proof, arrival.binding)
        )
        if arrival.origin == "invite" and ROOMS in hello.features and self._has_only_places():
            hello = replace(hello, watches=True)  # that is what such a host's invite is for
        if hello.protocol != m.PROTOCOL:
            self.notify_host(versions.mismatch_here(hello.protocol, hello.version))
            self.drop(
                connection, m.Farewell("version", versions.mismatch_there(hello.protocol, hello.version)), now
            )
        elif lacked := self._lacked(hello):
            self.notify_host(features.turned_away_notice(lacked))
            self.drop(connection, features.turned_away(lacked), now)
        elif known is not None and self.awaits(known, now):
            self._take_back(connection, known, hello, now)
        elif not hello.watches and self.is_in_use(known, now):
            self.drop(connection, SEAT_IN_USE, now)
        elif refusal := self._refusal(connection, hello, now):
            self.drop(connection, refusal, now)
        else:
            member = self._room.admit(_member_of(hello, arrival), arrival == HOST_ARRIVAL, hello.watches)
            self._welcome(connection, member, "" if member == HOST else self._admission.issue_secret(member))
            self.follow_room(REPLACED, now)

    def restore(self, connection: Connection, member: MemberId, copy: m.Copy, now: float) -> None:
        """Takes the copy that the welcome asked for."""
        if not connection.owes_copy:
            raise RefusedError("stale", "No copy was asked for.")
        name, connection.owes_copy = self._room.state.member(member).name, False
        if (live := self._room.followed_by(member)) and live.restore(copy, self._admission.key):
            text = f"The host’s copy of the game had lost moves. They were taken back from {name}’s copy."
        else:
            text = f"{name}’s copy of the game is further on than the host’s, which cannot take it over."
        # Ahead of the game's state: if that is an ending, a program in a terminal leaves on it.
        for each in (self.connection_of(HOST), connection):
            self.announcer.send(each, m.Notice(text))
        self._room.regain(member, now)

    def follow_room(self, farewell: m.Farewell, now: float) -> None:
        """After a change of members: sends those away whom the room no longer has, and notes who watches."""
        room = self._room.state
        for connection in [each for each in self.connections.values() if each.member is not None]:
            member = next((each for each in room.members if each.id == connection.member), None)
            if member is None:
                self.drop(connection, farewell, now)
            elif connection.is_watching != (member in room.spectators):
                is_watching = connection.is_watching = not connection.is_watching
                self.announcer.outbox.watching[connection.link] = is_watching
                connection.limits = Limits.of_spectator() if is_watching else Limits.of_player()
        self._forget_the_gone()

    def drop(self, connection: Connection, farewell: m.Farewell | None, now: float) -> None:
        self.close(connection, farewell)
        if connection.member is not None and self._room.state.find(connection.member):
            self.lose(connection.member, now)
            self._forget_the_gone()

    def close(self, connection: Connection, farewell: m.Farewell | None) -> None:
        if farewell:
            self.announcer.send(connection, farewell)
        del self.connections[connection.link]
        self.announcer.outbox.closed.append(connection.link)

    def lose(self, member: MemberId, now: float) -> None:
        if self._room.state.member(member).is_present:
            self._room.lose(member, now < self.excused_until.get(member, now), now)

    def notify_host(self, text: str) -> None:
        self.announcer.send(self.connection_of(HOST), m.Notice(text))

    def _lacked(self, hello: m.Hello) -> str | None:
        needed = features.needed_to_play(self._room.state.options, self._room.party is not None)
        return next((each for each in needed if each not in hello.features), None)

    def _has_only_places(self) -> bool:
        return not self._room.state.free_seats and spectators.places_left(self._room.state) > 0

    def _forget_the_gone(self) -> None:
        for table in (self._admission.secrets, self.arrivals, self.excused_until):
            for member in [each for each in table if self._room.state.find(each) is None]:
                del table[member]

    def _refusal(self, connection: Connection, hello: m.Hello, now: float) -> m.Farewell | None:
        room, arrival = self._room.state, connection.arrival
        if arrival == HOST_ARRIVAL:
            return None
        if hello.watches and (reason := spectators.refusal(room)):
            return m.Farewell("full", reason)
        if not (hello.watches or room.free_seats):
            return m.Farewell("full", why_full(self._room.party))
        if arrival.is_local:
            return None
        return self._admission.password_refusal(hello.password_proof, arrival.binding, arrival.origin, now)

    def _take_back(self, connection: Connection, member: MemberId, hello: m.Hello, now: float) -> None:
        if old := self.connection_of(member):
            self.drop(old, m.Farewell("replaced", "Your seat was taken back from another window."), now)
        self._room.go_on(now)
        self.announcer.tell(now)  # the others learn that the old link is gone before the new one comes
        self._room.readmit(replace(_member_of(hello, connection.arrival), id=member))
        if (live := self._room.followed_by(member)) and hello.progress and ENDINGS in hello.features:
            ours = m.Progress.of(live.state)
            connection.owes_copy = hello.progress.id == ours.id and hello.progress > ours
        self._welcome(connection, member, "")
        if not connection.owes_copy:
            self._room.regain(member, now)

    def _welcome(self, connection: Connection, member: MemberId, secret: str) -> None:
        connection.member, self.arrivals[member] = member, connection.arrival
        self.announcer.send(connection, m.Welcome(secret, member, FEATURES, connection.owes_copy))


def _member_of(hello: m.Hello, arrival: Arrival) -> Member:
    return Member(
        HOST,
        hello.name,
        hello.avatar,
        clean(hello.version, 20),
        tuple(each for each in FEATURES if each in hello.features),
        arrival.route,
        arrival.origin == "invite",
        hello.wants_briefing,
        bot_level=arrival.bot_level,
    )
