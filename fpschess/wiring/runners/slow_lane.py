"""Sends to spectators after the players, and a frame at a time, so that no player's frame waits long."""

import asyncio
from collections import deque

from fpschess.wiring.runtime import clock
from netcode.link import Frame, Link

_HEAD_START_S = 0.008  # in which a player's frame is sent, and answered
_GAP_S = 0.0005
_OVERDUE_S = 0.1  # where timers are coarse, as on Windows, one frame at a time would fall ever further behind


class SlowLane:
    def __init__(self) -> None:
        self._waiting: deque[tuple[float, Link, Frame]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    def send(self, link: Link, frame: Frame) -> None:
        self._send_overdue()
        self._waiting.append((clock.now(), link, frame))
        self._timer = self._timer or asyncio.get_running_loop().call_later(_HEAD_START_S, self._go_on)

    def give_way(self) -> None:
        """A move or a shot is on its way to the disk, and from there to the players."""
        if self._timer:
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(_HEAD_START_S, self._go_on)

    def flush(self, link: Link) -> None:
        """Before it is closed."""
        for each in [each for each in self._waiting if each[1] is link]:
            self._waiting.remove(each)
            link.send(each[2])

    def _go_on(self) -> None:
        if self._waiting:
            self._send_first()
        self._send_overdue()
        self._timer = asyncio.get_running_loop().call_later(_GAP_S, self._go_on) if self._waiting else None

    def _send_overdue(self) -> None:
        while self._waiting and clock.now() - self._waiting[0][0] > _OVERDUE_S:
            self._send_first()

    def _send_first(self) -> None:
        _, link, frame = self._waiting.popleft()
        link.send(frame)
