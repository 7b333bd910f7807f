"""A program's place in a room, as its window or terminal sees it.

The network, the seat and any referee run on the table's own thread. Other threads only read its
attributes, which are replaced whole, and `submit` intents. Two reads of
`view` can give two different moments, so whoever checks one and then uses it reads it once.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fpschess.match import events as e
from fpschess.match.seat.intents import Intent, Typed
from fpschess.match.seat.seat import Identity, Seat
from fpschess.match.seat.view import View
from fpschess.match.state import MemberId
from fpschess.players.player import Player
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.store.recordings import Recordings
from fpschess.store.settings import ReplaySettings
from fpschess.wiring.host.bots import Bots
from fpschess.wiring.host.sharing import Sharing
from fpschess.wiring.links.ice_source import IceSource
from fpschess.wiring.runners.endings import EndingsRunner
from fpschess.wiring.runners.recording_saver import RecordingSaver
from fpschess.wiring.runners.saver import Saver
from fpschess.wiring.runners.seat import SeatRunner
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.network_thread import NetworkThread
from netcode.heartbeat import LinkStats
from netcode.replica import Control
from signaling.addresses import Address
from signaling.interfaces import Interface
from signaling.invites import Kind


@dataclass(frozen=True)
class Arrangements:
    """What every table needs, whether it hosts or joins."""

    identity: Identity
    folders: Folders
    seed: int
    ice: IceSource
    bind: str | None = None
    players: Sequence[Player] = ()
    listeners: Sequence[Callable[[e.Event], None]] = ()
    """Called on the table's thread, so they must not block."""
    bot_of: Callable[[int], Sequence[Player]] = lambda level: ()
    """The players of a bot of that level, for a party."""
    recording_space_mb: Callable[[], int] = lambda: ReplaySettings().space_mb


class Whereabouts(NamedTuple):
    """Where a host can be reached."""

    interfaces: tuple[Interface, ...]
    port: int
    code: str
    remark: str

    @property
    def address(self) -> Address:
        """The one most likely to work."""
        return Address(self.interfaces[0].address, self.port)

    @property
    def link(self) -> str:
        """For a browser."""
        return f"http://{self.address.authority}"


class InviteExchange(NamedTuple):
    """Where an exchange of invite and reply stands."""

    awaited: Kind
    """What this player is to paste."""
    to_send: str = ""
    is_busy: bool = False
    trouble: str = ""


class Table(NetworkThread):
    """`leave` says goodbye and closes. An unfinished game stays stored."""

    def __init__(self, arrangements: Arrangements, job: Callable[["Table"], Awaitable[None]]) -> None:
        self.arrangements = arrangements
        self.progress = "Starting"
        self.whereabouts: Whereabouts | None = None
        self.exchange: InviteExchange | None = None
        self.sharing: Sharing | None = None
        """Only for a host whose game is packaged."""
        self.bots: Bots | None = None
        """Only for a party's host, and for the table's thread."""
        self.link_stats = LinkStats()
        self.games = Games(arrangements.folders.database, self.warn)
        self.pasted: asyncio.Queue[str] = asyncio.Queue(8)
        self._own: SeatRunner | None = None
        self._second: SeatRunner | None = None
        super().__init__(lambda: self._sit(job), arrangements.folders.log)

    @property
    def view(self) -> View | None:
        """The player's. On a couch, that of whoever is to move."""
        own, second = (each.view if each else None for each in (self._own, self._second))
        if not (own and second and own.room.is_couch and own.phase == "playing"):
            return own
        return second if second.followed == own.followed and second.turn == second.color else own

    @property
    def views(self) -> dict[MemberId, View]:
        """Of each seat in this program."""
        return {view.me: view for each in (self._own, self._second) if each and (view := each.view)}

    def submit(self, intent: Intent, member: MemberId | None = None) -> None:
        """For the seat of `view`, unless another is named."""
        if not isinstance(intent, Control):
            self.call(lambda: self._pass_on(intent, member))
        elif seat := self._seat_for(intent, member):
            seat.controls.append(intent)  # it counts only at a tick, and each waking holds up the window

    def add_bot(self, level: int) -> None:
        if bots := self.bots:
            self.call(lambda: bots.add(level))

    def paste(self, text: str) -> None:
        """Hands over what `exchange` awaits."""
        self.call(lambda: None if self.pasted.full() else self.pasted.put_nowait(text))

    # The rest is for the job, on the table's thread.

    def take_seat(self, saver: Saver | None = None, exchanges_endings: bool = True) -> SeatRunner:
        seat = Seat(self.arrangements.identity, self.arrangements.seed, clock.now())
        self._own = SeatRunner(seat, self.arrangements.players, self.emit, saver)
        if exchanges_endings:
            self._own.endings = EndingsRunner(self.games, self._own.intend, self.warn)
        return self._own

    def recording_saver(self) -> RecordingSaver:
        store = Recordings(self.arrangements.folders.recordings, self.warn)
        return RecordingSaver(store, self.arrangements.recording_space_mb, self.warn)

    def take_second_seat(self, identity: Identity, players: Sequence[Player]) -> SeatRunner:
        """Of its events only the refusals and cues are told: the first seat has all the others too."""

        def emit(event: e.Event) -> None:
            if (
                isinstance(event, e.Rejected | e.Notice | e.DuelCue)
                and seat.mirror.room
                and seat.mirror.room.is_couch
            ):
                self.emit(event)

        seat = Seat(identity, self.arrangements.seed + 1, clock.now())
        self._second = SeatRunner(seat, players, emit)
        return self._second

    def emit(self, event: e.Event) -> None:
        for listener in self.arrangements.listeners:
            listener(event)

    def warn(self, text: str) -> None:
        self.emit(e.Notice(text))

    async def _sit(self, job: Callable[["Table"], Awaitable[None]]) -> None:
        with contextlib.closing(self.games):
            await job(self)

    def _pass_on(self, intent: Intent, member: MemberId | None) -> None:
        """On the table's thread: from any other, one of two seats may seem a message behind."""
        if seat := self._seat_for(intent, member):
            seat.intend(intent)

    def _seat_for(self, intent: Intent, member: MemberId | None) -> SeatRunner | None:
        if member is None and (view := self._typist() if isinstance(intent, Typed) else self.view):
            member = view.me
        second = self._second
        return second if second and second.view and second.view.me == member else self._own

    def _typist(self) -> View | None:
        """On a couch, in a duel of turns, it is the first of the two who may act."""
        views = (each for each in self.views.values() if each.room.is_couch)
        return next((each for each in views if each.turn_duel and each.turn_duel.may_act), self.view)
