"""Network work on a thread of its own, for a window or a terminal that must not wait for it.

Every task and callback on it fails into `_on_loop_error`. A fault of ours ends the work as leaving does,
which keeps the game, and sets `failure`: a game must never seem to go on when a part of it has stopped.
"""

import asyncio
import contextlib
import logging
import threading
import traceback
from collections.abc import Awaitable, Callable
from pathlib import Path

from fpschess.failure import FailureError, FaultError, unexpected

log = logging.getLogger(__name__)

_CLOSE_S = 8.0
_KEPT = "A game under way is kept, and can be continued."


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Windows's usual loop loses a UDP socket to one ICMP error."""
    return asyncio.SelectorEventLoop()


class NetworkThread:
    def __init__(self, work: Callable[[], Awaitable[None]], log_file: Path) -> None:
        """The work goes on until it ends, raises, or is cancelled by `leave`."""
        self.failure: FailureError | None = None
        self._work, self._log_file = work, log_file
        self._loop = new_event_loop()
        self._task = self._loop.create_task(self._run())
        self.is_leaving = False
        self._thread = threading.Thread(target=self._serve, name="network", daemon=True)
        self._thread.start()

    @property
    def has_ended(self) -> bool:
        return not self._thread.is_alive()

    def call(self, function: Callable[[], object]) -> None:
        """Runs it on this thread, if that still runs."""
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(function)

    def leave(self) -> None:
        if not self.is_leaving:
            self.is_leaving = True
            self.call(self._task.cancel)

    def close(self) -> None:
        self.leave()
        self._thread.join(_CLOSE_S)

    async def _run(self) -> None:
        try:
            await self._work()
        except FailureError as error:
            log.info("Failed", exc_info=True)
            self.failure = error
        except Exception as error:
            self._crash(error)

    def _on_loop_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        """A library's own stray errors, such as those of a link that is closing, are only logged."""
        error = context.get("exception")
        if isinstance(error, Exception) and _is_ours(error):
            self._crash(error)
            self.leave()
        else:
            loop.default_exception_handler(context)

    def _crash(self, error: BaseException) -> None:
        log.error("Crashed", exc_info=error)
        self.failure = self.failure or FaultError(f"{unexpected(error, self._log_file)} {_KEPT}")

    def _serve(self) -> None:
        self._loop.set_exception_handler(self._on_loop_error)
        with (
            asyncio.Runner(loop_factory=lambda: self._loop) as runner,
            contextlib.suppress(asyncio.CancelledError),
        ):
            runner.get_loop().run_until_complete(self._task)


def _is_ours(error: Exception) -> bool:
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(module.startswith("fpschess.") for module in modules)
