"""A room and a game, as immutable values. The referee makes each next one; a seat takes it as the truth."""

from typing import Annotated, Any, Literal, NamedTuple

import chess
from msgspec import Meta, Struct
from msgspec.structs import replace

from chess_rules.board import LostAttack
from chess_rules.clocks import Clocks
from chess_rules.outcome import Outcome
from fpschess.match.kinds.kind import Kind
from fpschess.match.kinds.registry import Setup, kind_of
from fpschess.match.options import COLORS, Color, Handicap, Options
from netcode.link import Route
from netcode.schedule import Schedule

Phase = Literal["playing", "over", "suspended"]
OfferKind = Literal["draw", "takeback", "rematch", "pause"]
AbsenceCause = Literal["dropped", "by invite", "excused"]
"""One who came by invite needs a new one, which outlasts a countdown. An excused one is the host's doing."""
DuelResult = Literal["won", "lost"]

AVATARS = 8
Avatar = Annotated[int, Meta(ge=0, lt=AVATARS)]
Uci = Annotated[str, Meta(pattern=r"^[a-h][1-8][a-h][1-8][qrbn]?\Z")]
Token = Annotated[str, Meta(pattern=r"^[0-9A-Za-z]{0,64}\Z")]
Level = Annotated[int, Meta(ge=1, le=5)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Features = Annotated[tuple[Annotated[str, Meta(max_length=40)], ...], Meta(max_length=64)]
MemberId = int
Fields = dict[str, Any]
"""A turn duel's state, by field name."""

HOST: MemberId = 0
"""The member who may change the room."""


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


class PendingDuel(Struct, frozen=True, omit_defaults=True):
    uci: Uci
    setup: Setup
    checkpoint: Checkpoint
    schedule: Schedule | None = None
    """None while the duel is frozen."""
    tallies: tuple[Tally, Tally] = (Tally(), Tally())
    freezes: Count = 0
    """How many the links' silences have used."""
    unready: tuple[Color, ...] = ()
    """Those whose fighters are still reading the controls."""
    state: Fields | None = None
    """Of a turn duel. The referee's has secrets, so it is sent only by way of `LiveGame.as_known_to`."""
    age_ms: Annotated[int, Meta(ge=0, le=10**9)] = 0
    """For how long it had been fought by then."""

    @property
    def pieces(self) -> tuple[str, ...]:
        """The attacker's and the defender's, if their players have chosen them."""
        return kind_of(self.setup).pieces_in(self.setup)


class Offer(Struct, frozen=True):
    number: int
    kind: OfferKind
    by: Color
    handicap: Handicap | None = None
    """For a rematch, by the colours of the game that has ended."""


class Absence(Struct, frozen=True):
    color: Color
    cause: AbsenceCause
    since: float = 0.0
    until: float | None = None
    """When the other side may claim the win. None while there is no countdown."""


class Pause(Struct, frozen=True):
    """Both players have agreed to stop for a while."""

    ends_at: float | None = None
    """Set once one of them has asked to go on."""


class Lineup(NamedTuple):
    """Who plays one colour's chess, and who fights its duels. They may be the same."""

    mover: MemberId
    fighter: MemberId


class Team(Struct, frozen=True, omit_defaults=True):
    """Who has one colour. It keeps their name, since a game outlasts its members."""

    mover: MemberId
    fighter: MemberId
    name: str
    avatar: Avatar = 0
    points: float = 0.0
    """Over this game and the earlier ones between the two."""
    away_s: float = 0.0
    """For how long its earlier absences in this game have stopped the clocks."""


class Game(Struct, frozen=True, omit_defaults=True):
    id: Token
    options: Options
    white: Team
    black: Team
    plies: tuple[Ply, ...] = ()
    takebacks: Count = 0
    """Tells a copy that is shorter by a takeback from one that has lost moves."""
    clocks: Clocks | None = None
    duel: PendingDuel | None = None
    offer: Offer | None = None
    absences: tuple[Absence, ...] = ()
    pause: Pause | None = None
    outcome: Outcome | None = None
    owed: tuple[Color, ...] = ()
    """Those who have yet to say that they have stored its ending."""
    is_suspended: bool = False
    """The host has kept it for another time."""

    @property
    def phase(self) -> Phase:
        return "over" if self.outcome else "suspended" if self.is_suspended else "playing"

    @property
    def is_halted(self) -> bool:
        return bool(self.absences or self.pause)

    @property
    def next_kind(self) -> Kind:
        """Of the duel that is on, or else of the one that a capture would bring."""
        return self.options.kind_after(sum(ply.duel is not None for ply in self.plies))

    @property
    def offers_pieces(self) -> bool:
        """Whether the fighters may choose theirs: the duel is of such a kind, and had not begun before."""
        return bool(self.duel and self.duel.pieces and self.options.duels_only and not self.duel.age_ms)

    @property
    def fighters(self) -> tuple[MemberId, MemberId]:
        return self.white.fighter, self.black.fighter

    def team(self, color: Color) -> Team:
        return self.white if color == "white" else self.black

    def with_team(self, color: Color, team: Team) -> "Game":
        return replace(self, white=team) if color == "white" else replace(self, black=team)

    def name(self, color: Color) -> str:
        return self.team(color).name

    def color_of(self, member: MemberId) -> Color | None:
        """None for one who does not play in it."""
        if member in (self.white.mover, self.white.fighter):
            return "white"
        return "black" if member in (self.black.mover, self.black.fighter) else None

    def fought_by(self, member: MemberId) -> Color | None:
        """The colour whose duels that member fights, if any."""
        return next((each for each in COLORS if self.team(each).fighter == member), None)

    def members(self, color: Color) -> Lineup:
        return Lineup(self.team(color).mover, self.team(color).fighter)

    def absence(self, color: Color) -> Absence | None:
        return next((each for each in self.absences if each.color == color), None)


class Company(Struct, frozen=True):
    """Who has the second seat, when it is in the host's own program."""

    kind: Literal["bot", "couch"]
    chess: Level = 3
    aim: Level = 3


class Member(Struct, frozen=True, omit_defaults=True):
    """What everyone may know of one who is in the room. Its secret and its link stay with the referee."""

    id: MemberId
    name: str
    avatar: Avatar = 0
    version: str = ""
    features: Features = ()
    route: Route = "direct"
    by_invite: bool = False
    wants_briefing: bool = False
    is_seated: bool = False
    """One without a seat is a spectator."""
    is_present: bool = True
    is_ready: bool = False
    points: float = 0.0
    follows: Token = ""
    """The game that it plays or watches. Empty is the lobby."""
    bot_level: Annotated[int, Meta(ge=0, le=5)] = 0
    """For a bot with which the host has filled a place."""
    has_aim_assist: bool = False
    """Wherever the options allow it."""


class Room(Struct, frozen=True, omit_defaults=True):
    """Its games travel apart from it, since each member is told of only the one that it follows."""

    code: Token
    options: Options
    """Those of the next game."""
    revision: int = 0
    """Counts the changes to the options."""
    members: tuple[Member, ...] = ()
    free_seats: int = 0
    is_locked: bool = False
    admits_spectators: bool = False
    company: Company | None = None

    @property
    def is_couch(self) -> bool:
        return self.company is not None and self.company.kind == "couch"

    @property
    def players(self) -> tuple[Member, ...]:
        """Those with a seat who are here."""
        return tuple(each for each in self.members if each.is_seated and each.is_present)

    @property
    def spectators(self) -> tuple[Member, ...]:
        return tuple(each for each in self.members if not each.is_seated and each.id != HOST)

    def find(self, member: MemberId) -> Member | None:
        return next((each for each in self.members if each.id == member), None)

    def member(self, member: MemberId) -> Member:
        found = self.find(member)
        assert found, "only a member of the room is asked for"
        return found

    def with_member(self, member: Member) -> "Room":
        others = (each for each in self.members if each.id != member.id)
        return replace(self, members=tuple(sorted((*others, member), key=lambda each: each.id)))

    def without(self, *members: MemberId) -> "Room":
        return replace(self, members=tuple(each for each in self.members if each.id not in members))
