"""A timer that a pure part sets by saying when it is next due."""

import asyncio
from collections.abc import Callable

from fpschess.wiring.runtime import clock


class Alarm:
    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._handle: asyncio.TimerHandle | None = None
        self._due = 0.0
        self._is_stopped = False

    def set(self, due: float) -> None:
        """Rings at that time on the program's clock, unless it is already set to ring sooner."""
        if self._is_stopped or (self._handle and self._due <= due):
            return
        if self._handle:
            self._handle.cancel()
        self._due = due
        self._handle = asyncio.get_running_loop().call_later(due - clock.now(), self._fire)

    def stop(self) -> None:
        self._is_stopped = True
        if self._handle:
            self._handle.cancel()

    def _fire(self) -> None:
        self._handle = None
        self._ring()
