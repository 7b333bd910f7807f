"""Tasks that nobody waits for until the end. asyncio itself would let them be collected."""

import asyncio
import contextlib
from collections.abc import Coroutine
from typing import Any


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)


async def uninterrupted(work: Coroutine[Any, Any, None]) -> None:
    """For a teardown, which a cancellation must not leave half done."""
    task = asyncio.create_task(work)
    while not task.done():
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.shield(task)
    task.result()
