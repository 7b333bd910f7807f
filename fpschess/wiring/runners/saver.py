"""Commits records off the network thread, and holds back what must wait for them.

Nothing waits for a disk that has failed. Its records are tried again until it takes them.
"""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from fpschess.match.record import Record
from fpschess.match.seat.seat import SeatSecret
from fpschess.store.database import LockedError, StoreError
from fpschess.store.games import Games
from fpschess.wiring.runtime.background import Background

log = logging.getLogger(__name__)

_RETRY_S = 1.0


class Saver:
    def __init__(self, games: Games, placed: Callable[[Record], Record], warn: Callable[[str], None]) -> None:
        """`placed` adds the address, which no pure part knows."""
        self._games, self._placed, self._warn = games, placed, warn
        self._disk = ThreadPoolExecutor(1, "saver")
        # A record holds its whole game, so the last of each will do.
        self._unsaved: dict[str, Record | SeatSecret] = {}
        self._waiting: deque[Callable[[], None]] = deque()
        self._writer, self._closing = Background(), asyncio.Event()
        self._is_writing = self._has_failed = False
        self._disk.submit(games.open)  # so that the first move does not wait for it; a failure shows then

    def after(self, keeps: Iterable[Record | SeatSecret], action: Callable[[], None]) -> None:
        """Runs the action once these, and all earlier ones, are committed or have failed."""
        for keep in keeps:
            self._unsaved |= {keep.game.id: self._placed(keep)} if isinstance(keep, Record) else {"": keep}
        if self._waiting or (self._unsaved and not self._has_failed):
            self._waiting.append(action)
        else:
            action()
        if self._unsaved and not self._is_writing:
            self._is_writing = True
            self._writer.start(self._write())

    async def close(self) -> None:
        self._closing.set()
        await self._writer.finish()
        self._disk.shutdown()

    async def _write(self) -> None:
        try:
            while self._unsaved or self._waiting:
                is_last_try, count = self._closing.is_set(), len(self._waiting)
                await self._commit(dict(self._unsaved))
                self._release(len(self._waiting) if self._has_failed else count)
                if self._has_failed:
                    if is_last_try:
                        return
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(self._closing.wait(), _RETRY_S)
        finally:
            self._is_writing = False
            self._release(len(self._waiting))

    def _release(self, count: int) -> None:
        for _ in range(count):
            self._waiting.popleft()()

    async def _commit(self, batch: dict[str, Record | SeatSecret]) -> None:
        try:
            if batch:
                await asyncio.get_running_loop().run_in_executor(self._disk, self._save, list(batch.values()))
        except StoreError as error:
            if not self._has_failed:
                log.warning("Not saved", exc_info=True)
                self._warn(f"This game is not being saved: {error} You can play on.")
            self._has_failed = True
            return
        if self._has_failed:
            self._warn("The game is being saved again.")
        self._has_failed = False
        self._unsaved = {name: each for name, each in self._unsaved.items() if each is not batch.get(name)}

    def _save(self, keeps: list[Record | SeatSecret]) -> None:
        try:
            for keep in keeps:
                if isinstance(keep, Record):
                    self._games.save(keep)
                else:
                    self._games.save_secret(*keep)
        except LockedError:
            for record in (each for each in keeps if isinstance(each, Record)):
                self._games.set_aside(record)
            raise
