"""Tells each member what has happened in its room and its game, and says when a game is to be stored."""

import functools
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.game.copies import seal_of
from fpschess.match.game.game import LiveGame
from fpschess.match.game.happenings import Changed, Happening, Packet
from fpschess.match.protocol.features import TACTICS
from fpschess.match.referee.connection import Connection
from fpschess.match.referee.outbox import Outbox
from fpschess.match.room.admission import Admission
from fpschess.match.room.records import record_of
from fpschess.match.room.room import OpenRoom
from fpschess.match.state import HOST, Member
from netcode.link import Channel, Frame

REPEAT_S = 5.0
"""How often players are told everything again, and running clocks are stored."""

_DUEL_RECORD_S = 1.0
_OVERVIEW_S = 0.045  # the least time between two of a spectator's snapshots


class Announcer:
    def __init__(
        self, room: OpenRoom, admission: Admission, connections: Iterable[Connection], now: float
    ) -> None:
        """`connections` is a live view."""
        self.outbox = Outbox()
        self._room, self._admission, self._connections = room, admission, connections
        self._recorded_at: dict[str, float] = {}
        self._repeated_at = self._shown_at = now

    def send(self, connection: Connection | None, message: m.Announcement) -> None:
        if connection:
            self.outbox.frames += [(connection.link, frame) for frame in connection.wire.write(message)]

    def listeners(self) -> Iterator[tuple[Connection, Member]]:
        for connection in self._connections:
            if connection.member is not None and not connection.owes_copy:
                yield connection, self._room.state.member(connection.member)

    def tell(self, now: float) -> None:
        has_room_changed, games = self._room.take_news()
        for live, happened in games:
            self._store(live, happened, now)
        if has_room_changed:
            self._recorded_at = {key: at for key, at in self._recorded_at.items() if key in self._room.games}
        is_due = now - self._repeated_at >= REPEAT_S
        self._repeated_at = now if is_due else self._repeated_at
        news = {live.state.id: happened for live, happened in games if happened}
        if has_room_changed or news or is_due or any(each.told_game is None for each in self._connections):
            for connection, member in self.listeners():
                self._tell_member(connection, member, has_room_changed, news.get(member.follows, []), is_due)
        self._show_duels(now)

    def flush(self, now: float) -> Outbox:
        self.tell(now)
        outbox, self.outbox = self.outbox, Outbox()
        return outbox

    def _store(self, live: LiveGame, happened: list[Happening], now: float) -> None:
        """A miss need not wait for the disk. A hit must, or a crash would give its health back."""
        game, age_s = live.state, now - self._recorded_at.get(live.state.id, now)
        is_old = age_s >= (_DUEL_RECORD_S if live.stretch else REPEAT_S) and game.phase == "playing"
        if is_old or any(_must_last(each) for each in happened):
            self.outbox.records.append(record_of(live.at_rest(now), self._room.state, self._admission))
            self._recorded_at[game.id] = now

    def _tell_member(
        self,
        connection: Connection,
        member: Member,
        has_room_changed: bool,
        news: list[Happening],
        is_due: bool,
    ) -> None:
        live = self._room.games.get(member.follows)
        is_due &= not (connection.is_watching or (live and live.stretch))  # it would hold up a duel's packets
        is_new, connection.told_game = connection.told_game != member.follows, member.follows
        if live and not is_new:
            self._pass_on(connection, member, live, news)
        steps = [each for each in news if isinstance(each, Changed | m.Moved)]
        room = self._room.state if has_room_changed or is_new or is_due else None
        if live and len(steps) == 1 and isinstance(steps[0], m.Moved) and not room:
            self.send(connection, replace(steps[0], seal=self._seal_for(member, live)))
        elif live and (steps or is_new or is_due):
            self.send(connection, m.Update(room, live.state, self._seal_for(member, live)))
        elif room:
            self.send(connection, m.Update(room))

    def _pass_on(self, connection: Connection, member: Member, live: LiveGame, news: list[Happening]) -> None:
        """What happened that the game's state does not tell."""
        for each in news:
            if isinstance(each, Packet) and live.state.team(each.color).fighter == member.id:
                self.outbox.frames.append((connection.link, Frame(Channel.BATTLE, each.data)))
            elif isinstance(each, m.Fired | m.Decided | m.Declined):
                self.send(connection, each)

    def _seal_for(self, member: Member, live: LiveGame) -> str:
        keeps_copy = member.id != HOST and live.state.color_of(member.id)
        return seal_of(live.state, self._admission.key) if keeps_copy else ""

    def _show_duels(self, now: float) -> None:
        """To those who follow one and do not fight in it."""
        stretches = {
            key: (live.state, live.stretch) for key, live in self._room.games.items() if live.stretch
        }
        if not stretches or now - self._shown_at < _OVERVIEW_S:
            return
        self._shown_at = now
        for key, (game, stretch) in stretches.items():
            fighters = game.white.fighter, game.black.fighter
            overview = functools.cache(stretch.overview)
            self.outbox.frames += [
                (each.link, Frame(Channel.BATTLE, overview(TACTICS in member.features)))
                for each, member in self.listeners()
                if member.follows == key and member.id not in fighters
            ]


def _must_last(happening: Happening) -> bool:
    is_hit = isinstance(happening, m.Fired) and happening.health_left is not None
    return is_hit or isinstance(happening, Changed | m.Moved)
