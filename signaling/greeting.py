"""The bodies of the HTTP routes, and the ways in which a join can fail."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

GAME = "fpschess"
MAX_BODY_BYTES = 16 * 1024

Short = Annotated[str, Meta(max_length=200)]
Cause = Literal[
    "name",
    "code",
    "password",
    "turn",
    "route",
    "nobody",
    "silent",
    "stranger",
    "version",
    "full",
    "busy",
    "refused",
    "udp",
]


class Info(Struct, frozen=True):
    """`GET /info`. Every version must be able to read the first three fields."""

    game: Short
    protocol: int
    version: Short
    name: Short = ""
    match: Short = ""
    code: Short = ""
    rules: Short = ""
    free_seats: int = 0
    locked: bool = False
    spectator_seats: int = 0
    features: tuple[Short, ...] = ()
    preset: Short = ""
    """This and the clock are words for a list."""
    clock: Short = ""
    players: tuple[Short, ...] = ()
    spectators: int = 0
    party: Short = ""
    """Its format, in words. Empty for two friends."""


class OfferRequest(Struct, frozen=True):
    """`POST /offer`."""

    protocol: int
    version: Short = ""
    ticket: Short = ""
    """Shows that a seat at a full game is ours, without giving its secret away."""
    asks_servers: bool = False
    """Whether the host should ask its STUN and TURN servers too, which takes time."""
    watches: bool = False


class Description(Struct, frozen=True):
    """The reply to `POST /offer`, and the body of `POST /answer`."""

    id: Short
    sdp: str


class Refusal(Struct, frozen=True):
    """The body of every reply that is not a success."""

    error: Cause
    message: Annotated[str, Meta(max_length=500)]


class JoinError(Exception):
    """A join failed. The message says what to do about it."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause: Cause = cause
