"""A program's place at a match, as its window or terminal sees it.

The network, the seat and any referee run on the table's own thread. Other threads only read its
attributes, which are replaced whole, and hand it intents through one bounded queue.
"""

import asyncio
import contextlib
import logging
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fpschess.failure import FailureError, unexpected
from fpschess.match import events as e
from fpschess.match.intents import Intent
from fpschess.match.seat import Identity, Seat
from fpschess.match.view import View
from fpschess.players.player import Player
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.wiring import clock
from fpschess.wiring.alarm import AlarmError
from fpschess.wiring.scribe import Scribe
from fpschess.wiring.seat_runner import SeatRunner
from netcode.heartbeat import LinkStats
from signaling.interfaces import Interface

log = logging.getLogger(__name__)

_MAX_INTENTS = 512
_CLOSE_S = 5.0


@dataclass(frozen=True)
class Arrangements:
    """What every table needs, whether it hosts or joins."""

    identity: Identity
    folders: Folders
    seed: int
    bind: str | None = None
    players: Sequence[Player] = ()
    listeners: Sequence[Callable[[e.Event], None]] = ()
    """Called on the table's thread, so they must not block."""


class Whereabouts(NamedTuple):
    """Where a host can be reached."""

    interfaces: tuple[Interface, ...]
    port: int
    remark: str


class Table:
    def __init__(self, arrangements: Arrangements, job: Callable[["Table"], Awaitable[None]]) -> None:
        """`job` runs on the table's thread until it ends, raises FailureError, or is cancelled by `leave`."""
        self.arrangements = arrangements
        self.view: View | None = None
        self.progress = "Starting"
        self.whereabouts: Whereabouts | None = None
        self.link_stats = LinkStats()
        self.failure: str | None = None
        self.games = Games(arrangements.folders.database, self.warn)
        self._job = job
        self._runner: SeatRunner | None = None
        self._intents: deque[Intent] = deque(maxlen=_MAX_INTENTS)
        self._loop = (
            asyncio.SelectorEventLoop()
        )  # on Windows the other kind loses UDP sockets to one ICMP error
        self._task = self._loop.create_task(self._run())
        self._is_leaving = False
        self._thread = threading.Thread(target=self._serve, name="table", daemon=True)
        self._thread.start()

    @property
    def has_ended(self) -> bool:
        return not self._thread.is_alive()

    def submit(self, intent: Intent) -> None:
        self._intents.append(intent)
        self._call(self._take_intents)

    def leave(self) -> None:
        """Starts to say goodbye and close. An unfinished game stays stored."""
        if not self._is_leaving:
            self._is_leaving = True
            self._call(self._task.cancel)

    def close(self) -> None:
        self.leave()
        self._thread.join(_CLOSE_S)

    # The rest is for the job, on the table's thread.

    def take_seat(self, scribe: Scribe | None = None) -> SeatRunner:
        seat = Seat(self.arrangements.identity, self.arrangements.seed, clock.now())
        self._runner = SeatRunner(seat, self.arrangements.players, self._publish, scribe)
        return self._runner

    def emit(self, event: e.Event) -> None:
        for listener in self.arrangements.listeners:
            listener(event)

    def warn(self, text: str) -> None:
        self.emit(e.Notice(text))

    def _publish(self, view: View | None, events: list[e.Event]) -> None:
        self.view = view
        for event in events:
            self.emit(event)

    def _take_intents(self) -> None:
        while self._intents and self._runner:
            self._runner.intend(self._intents.popleft())

    def _call(self, function: Callable[[], object]) -> None:
        with contextlib.suppress(RuntimeError):  # the table has already ended
            self._loop.call_soon_threadsafe(function)

    async def _run(self) -> None:
        try:
            await self._job(self)
        except FailureError as error:
            log.info("The table ended: %s", error, exc_info=True)
            self.failure = str(error)
        except Exception as error:
            self._crash(error)

    def _on_loop_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        """A timer of ours that raised will never ring again, so the game must not seem to go on."""
        error = context.get("exception")
        if isinstance(error, AlarmError):
            self._crash(error.__cause__ or error)
            self.leave()
        else:
            loop.default_exception_handler(context)

    def _crash(self, error: BaseException) -> None:
        log.error("The table failed", exc_info=error)
        self.failure = unexpected(error, self.arrangements.folders.log)

    def _serve(self) -> None:
        self._loop.set_exception_handler(self._on_loop_error)
        with (
            asyncio.Runner(loop_factory=lambda: self._loop) as runner,
            contextlib.suppress(asyncio.CancelledError),
        ):
            runner.get_loop().run_until_complete(self._task)
        self.games.close()
