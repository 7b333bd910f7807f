"""Packs and stores recordings on a thread of its own, a moment late, so that no move or hit waits for one."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from fpschess.match.recording.packed import Fight, Footage, Recording
from fpschess.store.database import StoreError
from fpschess.store.recordings import Recordings
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.background import Background

log = logging.getLogger(__name__)

_LATE_S = 0.02  # by then a hit has been stored and confirmed
_MOST_UNSAVED = 1000


class RecordingSaver:
    def __init__(self, store: Recordings, space_mb: Callable[[], int], warn: Callable[[str], None]) -> None:
        self.store = store
        self.on_packed: Callable[[Recording], None] = lambda recording: None
        self.is_kept = True
        self._space_mb, self._warn = space_mb, warn
        self._unsaved: deque[Recording | Footage] = deque(maxlen=_MOST_UNSAVED)
        self._thread, self._work = ThreadPoolExecutor(1, "recordings"), Background()
        self._in_order = asyncio.Lock()
        self._has_warned = False

    def add(self, items: Iterable[Fight | Recording | Footage]) -> None:
        """What the disk refuses is tried again with the next."""
        for item in items:
            self._work.start(self._take(item))

    async def finish(self) -> None:
        await self._work.finish()

    async def close(self) -> None:
        await self.finish()
        await self._save()
        self._thread.shutdown()
        self.store.close()

    async def _take(self, item: Fight | Recording | Footage) -> None:
        due = clock.now() + _LATE_S
        async with self._in_order:
            await asyncio.sleep(due - clock.now())
            if isinstance(item, Fight):
                item = await asyncio.get_running_loop().run_in_executor(self._thread, item.packed)
                self.on_packed(item)
            self._unsaved += [item] if self.is_kept else []
            await self._save()

    async def _save(self) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._write)
        except StoreError as error:
            if not self._has_warned:
                self._has_warned = True
                log.warning("Not recorded", exc_info=error)
                self._warn(f"Recordings are not being kept: {error}")

    def _write(self) -> None:
        while self._unsaved:
            if isinstance(item := self._unsaved[0], Footage):
                self.store.save_footage(item)
            else:
                self.store.save(item, self._space_mb() * 1_000_000)
            self._unsaved.popleft()
