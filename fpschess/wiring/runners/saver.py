"""Commits records off the network thread, and holds back what must wait for them.

Nothing waits for a disk that has failed. Its records are tried again until it takes them.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from msgspec.structs import replace

from fpschess.match.record import PartyRecord, Record
from fpschess.match.seat.keeping import Keep, SeatSecret
from fpschess.store.database import LockedError, StoreError
from fpschess.store.games import Games
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.alarm import Alarm
from signaling.addresses import Address

log = logging.getLogger(__name__)

_RETRY_S = 1.0


class Saver:
    def __init__(self, games: Games, placed: Callable[[Keep], Keep], warn: Callable[[str], None]) -> None:
        """`placed` adds what no pure part knows, such as the address."""
        self._games, self._placed, self._warn = games, placed, warn
        self._disk = ThreadPoolExecutor(1, "saver")
        # A record holds its whole game, so the last of each will do.
        self._unsaved: dict[str, Keep] = {}
        self._waiting: deque[Callable[[], None]] = deque()
        self._loop, self._idle, self._retry = asyncio.get_running_loop(), asyncio.Event(), Alarm(self._write)
        self._idle.set()
        self._has_failed = False
        self._disk.submit(games.open)  # so that the first move does not wait for it; a failure shows then

    def after(self, keeps: Iterable[Keep], action: Callable[[], None]) -> None:
        """Runs the action once these, and all earlier ones, are committed or have failed."""
        for keep in keeps:
            self._unsaved[_name_of(keep)] = self._placed(keep)
        if self._waiting or (self._unsaved and not self._has_failed):
            self._waiting.append(action)
        else:
            action()
        if not self._has_failed:
            self._write()

    async def close(self) -> None:
        """With one last try."""
        self._retry.stop()
        await self._idle.wait()
        self._write()
        await self._idle.wait()
        self._disk.shutdown()

    def _write(self) -> None:
        if self._unsaved and self._idle.is_set():
            self._idle.clear()
            self._start()

    def _start(self) -> None:
        """By callbacks, since every move waits for this, and a task would add turns of the loop each way."""
        batch, count = dict(self._unsaved), len(self._waiting)
        saving = self._disk.submit(self._save, list(batch.values()))
        saving.add_done_callback(
            lambda done: self._loop.call_soon_threadsafe(self._conclude, batch, count, done)
        )

    def _conclude(self, batch: dict[str, Keep], count: int, saving: Future[None]) -> None:
        """`count` actions waited for that batch."""
        error, had_failed = saving.exception(), self._has_failed
        self._has_failed = error is not None
        if error is None:
            self._unsaved = {
                name: each for name, each in self._unsaved.items() if each is not batch.get(name)
            }
        self._report(error, had_failed)
        try:
            for _ in range(count if self._unsaved and not error else len(self._waiting)):
                self._waiting.popleft()()
        finally:
            self._go_on(error)

    def _go_on(self, error: BaseException | None) -> None:
        if error is None and self._unsaved:
            self._start()
            return
        self._idle.set()
        if isinstance(error, StoreError):
            self._retry.set(clock.now() + _RETRY_S)
        elif error:
            raise error

    def _report(self, error: BaseException | None, had_failed: bool) -> None:
        if isinstance(error, StoreError) and not had_failed:
            log.warning("Not saved", exc_info=error)
            self._warn(f"This game is not being saved: {error} You can play on.")
        elif error is None and had_failed:
            self._warn("The game is being saved again.")

    def _save(self, keeps: list[Keep]) -> None:
        try:
            store(self._games, keeps)
        except LockedError:
            for record in (each for each in keeps if isinstance(each, Record)):
                self._games.set_aside(record)
            raise


def placed_at(address: Address, keep: Keep) -> Keep:
    return keep if isinstance(keep, SeatSecret) else replace(keep, address=address.host, port=address.port)


def store(games: Games, keeps: Sequence[Keep]) -> None:
    """Raises StoreError."""
    records = [each for each in keeps if isinstance(each, Record)]
    for keep in keeps:
        if isinstance(keep, SeatSecret):
            games.save_secret(*keep)
        elif isinstance(keep, PartyRecord):
            games.save_party(keep, records)
            records = []
    for record in records:
        games.save(record)


def _name_of(keep: Keep) -> str:
    return (
        keep.game.id if isinstance(keep, Record) else keep.party.id if isinstance(keep, PartyRecord) else ""
    )
