"""Tells each member what has happened in its room and its game, and says when a game is to be stored."""

import functools
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.duels.timed import TimedStretch
from fpschess.match.game.copies import seal_of
from fpschess.match.game.game import LiveGame
from fpschess.match.happenings import Changed, Happening, Packet, Turned
from fpschess.match.party.fixtures import glance_at, shown_games
from fpschess.match.party.state import Party
from fpschess.match.protocol.features import TACTICS
from fpschess.match.record import PartyRecord
from fpschess.match.referee.connection import Connection
from fpschess.match.referee.outbox import Outbox
from fpschess.match.referee.recorder import Recorder
from fpschess.match.room.admission import Admission
from fpschess.match.room.records import party_record_of, record_of
from fpschess.match.room.room import OpenRoom
from fpschess.match.state import HOST, Member, Room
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
        self.outbox, self.recorder = Outbox(), Recorder()
        self._room, self._admission, self._connections = room, admission, connections
        self._recorded_at: dict[str, float] = {}
        self._repeated_at = self._shown_at = now
        self._glances: m.Glances | None = None
        self._stored_party: PartyRecord | None = None

    def send(self, connection: Connection | None, message: m.Announcement) -> None:
        if connection:
            self.outbox.frames += [(connection.link, frame) for frame in connection.wire.write(message)]

    def listeners(self) -> Iterator[tuple[Connection, Member]]:
        for connection in self._connections:
            if connection.member is not None and not connection.owes_copy:
                yield connection, self._room.state.member(connection.member)

    def tell(self, now: float) -> None:
        has_room_changed, games, has_party_changed = self._room.take_news()
        for live, happened in games:
            self.outbox.to_record += self.recorder.follow(live.state, happened)
            self._store(live, happened, now)
        if has_room_changed or has_party_changed:
            self._store_party()
            self._recorded_at = {key: at for key, at in self._recorded_at.items() if key in self._room.games}
            self.recorder.keep_only(self._room.games)
        is_due = now - self._repeated_at >= REPEAT_S
        self._repeated_at = now if is_due else self._repeated_at
        news = {live.state.id: happened for live, happened in games if happened}
        has_changed = has_room_changed or has_party_changed
        if has_changed or any(
            isinstance(each, Changed | m.Moved) for happened in news.values() for each in happened
        ):
            self._glances = None
        if has_changed or news or is_due or any(each.told_game is None for each in self._connections):
            for connection, member in self.listeners():
                connection.lacks_room |= has_room_changed
                connection.lacks_party |= has_party_changed or connection.told_game is None
                self._tell_member(connection, member, news.get(member.follows, []), is_due)
                self._show_boards(connection, member)
        self._show_duels(now)

    def take_outbox(self) -> Outbox:
        outbox, self.outbox = self.outbox, Outbox()
        return outbox

    def _store(self, live: LiveGame, happened: list[Happening], now: float) -> None:
        """A miss need not wait for the disk. A hit must, or a crash would give its health back."""
        game, age_s = live.state, now - self._recorded_at.get(live.state.id, now)
        every_s = _DUEL_RECORD_S if isinstance(live.stretch, TimedStretch) else REPEAT_S
        is_old = age_s >= every_s and game.phase == "playing"
        if is_old or any(_must_last(each) for each in happened):
            self.outbox.records.append(record_of(live.at_rest(now), self._room.state, self._admission))
            self.outbox.to_record += self.recorder.footage(game.id)
            self._recorded_at[game.id] = now

    def _store_party(self) -> None:
        party = self._room.party
        record = (
            party and party.stage != "gathering" and party_record_of(party, self._room.state, self._admission)
        )
        if record and record != self._stored_party:
            self.outbox.party = self._stored_party = record

    def _tell_member(
        self, connection: Connection, member: Member, news: list[Happening], is_due: bool
    ) -> None:
        live = self._room.games.get(member.follows)
        is_due &= not (connection.is_watching or (live and live.stretch))  # it would hold up a duel's packets
        is_new, connection.told_game = connection.told_game != member.follows, member.follows
        if live and not is_new:
            self._pass_on(connection, member, live, news)
        steps = [each for each in news if isinstance(each, Changed | m.Moved)]
        connection.lacks_room |= is_new or is_due
        room, party = (
            (None, None) if not is_new and self._is_fighting(member) else self._take_lacking(connection)
        )
        if live and len(steps) == 1 and isinstance(steps[0], m.Moved) and not (room or party):
            self.send(connection, replace(steps[0], seal=self._seal_for(member, live)))
        elif live and (steps or is_new or is_due):
            self.send(
                connection, m.Update(room, live.as_known_to(member.id), self._seal_for(member, live), party)
            )
        elif room or party:
            self.send(connection, m.Update(room, party=party))

    def _take_lacking(self, connection: Connection) -> tuple[Room | None, Party | None]:
        lacking = (
            self._room.state if connection.lacks_room else None,
            self._room.party if connection.lacks_party else None,
        )
        connection.lacks_room = connection.lacks_party = False
        return lacking

    def _is_fighting(self, member: Member) -> bool:
        """In a party, where news of the other boards can wait until the duel is over."""
        live = self._room.party and self._room.games.get(member.follows)
        return bool(live and live.stretch and member.id in live.state.fighters)

    def _show_boards(self, connection: Connection, member: Member) -> None:
        party, games = self._room.party, self._room.games
        if party is None or ((fixture := party.fixture_of(member.id)) and fixture.game) or member.bot_level:
            return
        if self._glances is None:
            shown = sorted((board, games[key]) for board, key in shown_games(party).items() if key in games)
            self._glances = m.Glances(tuple(glance_at(live.state, live.fen, board) for board, live in shown))
        if connection.told_glances is not self._glances and connection.told_glances != self._glances:
            self.send(connection, self._glances)
        connection.told_glances = self._glances

    def _pass_on(self, connection: Connection, member: Member, live: LiveGame, news: list[Happening]) -> None:
        """What happened that the game's state does not tell."""
        fights_for = live.state.fought_by(member.id)
        for each in news:
            if isinstance(each, Packet) and each.color == fights_for:
                self.outbox.frames.append((connection.link, Frame(Channel.BATTLE, each.data)))
            elif isinstance(each, Turned) and each.color == fights_for:
                self.send(connection, each.turn)
            elif isinstance(each, m.Fired | m.Decided | m.Declined):
                self.send(connection, each)
            if isinstance(each, m.Decided):
                connection.last_decided = live.state.id

    def _seal_for(self, member: Member, live: LiveGame) -> str:
        keeps_copy = member.id != HOST and live.state.color_of(member.id)
        return seal_of(live.state, self._admission.key) if keeps_copy else ""

    def _show_duels(self, now: float) -> None:
        """To those who follow one and do not fight in it."""
        stretches = {
            key: (live.state, live.stretch)
            for key, live in self._room.games.items()
            if isinstance(live.stretch, TimedStretch)
        }
        if not stretches or now - self._shown_at < _OVERVIEW_S:
            return
        self._shown_at = now
        for key, (game, stretch) in stretches.items():
            overview = functools.cache(stretch.overview)
            self.outbox.frames += [
                (each.link, Frame(Channel.BATTLE, overview(TACTICS in member.features)))
                for each, member in self.listeners()
                if member.follows == key and member.id not in game.fighters
            ]


def _must_last(happening: Happening) -> bool:
    is_hit = isinstance(happening, m.Fired) and happening.health_left is not None
    return is_hit or isinstance(happening, Changed | m.Moved | Turned)
