"""Films in a process of its own. A busy thread would starve a window's links, and PyAV loses a Ctrl+C that
comes while it writes.

The process reports after each frame. When nobody listens any more, for whatever reason, it stops.
"""

import contextlib
import logging
import multiprocessing
import threading
import traceback
from pathlib import Path
from typing import Any, Protocol

from fpschess.failure import FailureError, FaultError, unexpected
from fpschess.players.thinker import interrupts_held
from fpschess.priority import stand_back
from fpschess.ui.film.order import FilmOrder

log = logging.getLogger(__name__)

_LISTEN_S, _STOP_S = 0.1, 5.0
_DIED = "The filming broke off, perhaps in the graphics driver or for want of memory. Nothing was saved."


class _Pipe(Protocol):
    def send(self, obj: Any) -> None: ...

    def recv(self) -> Any: ...

    def poll(self, timeout: float) -> bool: ...


class _CancelledError(Exception):
    pass


class BackgroundFilming:
    def __init__(self, order: FilmOrder, log_file: Path) -> None:
        self.share = 0.0
        self.outcome: Path | FailureError | None = None
        """None while it goes on, and if it was cancelled in time."""
        self.is_cancelled = False
        # Handing the order over blocks until the process has loaded. The program's end waits for this thread.
        self._thread = threading.Thread(target=self._supervise, args=(order, log_file), name="filming")

    def start(self) -> None:
        self._thread.start()

    @property
    def has_ended(self) -> bool:
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self.is_cancelled = True

    def _supervise(self, order: FilmOrder, log_file: Path) -> None:
        context = multiprocessing.get_context("spawn")
        try:
            ours, theirs = context.Pipe()
            process = context.Process(target=_film, args=(theirs, log_file))
            with ours:
                with theirs, interrupts_held():
                    process.start()
                self._converse(ours, order)
        except OSError as error:
            self.outcome = FailureError(f"The filming cannot be started: {error.strerror}.")
            return
        process.join(_STOP_S)
        process.kill()
        process.join(_STOP_S)

    def _converse(self, pipe: _Pipe, order: FilmOrder) -> None:
        """Once all is filmed it is too late to cancel, and the player must hear where it went."""
        try:
            pipe.send(order)
            while self.outcome is None and (self.share == 1 or not self.is_cancelled):
                if pipe.poll(_LISTEN_S):
                    self._hear(pipe)
        except (EOFError, OSError):
            self.outcome = FailureError(_DIED)

    def _hear(self, pipe: _Pipe) -> None:
        if isinstance(report := pipe.recv(), float):
            self.share = report
            pipe.send(None)
        elif isinstance(report, str):
            log.error("The filming crashed\n%s", report)
        else:
            self.outcome = report


def _film(pipe: _Pipe, log_file: Path) -> None:
    def report(share: float) -> None:
        try:
            pipe.send(share)
            pipe.recv()
        except (EOFError, OSError):
            raise _CancelledError from None

    stand_back()
    with contextlib.suppress(OSError):  # nobody is left to tell
        try:
            from fpschess.ui.film.filming import film

            pipe.send(film(pipe.recv(), report))
        except FailureError as error:
            pipe.send(error)
        except (_CancelledError, EOFError):
            return
        except Exception as error:
            pipe.send(traceback.format_exc())
            pipe.send(FaultError(unexpected(error, log_file)))
