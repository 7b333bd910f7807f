"""Writes lines to standard output from a thread of its own, so that a slow reader never stalls a game."""

import contextlib
import json
import queue
import threading
import time

import msgspec

from fpschess.cli import console
from fpschess.failure import FailureError
from fpschess.match.events import Event

_MAX_LINES = 100_000
_DRAIN_S = 5.0


class Printer:
    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(_MAX_LINES)
        self._thread = threading.Thread(target=self._write, name="printer", daemon=True)
        self._thread.start()

    def line(self, text: str) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(text)

    def event(self, event: Event) -> None:
        """As JSON in plain ASCII, which every console's encoding carries."""
        fields = msgspec.to_builtins(event)
        self.line(json.dumps({"event": fields["event"], "t": round(time.time(), 6)} | fields))

    def close(self) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(None)
        self._thread.join(_DRAIN_S)

    def _write(self) -> None:
        try:
            while (line := self._lines.get()) is not None:
                console.say(line)
        except console.ReaderGoneError:
            pass  # the game need not end with its reader
        except FailureError as error:
            console.warn(f"{error} The game goes on without it.")
