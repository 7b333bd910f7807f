"""What a seat reports. `--events` prints these, so their names and fields are public."""

from typing import Literal

from msgspec import Struct

from battle.duel import Means
from chess_rules.outcome import Result
from fpschess.match.options import Color
from fpschess.match.state import DuelResult, OfferKind
from netcode.link import Route

PauseReason = Literal["absence", "agreed"]


class Event(Struct, frozen=True, tag_field="event", tag=str.lower):
    pass


class Listening(Event, frozen=True):
    port: int
    addresses: tuple[str, ...]
    code: str


class Invite(Event, frozen=True):
    text: str


class InviteReply(Event, frozen=True, tag="invite_reply"):
    text: str


class Connected(Event, frozen=True):
    route: Route
    peer: str


class Started(Event, frozen=True):
    id: str
    color: Color | None
    fen: str


class Move(Event, frozen=True):
    ply: int
    uci: str
    san: str
    duel: DuelResult | None
    fen: str


class Rejected(Event, frozen=True):
    reason: str
    code: str = ""


class DuelStarted(Event, frozen=True, tag="duel_started"):
    attacker: Color
    square: str
    kind: str


class DuelAction(Event, frozen=True, tag="duel_action"):
    by: Color
    action: str
    effect: str
    forced: bool = False


class DuelCue(Event, frozen=True, tag="duel_cue"):
    to: Color | None
    cue: str
    value: str
    seconds: float
    picture: tuple[str, ...] = ()


class Shot(Event, frozen=True):
    by: Color


class Hit(Event, frozen=True):
    target: Color
    health: int
    damage: int
    head: bool = False
    means: Means = "weapon"


class DuelEnded(Event, frozen=True, tag="duel_ended"):
    winner: Color


class Offered(Event, frozen=True):
    kind: OfferKind
    by: Color


class Declined(Event, frozen=True):
    kind: OfferKind
    by: Color


class Takeback(Event, frozen=True):
    ply: int
    """How many are left."""
    fen: str


class Paused(Event, frozen=True):
    grace_s: int | None
    reason: PauseReason = "absence"


class Resumed(Event, frozen=True):
    fen: str


class Suspended(Event, frozen=True):
    id: str


class Chat(Event, frozen=True, omit_defaults=True):
    name: str
    text: str
    spectator: bool = False
    team: bool = False


class Spectators(Event, frozen=True):
    count: int
    names: tuple[str, ...] = ()


class Paired(Event, frozen=True, omit_defaults=True):
    round: int
    board: int
    white: str
    black: str
    decider: bool = False


class Row(Struct, frozen=True):
    name: str
    points: float
    games: int


class Standings(Event, frozen=True):
    rows: tuple[Row, ...]
    final: bool


class Notice(Event, frozen=True):
    text: str


class Over(Event, frozen=True):
    result: Result
    reason: str
    fen: str
