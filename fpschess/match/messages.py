"""What travels on the `game-state` channel: JSON objects, told apart by `type`."""

from typing import Annotated, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from chess_rules.clocks import Clocks
from fpschess.match.options import Handicap, Options
from fpschess.match.state import (
    Avatar,
    Checkpoint,
    Count,
    MatchState,
    OfferKind,
    Ply,
    Role,
    Token,
    Uci,
)
from netcode.link import Channel, Frame, PeerError

PROTOCOL = 1
MAX_REQUEST_BYTES = 8 * 1024

MessageT = TypeVar("MessageT")


class Message(Struct, frozen=True, tag=str.lower):
    pass


# From a seat to the referee.


class Hello(Message, frozen=True):
    """Always first. Every version must be able to read `protocol` and `version`."""

    protocol: int
    version: str
    name: str = ""
    avatar: Avatar = 0
    wants_briefing: bool = False
    seat_proof: Token = ""
    password_proof: Token = ""
    watches: bool = False


class Lock(Message, frozen=True):
    """Only the host's own seat sends it, so the password never leaves the program. Empty unlocks."""

    password: str


class Admit(Message, frozen=True):
    """The host allows spectators, or sends them away."""

    spectators: bool


class Introduce(Message, frozen=True):
    """A new name or avatar, in the lobby."""

    name: str
    avatar: Avatar


class Brace(Message, frozen=True):
    """The player has read the controls, and the duel may begin."""


class Configure(Message, frozen=True):
    options: Options


class Ready(Message, frozen=True):
    options: Options | None
    """What the player agrees to, so that nobody is ready for settings they never saw. None withdraws."""


class Start(Message, frozen=True):
    pass


class Remove(Message, frozen=True):
    """The host sends the guest out of the lobby."""


class Move(Message, frozen=True):
    ply: int
    uci: Uci


class Resign(Message, frozen=True):
    pass


class Abort(Message, frozen=True):
    pass


class Propose(Message, frozen=True):
    kind: OfferKind
    handicap: Handicap | None = None


class Reply(Message, frozen=True):
    offer: int
    accept: bool


class Decide(Message, frozen=True):
    """What the host does about an absent guest. It may `keep` a game at any time."""

    choice: Literal["claim", "wait", "keep"]


class Say(Message, frozen=True):
    text: str


class Sync(Message, frozen=True):
    """Asks for the full state."""


class Leave(Message, frozen=True):
    pass


# From the referee to a seat.


class Welcome(Message, frozen=True):
    role: Role | Literal["spectator"]
    secret: Token
    """Empty unless the seat is new."""


class State(Message, frozen=True):
    match: MatchState


class Moved(Message, frozen=True):
    """Stands in for the full state where a move is all that changed."""

    ply: int
    played: Ply
    clocks: Clocks | None

    def applied_to(self, state: MatchState) -> MatchState:
        return replace(state, plies=(*state.plies, self.played), clocks=self.clocks)


class Fired(Message, frozen=True):
    side: Annotated[int, Meta(ge=0, le=1)]
    health_left: int | None


class Decided(Message, frozen=True):
    """A duel's last standing, which the unreliable channel may have lost."""

    winner: Annotated[int, Meta(ge=0, le=1)]
    checkpoint: Checkpoint


class Declined(Message, frozen=True):
    kind: OfferKind
    by: Role


class Said(Message, frozen=True):
    role: Role | None
    """None for a spectator."""
    name: str
    text: str


class Watched(Message, frozen=True):
    spectators: Count


class Refused(Message, frozen=True):
    reason: str


class Notice(Message, frozen=True):
    text: str


class Farewell(Message, frozen=True):
    """The last message on a link."""

    cause: Literal["version", "full", "password", "removed", "replaced", "closed", "misbehaved"]
    reason: str


Request: TypeAlias = (
    Hello
    | Lock
    | Admit
    | Brace
    | Introduce
    | Configure
    | Ready
    | Start
    | Remove
    | Move
    | Resign
    | Abort
    | Propose
    | Reply
    | Decide
    | Say
    | Sync
    | Leave
)
Announcement: TypeAlias = (
    Welcome | State | Moved | Fired | Decided | Declined | Said | Watched | Refused | Notice | Farewell
)

_REQUESTS: "msgspec.json.Decoder[Request]" = msgspec.json.Decoder(Request)
_ANNOUNCEMENTS: "msgspec.json.Decoder[Announcement]" = msgspec.json.Decoder(Announcement)


def framed(message: Message) -> Frame:
    return Frame(Channel.STATE, msgspec.json.encode(message))


def read_request(data: bytes) -> Request:
    if len(data) > MAX_REQUEST_BYTES:
        raise PeerError(f"a message of over {MAX_REQUEST_BYTES} bytes")
    return _read(_REQUESTS, data)


def read_announcement(data: bytes) -> Announcement:
    return _read(_ANNOUNCEMENTS, data)


def _read(decoder: "msgspec.json.Decoder[MessageT]", data: bytes) -> MessageT:
    try:
        return decoder.decode(data)
    except (ValueError, RecursionError) as error:
        raise PeerError(f"a malformed message ({str(error)[:120]})") from None
