"""The game itself, as one archive that a host offers to browsers.

A request chooses nothing: there is one file, and it has no name on the disk.
"""

import asyncio
import contextlib
import logging
import tempfile
import threading
import time
from collections.abc import Callable
from typing import IO, NamedTuple, cast

from aiohttp import web

log = logging.getLogger(__name__)

MAX_DOWNLOADS = 4
STALLED_S = 30.0

_PACKING_S = 45.0  # longer, and a browser would seem to hang
_BLOCK_BYTES = 256 * 1024
_SLICE_S = 0.01  # of its rate goes out at once: a larger burst would fill the Wi-Fi's queue
_CATCH_UP_S = 0.03  # Windows oversleeps by up to 16 ms


Rate = Callable[[], float | None]
"""The bytes a second that packing, or all downloads together, may take now; None for any. Any thread asks."""


class Label(NamedTuple):
    file_name: str
    system: str
    """`windows`, `macos` or `linux`."""
    processor: str

    @property
    def system_name(self) -> str:
        return "macOS" if self.system == "macos" else self.system.title()


class _PacedFile:
    """Packing at full speed would take a core from the game."""

    def __init__(self, file: IO[bytes], bytes_per_s: Rate) -> None:
        self._file, self._bytes_per_s = file, bytes_per_s

    def __getattr__(self, name: str) -> object:
        return getattr(self._file, name)

    def write(self, data: bytes) -> int:
        if rate := self._bytes_per_s():
            time.sleep(len(data) / rate)
        return self._file.write(data)


class Gift:
    def __init__(self, label: Label, bytes_per_s: Rate) -> None:
        self.label = label
        self.size: int | None = None
        """None until it is packed."""
        self.given = 0
        self.takers: set[web.RequestHandler] = set()
        self._bytes_per_s, self._free_at = bytes_per_s, 0.0
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `close`)
        self._reading = threading.Lock()
        self._is_settled = asyncio.Event()

    async def pack(self, write: Callable[[IO[bytes]], None]) -> None:
        def written() -> int:
            write(cast(IO[bytes], _PacedFile(self._file, self._bytes_per_s)))
            self._file.flush()
            return self._file.tell()

        self.size = await asyncio.to_thread(written)
        self._is_settled.set()

    def close(self) -> None:
        """Also ends the packing, at its next write, and every download."""
        self._is_settled.set()
        for taker in self.takers:
            if taker.transport:
                taker.transport.abort()
        with contextlib.suppress(OSError):  # a full disk refuses what was left to write
            self._file.close()

    async def has_place(self) -> bool:
        """Waits a while for the packing. Nobody holds a place meanwhile, since they may have left."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._is_settled.wait(), _PACKING_S)
        return self.size is not None and len(self.takers) < MAX_DOWNLOADS

    async def send(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse()
        response.content_type = "application/octet-stream"
        response.headers["Content-Disposition"] = f'attachment; filename="{self.label.file_name}"'
        if request.transport is None:  # whoever asked has left during the packing
            return response
        self.takers.add(request.protocol)
        try:
            response.content_length = self.size
            await response.prepare(request)
            if request.method == "GET":
                await self._write(response)
        except (OSError, ValueError) as error:  # the taker has left or stalled, or the file is closed
            log.info("A download ended early: %r", error)
            if request.transport:
                request.transport.abort()
        finally:
            self.takers.discard(request.protocol)
        return response

    async def _write(self, response: web.StreamResponse) -> None:
        for offset in range(0, self.size or 0, _BLOCK_BYTES):
            block = memoryview(await asyncio.to_thread(self._read, offset))
            while block:
                count = await self._await_turn(len(block))
                async with asyncio.timeout(STALLED_S):
                    await response.write(block[:count])
                block = block[count:]
        self.given += 1

    def _read(self, offset: int) -> bytes:
        with self._reading:
            self._file.seek(offset)
            return self._file.read(_BLOCK_BYTES)

    async def _await_turn(self, wanted: int) -> int:
        """Returns how many of those bytes may go."""
        if (rate := self._bytes_per_s()) is None:
            return wanted
        count, now = min(wanted, round(rate * _SLICE_S)), asyncio.get_running_loop().time()
        self._free_at = max(self._free_at, now - _CATCH_UP_S) + count / rate
        await asyncio.sleep(self._free_at - now)
        return count
