"""The only authority in a room. It hears every link, and passes each request to the room or to a game.

Every public method that takes `now` returns an outbox. The host's seat is checked like any other.
"""

from collections import deque
from collections.abc import Callable

from fpschess.match import messages as m
from fpschess.match.duels.timed import TimedStretch
from fpschess.match.game import roles
from fpschess.match.protocol import features
from fpschess.match.protocol.wire import MAX_REQUEST_BYTES
from fpschess.match.recording.packed import Recording
from fpschess.match.referee.connection import Arrival, Connection
from fpschess.match.referee.delivery import Delivery
from fpschess.match.referee.forwarding import Forwarding
from fpschess.match.referee.outbox import Outbox
from fpschess.match.referee.seating import REPLACED, Seating
from fpschess.match.referee.silences import Silences
from fpschess.match.refusals import RefusedError, not_started, only_watching
from fpschess.match.room.admission import Admission
from fpschess.match.room.room import OpenRoom
from fpschess.match.state import HOST, Game, MemberId
from netcode import packets
from netcode.heartbeat import PULSE_IN_DUEL_S, PULSE_S, Heartbeat, LinkStats
from netcode.link import Channel, Frame, PeerError

_RESEND_S = 0.15
_MOVE_TRIES = 4
_DISMISSALS: dict[type[m.Message], m.Farewell] = {
    m.Remove: m.Farewell("removed", "The host removed you from the game."),
    m.Admit: m.Farewell("removed", "The host no longer allows spectators."),
    m.Lock: m.Farewell("removed", "The host has set a password. Join again with it."),
}


class Referee:
    def __init__(self, room: OpenRoom, admission: Admission, now: float) -> None:
        self.room, self.admission = room, admission
        self._seating = Seating(room, admission, now)
        self._connections, self._announcer = self._seating.connections, self._seating.announcer
        self._silences, self._forwarding = Silences(room, self._seating, now), Forwarding(room, self._seating)
        self.recorder, self._delivery = self._announcer.recorder, Delivery(room, self._announcer)

    def next_due(self, now: float) -> float:
        """When to call `advance` if nothing arrives."""
        return min([now + PULSE_S, *(each.heartbeat.next_pulse_at for each in self._connections.values())])

    def has_seat_for(self, ticket: str, now: float) -> bool:
        holder, seating = self.admission.holder_of(ticket), self._seating
        is_free = self.room.state.free_seats > 0 and not seating.is_in_use(holder, now)
        return is_free or seating.awaits(holder, now)

    def awaits_player(self, now: float) -> bool:
        room = self.room.state
        return room.free_seats > 0 or any(self._seating.awaits(each.id, now) for each in room.members)

    def missed_arrivals(self, now: float) -> list[Arrival]:
        """How the players came who are not heard now."""
        return [each for member, each in self._seating.arrivals.items() if self._seating.awaits(member, now)]

    def link_stats(self, now: float) -> LinkStats:
        """Of the first player who is not in this program."""
        remote = (
            each
            for each, member in self._announcer.listeners()
            if member.is_seated and not each.arrival.is_local
        )
        return next((each.heartbeat.stats(now) for each in remote), LinkStats())

    def connect(self, link: int, arrival: Arrival, now: float) -> Outbox:
        self._silences.catch_up(now)
        self._connections[link] = Connection(link, arrival, now, Heartbeat(now))
        return self._flush(now)

    def disconnect(self, link: int, now: float) -> Outbox:
        self._silences.catch_up(now)
        if connection := self._connections.get(link):
            self._seating.drop(connection, None, now)
        return self._flush(now)

    def handle(self, link: int, frame: Frame, now: float) -> Outbox:
        self._silences.catch_up(now)
        if connection := self._connections.get(link):
            try:
                if frame.channel is Channel.BATTLE:
                    self._on_packet(connection, frame.data, now)
                else:
                    self._on_message(connection, frame.data, now)
            except PeerError as error:
                if connection.arrival.is_local:
                    raise  # our own fault
                self._seating.drop(
                    connection, m.Farewell("misbehaved", f"The host could not accept {error}."), now
                )
        if frame.channel is Channel.BATTLE and not self.room.has_news:  # as after most pulses
            return self._announcer.take_outbox()
        return self._flush(now)

    def advance(self, now: float) -> Outbox:
        self._silences.catch_up(now)
        self._silences.watch(now)
        for live in self.room.games.values():
            live.advance(now, self._transit_s)
        for connection in list(self._connections.values()):
            self._serve(connection, now)
            followed = self.room.games.get(connection.told_game or "")
            is_slow = connection.is_watching or (followed and isinstance(followed.stretch, TimedStretch))
            if pulse := connection.heartbeat.pulse(now, PULSE_IN_DUEL_S if is_slow else PULSE_S):
                self._announcer.outbox.frames.append((connection.link, Frame(Channel.BATTLE, pulse)))
        self._delivery.advance(now)
        return self._flush(now)

    def excuse(self, is_cut_off: Callable[[Arrival], bool], now: float) -> Outbox:
        """The host slept, or lost its own way to those members."""
        self._silences.catch_up(now)
        self._silences.excuse(is_cut_off, now)
        return self._flush(now)

    def deliver(self, recording: Recording) -> None:
        """Its pieces leave with the next calls of `advance`."""
        self._delivery.offer(recording)

    def notify_host(self, text: str, now: float) -> Outbox:
        self._seating.notify_host(text)
        return self._flush(now)

    def _tell(self, now: float) -> None:
        self.room.go_on(now)
        self._announcer.tell(now)

    def _flush(self, now: float) -> Outbox:
        self._tell(now)
        return self._announcer.take_outbox()

    def _transit_s(self, member: MemberId) -> float:
        """For how long a move or an act may be on its way, if it is lost a few times."""
        connection = self._seating.connection_of(member)
        if connection is None or connection.arrival.is_local:
            return 0.0
        return _MOVE_TRIES * (connection.heartbeat.round_trip_s + _RESEND_S)

    def _on_packet(self, connection: Connection, data: bytes, now: float) -> None:
        connection.heartbeat.heard_at, member = now, None if connection.owes_copy else connection.member
        if not connection.limits.packets.take(now):
            return
        if member is not None and not connection.is_watching:
            self._silences.hear(connection, member, now)
        if data.startswith(packets.PULSE):
            connection.heartbeat.receive(data, now)
        elif packets.holds_commands(data) and member is not None and (played := self.room.played_by(member)):
            live, color = played
            if live.state.team(color).fighter == member and not self._silences.is_truce(live, now):
                live.commands(color, data, now, connection.heartbeat.round_trip_s)

    def _on_message(self, connection: Connection, data: bytes, now: float) -> None:
        """Requests beyond the allowance wait their turn. The host's own program is never sent away."""
        if len(data) > MAX_REQUEST_BYTES and not connection.arrival.is_local:
            raise PeerError(f"a message of over {MAX_REQUEST_BYTES} bytes")
        request = connection.wire.read(data)
        if connection.member is None:
            if not isinstance(request, m.Hello):
                raise PeerError("a request before the hello")
            self._seating.greet(connection, request, now)
        elif isinstance(request, m.Leave):
            self._on_leave(connection, connection.member, now)
        elif len(connection.waiting) < connection.limits.backlog or connection.limits.requests.has_room(now):
            connection.waiting.append(request)
            self._serve(connection, now)
        elif connection.arrival.is_local:
            self._announcer.send(connection, m.Refused("That is too much at once.", "busy", request.tag))
        else:
            raise PeerError("so many messages at once")

    def _serve(self, connection: Connection, now: float, is_leaving: bool = False) -> None:
        """Answers the requests that wait, as far as the allowance goes."""
        while (
            connection.waiting
            and connection.member is not None
            and connection.link in self._connections
            and (is_leaving or connection.limits.requests.take(now))
        ):
            request = connection.waiting.popleft()
            try:
                self._grant(connection, connection.member, request, now)
            except RefusedError as refusal:
                self._tell(now)  # a flag that fell, say, comes before what it was refused for
                tag = request.name[:40] if isinstance(request, m.Unknown) else request.tag
                self._announcer.send(connection, m.Refused(str(refusal), refusal.code, tag))
            else:
                self._tell(now)

    def _grant(
        self, connection: Connection, member: MemberId, request: m.Request | m.Unknown, now: float
    ) -> None:
        match request:
            case m.Restore(copy):
                self._seating.restore(connection, member, copy, now)
            case m.Unknown():
                raise RefusedError(
                    "unknown", "The host’s FPS Chess does not know that request. The host should update."
                )
            case m.Sync():
                connection.told_game = None
            case m.Stored(stored):
                self.room.note_stored(member, stored)
            case m.Fetch(plies):
                self._delivery.fetch(connection, self.room.state.member(member), plies)
            case _ if isinstance(request, m.Forwarded):
                self._forwarding.forward(connection, member, request, now)
            case _ if isinstance(request, m.PartyRequest):
                self.room.request_of_party(member, request, now)
                self._seating.follow_room(REPLACED, now)
            case _ if isinstance(request, m.RoomRequest):
                self._ask_room(member, request, now)
            case _ if isinstance(request, m.GameRequest):
                self._ask_game(connection, member, request, now)
            case _:
                raise RefusedError("phase", "That cannot be asked now.")

    def _ask_room(self, member: MemberId, request: m.RoomRequest, now: float) -> None:
        if isinstance(request, m.Remove) and member == HOST != request.member:
            self.room.withdraw(request.member)
            self._tell(now)  # while it can still be told how its game has ended
        self.room.request(member, request)
        if isinstance(request, m.Lock):
            self.admission.password = request.password
        needed = features.needed_to_play(request.options) if isinstance(request, m.Configure) else []
        farewell = features.turned_away(needed[0]) if needed else _DISMISSALS.get(type(request), REPLACED)
        self._seating.follow_room(farewell, now)

    def _ask_game(self, connection: Connection, member: MemberId, request: m.GameRequest, now: float) -> None:
        if request == m.Decide("keep") and not connection.is_watching:
            self._keep_games(member, now)
        elif played := self.room.played_by(member):
            live, color = played
            roles.check(live.state, member, request, self.room.party is not None)
            if isinstance(request, m.Propose):
                self._require_answerable(live.state, request)
            if isinstance(request, m.Move):  # which has its own lag credited before a flag may fall
                for each in self._connections.values():
                    each.heartbeat.give_way(now)
            else:
                live.advance(now, self._transit_s)
            live.request(color, request, now, connection.heartbeat.round_trip_s)
        else:
            raise (
                only_watching() if connection.is_watching or self.room.followed_by(member) else not_started()
            )

    def _require_answerable(self, game: Game, proposal: m.Propose) -> None:
        room, players = self.room.state, {*game.members("white"), *game.members("black")}
        if not players <= {each.id for each in room.players if each.follows == game.id}:
            raise RefusedError("absent", "The other player is not here to answer.")
        if (feature := features.needed_for(proposal)) and (
            reason := features.obstacle(room, feature, players)
        ):
            raise RefusedError("feature", reason)

    def _keep_games(self, member: MemberId, now: float) -> None:
        if member != HOST:
            raise RefusedError("host", "Only the host decides that.")
        for live in self.room.games.values():
            live.suspend(now)

    def _on_leave(self, connection: Connection, member: MemberId, now: float) -> None:
        connection.waiting = deque(each for each in connection.waiting if isinstance(each, m.GameRequest))
        self._serve(connection, now, is_leaving=True)  # a resignation must not be overtaken
        if member != HOST:
            if features.ENDINGS not in self.room.state.member(member).features:  # it leaves on seeing one
                self.room.note_stored(member, connection.told_game or "")
                self._tell(now)
            self._seating.drop(connection, None, now)
            self.room.unfollow(member)
            return
        self._keep_games(member, now)
        self._tell(now)
        self._delivery.flush()
        for other in list(self._connections.values()):
            if other is not connection:
                self._seating.close(other, m.Farewell("closed", "The host has left the game."))
