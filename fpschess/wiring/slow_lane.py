"""Sends to spectators after the players, and one frame at a time, so that no player's frame waits long."""

import asyncio
from collections import deque

from netcode.link import Frame, Link

_HEAD_START_S = 0.008  # in which a player's frame is sent, and answered
_GAP_S = 0.0005
_MAX_WAITING = 2048


class SlowLane:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Link, Frame]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    def send(self, link: Link, frame: Frame) -> None:
        self._waiting.append((link, frame))
        if len(self._waiting) > _MAX_WAITING:
            self._send_first()
        self._timer = self._timer or asyncio.get_running_loop().call_later(_HEAD_START_S, self._go_on)

    def give_way(self) -> None:
        """A move or a shot is on its way to the disk, and from there to the players."""
        if self._timer and len(self._waiting) < _MAX_WAITING // 8:
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(_HEAD_START_S, self._go_on)

    def flush(self, link: Link) -> None:
        """Before it is closed."""
        for each in [each for each in self._waiting if each[0] is link]:
            self._waiting.remove(each)
            link.send(each[1])

    def _go_on(self) -> None:
        if self._waiting:
            self._send_first()
        self._timer = asyncio.get_running_loop().call_later(_GAP_S, self._go_on) if self._waiting else None

    def _send_first(self) -> None:
        link, frame = self._waiting.popleft()
        link.send(frame)
