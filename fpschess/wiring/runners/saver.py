"""Commits records off the network thread, and holds back what must wait for them."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from fpschess.match.state import MatchState
from fpschess.store.database import StoreError
from fpschess.store.games import Claim, Games

log = logging.getLogger(__name__)


class Saver:
    def __init__(self, games: Games, claim: Callable[[], Claim], warn: Callable[[str], None]) -> None:
        self._games, self._claim, self._warn = games, claim, warn
        self._disk = ThreadPoolExecutor(1, "saver")
        self._waiting: deque[tuple[MatchState | None, Callable[[], None]]] = deque()
        self._writer: asyncio.Task[None] | None = None
        self._has_warned = False
        self._disk.submit(games.open)  # so that the first move does not wait for it; a failure shows then

    def after(self, record: MatchState | None, action: Callable[[], None]) -> None:
        """Runs the action once this record, and every earlier one, is committed or has failed."""
        if record is None and not self._waiting:
            action()
            return
        self._waiting.append((record, action))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._disk.shutdown()

    async def _write(self) -> None:
        while self._waiting:
            # A record holds its whole game, so a slow disk need only take the last of each.
            count = len(self._waiting)
            for record in {record.id: record for record, _ in self._waiting if record}.values():
                await self._commit(record)
            for _ in range(count):
                self._waiting[0][1]()
                self._waiting.popleft()

    async def _commit(self, record: MatchState) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(
                self._disk, self._games.save, record, self._claim()
            )
            self._has_warned = False
        except StoreError as error:
            if not self._has_warned:
                self._has_warned = True
                log.warning("Not saved", exc_info=True)
                self._warn(f"This game is not being saved: {error} You can play on.")
