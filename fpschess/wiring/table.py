"""A program's place at a match, as its window or terminal sees it.

The network, the seat and any referee run on the table's own thread. Other threads only read its
attributes, which are replaced whole, and hand it intents through one bounded queue.
"""

import asyncio
import contextlib
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fpschess.match import events as e
from fpschess.match.seat.intents import Intent
from fpschess.match.seat.seat import Identity, Seat
from fpschess.match.seat.view import View
from fpschess.match.state import Role
from fpschess.players.player import Player
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.wiring.links.ice_source import IceSource
from fpschess.wiring.runners.saver import Saver
from fpschess.wiring.runners.seat import SeatRunner
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.network_thread import NetworkThread
from netcode.heartbeat import LinkStats
from signaling.addresses import Address
from signaling.interfaces import Interface
from signaling.invites import Kind

_MAX_INTENTS = 512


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


class Exchange(NamedTuple):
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
        self.views: dict[Role, View] = {}
        """Of each seat in this program."""
        self.progress = "Starting"
        self.whereabouts: Whereabouts | None = None
        self.exchange: Exchange | None = None
        self.link_stats = LinkStats()
        self.games = Games(arrangements.folders.database, self.warn)
        self.pasted: asyncio.Queue[str] = asyncio.Queue(8)
        self._own_view: View | None = None
        self._runner: SeatRunner | None = None
        self._second: SeatRunner | None = None
        self._intents: deque[tuple[Intent, Role | None]] = deque(maxlen=_MAX_INTENTS)
        super().__init__(lambda: self._sit(job), arrangements.folders.log)

    @property
    def view(self) -> View | None:
        """The player's. On a couch, that of whoever is to move."""
        own, second = self._own_view, self.views.get("guest")
        if not (own and second and own.state.is_couch and own.state.phase == "playing"):
            return own
        return second if second.state == own.state and second.turn == second.color else own

    def submit(self, intent: Intent, role: Role | None = None) -> None:
        """For the seat of `view`, unless another is named."""
        self._intents.append((intent, role))
        self.call(self._take_intents)

    def paste(self, text: str) -> None:
        """Hands over what `exchange` awaits."""
        self.call(lambda: None if self.pasted.full() else self.pasted.put_nowait(text))

    # The rest is for the job, on the table's thread.

    def take_seat(self, saver: Saver | None = None) -> SeatRunner:
        seat = Seat(self.arrangements.identity, self.arrangements.seed, clock.now())
        self._runner = SeatRunner(seat, self.arrangements.players, self._publish, saver)
        return self._runner

    def take_second_seat(self, identity: Identity, players: Sequence[Player]) -> SeatRunner:
        """Of its events only the refusals are told: the first seat has all the others too."""

        def publish(view: View | None, events: list[e.Event]) -> None:
            is_heard = view is not None and view.state.is_couch
            self._tell(
                view, [each for each in events if is_heard and isinstance(each, e.Rejected | e.Notice)]
            )

        self._second = SeatRunner(Seat(identity, self.arrangements.seed + 1, clock.now()), players, publish)
        return self._second

    def emit(self, event: e.Event) -> None:
        for listener in self.arrangements.listeners:
            listener(event)

    def warn(self, text: str) -> None:
        self.emit(e.Notice(text))

    async def _sit(self, job: Callable[["Table"], Awaitable[None]]) -> None:
        with contextlib.closing(self.games):
            await job(self)

    def _publish(self, view: View | None, events: list[e.Event]) -> None:
        self._own_view = view
        self._tell(view, events)

    def _tell(self, view: View | None, events: list[e.Event]) -> None:
        if view:
            self.views = self.views | {view.role: view}
        for event in events:
            self.emit(event)

    def _take_intents(self) -> None:
        while self._intents and self._runner:
            (intent, role), view = self._intents.popleft(), self.view
            is_seconds = (role or (view and view.role)) == "guest"
            (self._second if self._second and is_seconds else self._runner).intend(intent)
