"""Asks a room for the endings that this program's store lacks, and answers those who ask."""

import asyncio
import contextlib
from collections.abc import Callable

from fpschess.match import messages as m
from fpschess.store import endings
from fpschess.store.database import StoreError
from fpschess.store.games import Games
from fpschess.wiring.runtime.background import Background

_MAX_AT_ONCE = 64


class EndingsRunner:
    def __init__(self, games: Games, send: Callable[[m.Request], None], tell: Callable[[str], None]) -> None:
        self._games, self._send, self._tell = games, send, tell
        self._work = Background()

    def seek(self, present_game: str) -> None:
        self._work.start(self._seek(present_game))

    def hear(self, message: m.Sought | m.Delivered) -> None:
        if len(self._work) < _MAX_AT_ONCE:
            self._work.start(self._hear(message))

    async def finish(self) -> None:
        await self._work.finish()

    async def _seek(self, present_game: str) -> None:
        with contextlib.suppress(StoreError):  # the saver says so, and the two will meet again
            self._send(await asyncio.to_thread(endings.seek, self._games, present_game))

    async def _hear(self, message: m.Sought | m.Delivered) -> None:
        with contextlib.suppress(StoreError):
            if isinstance(message, m.Sought):
                for delivery in await asyncio.to_thread(endings.answer, self._games, message):
                    self._send(delivery)
            elif news := await asyncio.to_thread(endings.accept, self._games, message):
                self._tell(news)
