"""A match as one immutable value. The referee makes each next one; a seat takes it as the truth."""

from typing import Annotated, Literal, NamedTuple

import chess
from msgspec import Meta, Struct

from battle.registry import Setup
from chess_rules.board import LostAttack
from chess_rules.clocks import Clocks
from chess_rules.outcome import Outcome
from fpschess.match.options import Color, Handicap, Options, opposite
from netcode.link import Route
from netcode.schedule import Schedule

Role = Literal["host", "guest"]
Phase = Literal["lobby", "playing", "over", "suspended"]
OfferKind = Literal["draw", "takeback", "rematch"]
DuelResult = Literal["won", "lost"]

AVATARS = 8
Avatar = Annotated[int, Meta(ge=0, lt=AVATARS)]
Uci = Annotated[str, Meta(pattern=r"^[a-h][1-8][a-h][1-8][qrbn]?\Z")]
Token = Annotated[str, Meta(pattern=r"^[0-9A-Za-z]{0,64}\Z")]
Level = Annotated[int, Meta(ge=1, le=5)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class RefusedError(Exception):
    """A request that changes nothing. The message is for the player who made it."""


class Player(Struct, frozen=True):
    name: str
    avatar: Avatar = 0
    is_ready: bool = False
    is_present: bool = True
    points: float = 0.0
    """Over this match and the ones that it is a rematch of."""
    wants_briefing: bool = False


class Tally(NamedTuple):
    shots: Count = 0
    hits: Count = 0


class Ply(Struct, frozen=True, array_like=True):
    uci: Uci
    duel: DuelResult | None = None
    """For the attacker."""
    tallies: tuple[Tally, Tally] | None = None
    """The attacker's and the defender's."""

    @property
    def move(self) -> chess.Move:
        move = chess.Move.from_uci(self.uci)
        return LostAttack.of(move) if self.duel == "lost" else move


class Checkpoint(Struct, frozen=True):
    """A duel's standing, by field name, so that it can be sent and stored whatever its kind."""

    world: dict[str, int | float]
    fighters: tuple[dict[str, int | float], dict[str, int | float]]


class PendingDuel(Struct, frozen=True):
    uci: Uci
    setup: Setup
    checkpoint: Checkpoint
    schedule: Schedule | None = None
    """None while the duel is frozen."""
    tallies: tuple[Tally, Tally] = (Tally(), Tally())
    freezes: Count = 0
    """How many the link's silences have used."""
    unready: tuple[Role, ...] = ()
    """Those who are still reading the controls."""


class Offer(Struct, frozen=True):
    number: int
    kind: OfferKind
    by: Role
    handicap: Handicap | None = None
    """For a rematch, by the colours of the game that has ended."""


class Pause(Struct, frozen=True):
    """The guest is away."""

    until: float | None
    """When the host may claim the win. None is never."""


class Company(Struct, frozen=True):
    """Who has the guest's seat, when it is in the host's own program."""

    kind: Literal["bot", "couch"]
    chess: Level = 3
    aim: Level = 3


class MatchState(Struct, frozen=True):
    code: Token
    """Names the table: it stays the same through rematches and resuming."""
    options: Options
    id: Token = ""
    phase: Phase = "lobby"
    host: Player | None = None
    guest: Player | None = None
    host_color: Color = "white"
    route: Route = "direct"
    by_invite: bool = False
    is_locked: bool = False
    admits_spectators: bool = False
    company: Company | None = None
    plies: tuple[Ply, ...] = ()
    clocks: Clocks | None = None
    duel: PendingDuel | None = None
    offer: Offer | None = None
    pause: Pause | None = None
    outcome: Outcome | None = None

    @property
    def is_couch(self) -> bool:
        return self.company is not None and self.company.kind == "couch"

    def player(self, role: Role) -> Player | None:
        return self.host if role == "host" else self.guest

    def color(self, role: Role) -> Color:
        return self.host_color if role == "host" else opposite(self.host_color)

    def role(self, color: Color) -> Role:
        return "host" if color == self.host_color else "guest"

    def playing(self, color: Color) -> Player:
        return self.player(self.role(color)) or Player(color.title(), is_present=False)

    def name(self, color: Color) -> str:
        return self.playing(color).name


def other_role(role: Role) -> Role:
    return "guest" if role == "host" else "host"
