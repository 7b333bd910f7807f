"""A link carries frames between a seat and the referee, on two channels."""

import enum
from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

Route = Literal["direct", "relay"]


class Channel(enum.Enum):
    STATE = "game-state"
    """Reliable and ordered."""
    BATTLE = "battle-updates"
    """Unordered, and never sent again."""


class Frame(NamedTuple):
    channel: Channel
    data: bytes


class PeerError(ValueError):
    """The other end sent what the protocol does not allow."""


class Link(Protocol):
    @property
    def route(self) -> Route: ...

    @property
    def binding(self) -> str:
        """Names this very link, the same at both ends."""

    def attach(self, on_frame: Callable[[Frame], None], on_close: Callable[[], None]) -> None:
        """Starts delivery, beginning with what has arrived so far."""

    def send(self, frame: Frame) -> None:
        """Never raises, and never calls back before it returns."""

    async def close(self) -> None:
        """Lets what was sent arrive, if that is quick."""
