"""All that a member may know. A view is immutable, so the window reads it from another thread."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct, field

from fpschess.match.game.scoresheet import Entry
from fpschess.match.messages import Shapes
from fpschess.match.options import Color, Options, opposite
from fpschess.match.party.state import Fixture, Glance, Party, Stage
from fpschess.match.protocol import features
from fpschess.match.recording.packed import Recording
from fpschess.match.state import HOST, Game, Member, MemberId, Phase, Room
from netcode.samples import Samples
from netcode.turns import TurnSamples

AnySamples: TypeAlias = Samples[Any, Any] | TurnSamples[Any]


class Aftermath(NamedTuple):
    """The last duel, as it ended."""

    samples: AnySamples
    winner: int
    at: float


class View(Struct, frozen=True):
    """Times in the game and in `duel` are on the referee's clock; the others are on this program's."""

    me: MemberId
    room: Room
    followed: Game | None
    """None in the lobby."""
    entries: tuple[Entry, ...]
    fen: str
    duel: AnySamples | None = None
    """Also while a duel is frozen, once this seat has seen it."""
    aftermath: Aftermath | None = None
    offset_s: float = 0.0
    host_lost_at: float | None = None
    is_awaiting_answer: bool = False
    """This seat has asked for what changes whose turn it is, and the referee has not yet answered."""
    is_muted: bool = False
    party: Party | None = None
    glances: tuple[Glance, ...] = ()
    """At a party's boards. They are not kept up while this member plays."""
    partner_shapes: Shapes = ()
    """What the partner has drawn on this position."""
    recordings: Mapping[tuple[str, int], Recording] = field(default_factory=dict)
    """By game and ply."""

    @property
    def game(self) -> Game:
        assert self.followed, "there is no game in the lobby"
        return self.followed

    @property
    def timed_duel(self) -> Samples[Any, Any] | None:
        return self.duel if isinstance(self.duel, Samples) else None

    @property
    def turn_duel(self) -> TurnSamples[Any] | None:
        return self.duel if isinstance(self.duel, TurnSamples) else None

    @property
    def phase(self) -> Phase | Literal["lobby"]:
        return self.followed.phase if self.followed else "lobby"

    @property
    def stage(self) -> Stage | Phase | Literal["lobby"]:
        """Of the party if there is one, and else of the game."""
        return self.party.stage if self.party else self.phase

    @property
    def options(self) -> Options:
        return self.followed.options if self.followed else self.room.options

    @property
    def member(self) -> Member:
        return self.room.member(self.me)

    @property
    def is_host(self) -> bool:
        return self.me == HOST

    @property
    def is_watching(self) -> bool:
        return self.followed.color_of(self.me) is None if self.followed else not self.member.is_seated

    @property
    def is_fighter(self) -> bool:
        return not self.is_watching and self.game.team(self.color).fighter == self.me

    @property
    def is_mover(self) -> bool:
        return not self.is_watching and self.game.team(self.color).mover == self.me

    @property
    def has_partner(self) -> bool:
        return self.party is not None and self.party.partner_of(self.me) is not None

    @property
    def fixture(self) -> Fixture | None:
        """To which this member is called, or which it plays."""
        return self.party.fixture_of(self.me) if self.party else None

    @property
    def color(self) -> Color:
        """A spectator has White's side of the board."""
        return (self.followed and self.followed.color_of(self.me)) or "white"

    @property
    def opponent_color(self) -> Color:
        return opposite(self.color)

    @property
    def turn(self) -> Color:
        return "white" if " w " in self.fen else "black"

    @property
    def is_interrupted(self) -> bool:
        """A player is away, or this seat has lost the host."""
        return self.phase == "playing" and (bool(self.game.absences) or self.host_lost_at is not None)

    @property
    def is_paused(self) -> bool:
        """For any reason."""
        return self.is_interrupted or (self.phase == "playing" and self.game.pause is not None)

    @property
    def is_settling(self) -> bool:
        """Both seats are in this program, and the second takes a moment to sit down."""
        return bool(self.room.company) and (self.phase == "lobby" or self.is_interrupted)

    @property
    def may_move(self) -> bool:
        if self.phase != "playing" or self.is_paused or self.is_awaiting_answer:
            return False
        game = self.game
        return game.team(self.turn).mover == self.me and not (game.duel or game.options.duels_only)

    def fighter_name(self, color: Color) -> str:
        team = self.game.team(color)
        return fighter.name if self.party and (fighter := self.party.find(team.fighter)) else team.name

    def recording(self, ply: int) -> Recording | None:
        """Of the duel over that move, counted from 1. It comes a moment after the duel's end."""
        found = self.recordings.get((self.game.id, ply))
        return found if found and found.belongs_to(self.game.plies) else None

    def obstacle(self, feature: str) -> str:
        """Why that cannot be used here, and who should update. Empty if it can."""
        players = (each.id for each in self.room.players if feature != features.ROOMS)
        return features.obstacle(self.room, feature, players)

    @property
    def allows_aim_assist(self) -> bool:
        """Not where a player's program could neither show nor forbid it."""
        return self.options.aim_assist and not self.obstacle(features.STICKS)

    def referee_time(self, now: float) -> float:
        return now + self.offset_s
