"""What travels on the `game-state` channel: JSON objects, told apart by `type`.

A peer passes over fields that it does not know. A new message needs a feature: see `protocol/features.py`.
"""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from battle.arena.setup import PieceName
from battle.duel import Means
from battle.turns import CueNumber, Milliseconds
from chess_rules.clocks import Clocks
from chess_rules.outcome import Outcome
from fpschess.match.options import Color, Handicap, Options
from fpschess.match.party.state import MAX_BOARDS, Glance, Party, PartyRules, Score
from fpschess.match.state import (
    Avatar,
    Checkpoint,
    Count,
    Features,
    Fields,
    Game,
    MemberId,
    OfferKind,
    Ply,
    Room,
    Token,
    Uci,
)

PROTOCOL = 1
MAX_SOUGHT = MAX_SHAPES = 32
MAX_FETCHED = 128
MAX_ACTION = 120

Seal = Annotated[str, Meta(max_length=100)]


class Progress(NamedTuple):
    """How far a copy of a game has come. Of two copies of one game, the greater is the later."""

    id: Token
    takebacks: Count
    plies: Count
    is_over: bool

    @classmethod
    def of(cls, game: Game) -> "Progress":
        return cls(game.id, game.takebacks, len(game.plies), game.outcome is not None)


class Copy(Struct, frozen=True):
    """What one program can hand to another of a game that they played."""

    id: Token
    takebacks: Count
    plies: tuple[Ply, ...]
    outcome: Outcome | None
    seal: Seal

    @property
    def progress(self) -> Progress:
        return Progress(self.id, self.takebacks, len(self.plies), self.outcome is not None)


class Missing(NamedTuple):
    """Names a game whose ending is missing, and shows that the asker played in it."""

    id: Token
    proof: Token


MissingEndings = Annotated[tuple[Missing, ...], Meta(max_length=MAX_SOUGHT)]


class Shape(NamedTuple):
    """An arrow on the board or, from a square to itself, a circle."""

    start: Annotated[int, Meta(ge=0, le=63)]
    end: Annotated[int, Meta(ge=0, le=63)]
    pen: Annotated[int, Meta(ge=0, le=3)]


Shapes = Annotated[tuple[Shape, ...], Meta(max_length=MAX_SHAPES)]


class Message(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    @property
    def tag(self) -> str:
        return str(self.__struct_config__.tag)


class Unknown(Message, frozen=True):
    """Never sent: it stands for a message of a later version."""

    name: str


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
    features: Features = ()
    progress: Progress | None = None
    """Of the copy that it holds, if it has played in this room."""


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


class Assist(Message, frozen=True):
    """Whether this player has aim assist, wherever the options allow it."""

    is_on: bool


class Configure(Message, frozen=True):
    options: Options


class Ready(Message, frozen=True):
    revision: int | None
    """Of the options agreed to, so that nobody is ready for some that they never saw. None withdraws."""


class Start(Message, frozen=True):
    pass


class Remove(Message, frozen=True):
    """The host sends a member out of the lobby."""

    member: MemberId


class Sit(Message, frozen=True):
    """A spectator takes a free seat."""


class Lobby(Message, frozen=True):
    """After a game, a player takes everyone back."""


class Brace(Message, frozen=True):
    """The player has read the controls, and the duel may begin."""


class Move(Message, frozen=True):
    ply: int
    uci: Uci
    thought_ms: Annotated[int, Meta(ge=0, le=10**9)] | None = None
    """From when the seat saw its clock start. The seat fills it in."""


class Act(Message, frozen=True):
    """In a turn duel."""

    action: Annotated[str, Meta(max_length=MAX_ACTION)]
    cue: CueNumber
    after_ms: Milliseconds | None = None
    """For how long this player's screen had shown that cue."""


class Choose(Message, frozen=True):
    """The piece with which to fight, in a game of duels only."""

    piece: PieceName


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


class Continue(Message, frozen=True):
    """Ends a pause."""


class Decide(Message, frozen=True):
    """What a player does about an absent one. The host may `keep` a game at any time."""

    choice: Literal["claim", "wait", "keep"]


class Stored(Message, frozen=True):
    """This player's program has the ending of that game, or of that party."""

    id: Token


class Restore(Message, frozen=True):
    """Answers a welcome that asked for it."""

    copy: Copy


class Seek(Message, frozen=True):
    """Asks everyone in the room, now and later, for the endings of games played elsewhere."""

    missing: MissingEndings


class Deliver(Message, frozen=True):
    to: MemberId
    copy: Copy
    proof: Token


class Fetch(Message, frozen=True):
    """Asks for the recordings of those plies, in the game that this player follows."""

    plies: Annotated[tuple[Count, ...], Meta(max_length=MAX_FETCHED)]


class Say(Message, frozen=True):
    text: str


class Sync(Message, frozen=True):
    """Asks for the whole room and game."""


class Leave(Message, frozen=True):
    pass


# From a seat to the referee, in a party.


class Arrange(Message, frozen=True):
    rules: PartyRules


class Begin(Message, frozen=True):
    """This player is ready for that fixture."""

    fixture: int
    gives_handicap: bool = False


class Rest(Message, frozen=True):
    """Sits out, or comes back in."""

    rests: bool


class Swap(Message, frozen=True):
    one: MemberId
    other: MemberId


class Pass(Message, frozen=True):
    """Passes over whoever keeps that fixture waiting."""

    fixture: int


class Rule(Message, frozen=True):
    """The host sets a result."""

    fixture: int
    score: Score


class Finish(Message, frozen=True):
    """The host ends the party."""


class Follow(Message, frozen=True):
    game: Token
    """Empty is none."""


class Whisper(Message, frozen=True):
    """Chat for one's partner alone."""

    text: str


class Draw(Message, frozen=True):
    """All that this player has drawn on the position after that many plies, for their partner."""

    plies: Count
    shapes: Shapes


# From the referee to a seat.


class Welcome(Message, frozen=True):
    secret: Token = ""
    """Empty unless the member is new."""
    member: MemberId = 0
    features: Features = ()
    wants_copy: bool = False
    """The hello's copy is further on than the referee's, which says no more until it has that."""


class Update(Message, frozen=True):
    """Each part that is given is the truth. The game is the one that this member follows."""

    room: Room | None = None
    game: Game | None = None
    seal: Seal = ""
    party: Party | None = None


class Glances(Message, frozen=True):
    """A party's boards, for a member who is not playing."""

    boards: Annotated[tuple[Glance, ...], Meta(max_length=MAX_BOARDS)]


class Drawn(Message, frozen=True):
    """By this member's partner."""

    plies: Count
    shapes: Shapes


class Moved(Message, frozen=True):
    """Stands in for an update where a move is all that happened."""

    ply: int
    played: Ply
    clocks: Clocks | None
    seal: Seal = ""

    def applied_to(self, game: Game) -> Game:
        return replace(game, plies=(*game.plies, self.played), clocks=self.clocks)


class Fired(Message, frozen=True, omit_defaults=True):
    side: Annotated[int, Meta(ge=0, le=1)]
    health_left: int | None
    damage: Count = 0
    is_head: bool = False
    means: Means = "weapon"


class Turn(Message, frozen=True):
    """A turn duel, as far as this member may know it."""

    state: Fields
    is_answer: bool = False
    """To the oldest of this member's acts that had none."""


class Decided(Message, frozen=True):
    """A duel's last standing, which the unreliable channel may have lost."""

    winner: Annotated[int, Meta(ge=0, le=1)]
    checkpoint: Checkpoint


class Piece(Message, frozen=True):
    """Of a recording. One is sent to its end before the next begins."""

    data: bytes
    is_last: bool = False


class Declined(Message, frozen=True):
    kind: OfferKind
    by: Color


class Sought(Message, frozen=True):
    by: MemberId
    missing: MissingEndings


class Delivered(Message, frozen=True):
    copy: Copy
    proof: Token


class Said(Message, frozen=True):
    member: MemberId
    name: str
    text: str
    is_spectator: bool = False
    is_whisper: bool = False


class Refused(Message, frozen=True):
    reason: str
    code: Annotated[str, Meta(max_length=40)] = ""
    request: str = ""
    """The `type` of what was refused."""


class Notice(Message, frozen=True):
    text: str


class Farewell(Message, frozen=True):
    """The last message on a link."""

    cause: Literal["version", "full", "password", "removed", "replaced", "closed", "misbehaved"]
    reason: str


# Either way.


class Packed(Message, frozen=True):
    """Another message, compressed: see `protocol/packing.py`."""

    data: bytes


RoomRequest: TypeAlias = Lock | Admit | Introduce | Assist | Configure | Ready | Start | Remove | Sit | Lobby
GameRequest: TypeAlias = Brace | Move | Act | Choose | Resign | Abort | Propose | Reply | Continue | Decide
PartyRequest: TypeAlias = Arrange | Begin | Rest | Swap | Pass | Rule | Finish | Follow
Forwarded: TypeAlias = Seek | Deliver | Say | Whisper | Draw
Request: TypeAlias = (
    RoomRequest | GameRequest | PartyRequest | Forwarded | Hello | Restore | Stored | Fetch | Sync | Leave
)
Announcement: TypeAlias = (
    Welcome
    | Update
    | Glances
    | Drawn
    | Moved
    | Fired
    | Turn
    | Decided
    | Piece
    | Declined
    | Sought
    | Delivered
    | Said
    | Refused
    | Notice
    | Farewell
)
