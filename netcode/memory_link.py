"""The link between the referee and a seat in the same program."""

from collections.abc import Callable

from netcode.link import Frame, Route

Scheduler = Callable[..., object]
"""Takes a function and its arguments, and calls it soon."""


class MemoryLink:
    """One end. Both must be attached before the scheduler next runs."""

    route: Route = "direct"
    binding = ""
    _peer: "MemoryLink"
    _on_frame: Callable[[Frame], None]
    _on_close: Callable[[], None]

    def __init__(self, soon: Scheduler) -> None:
        self._soon = soon
        self._is_open = True

    @classmethod
    def pair(cls, soon: Scheduler) -> tuple["MemoryLink", "MemoryLink"]:
        one, other = cls(soon), cls(soon)
        one._peer, other._peer = other, one
        return one, other

    def attach(self, on_frame: Callable[[Frame], None], on_close: Callable[[], None]) -> None:
        self._on_frame, self._on_close = on_frame, on_close

    def send(self, frame: Frame) -> None:
        if self._is_open:
            self._soon(lambda: self._peer._on_frame(frame))

    async def close(self) -> None:
        if self._is_open:
            self._is_open = self._peer._is_open = False
            self._soon(self._peer._on_close)
