"""A party, as an immutable value. Standings, pairings and awards all follow from it, so none is stored."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from chess_rules.clocks import Clocks
from chess_rules.outcome import Outcome
from fpschess.match.options import Handicap
from fpschess.match.state import Avatar, Count, Lineup, MemberId, Token, Uci
from fpschess.match.text import team_name

MAX_PLAYERS, MAX_BOARDS, MAX_GAMES = 8, 4, 200
MAX_CONTESTANTS = 16
"""With those who were removed, since their results stay."""

FormatName = Literal["winner-stays", "round-robin", "knockout", "one-game"]
Stage = Literal["gathering", "running", "over"]
Presence = Literal["in", "resting", "passed", "removed"]
Score = Literal["1-0", "0-1", "1/2-1/2", "0-0"]
Board = Annotated[int, Meta(ge=0, le=MAX_BOARDS)]
EntrantId = int
"""Its place among the party's entrants, which no longer changes once the party runs."""

POINTS: dict[Score, tuple[float, float]] = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "1/2-1/2": (0.5, 0.5),
    "0-0": (0, 0),
}


class PartyRules(Struct, frozen=True):
    format: FormatName = "winner-stays"
    boards: Annotated[int, Meta(ge=1, le=MAX_BOARDS)] = 1
    has_teams: bool = False
    host_plays: bool = True
    streak: Annotated[int, Meta(ge=0, le=MAX_GAMES)] = 0
    """In winner stays, the wins after which one leaves the board all the same. 0 is no limit."""
    games: Annotated[int, Meta(ge=0, le=MAX_GAMES)] = 0
    """After which winner stays ends. With 0, the host ends it."""

    @property
    def is_in_teams(self) -> bool:
        return self.has_teams or self.format == "one-game"


class Rating(NamedTuple):
    """openskill's estimate, and how unsure it is. The defaults are its own for a newcomer."""

    mu: Annotated[float, Meta(ge=-1000, le=1000)] = 25.0
    sigma: Annotated[float, Meta(gt=0, le=1000)] = 25 / 3

    @property
    def shown(self) -> int:
        return round(40 * self.mu)


class Ratings(NamedTuple):
    games: Rating = Rating()
    duels: Rating = Rating()


class Contestant(Struct, frozen=True, omit_defaults=True):
    """A member as the party knows it. It outlasts the member."""

    id: MemberId
    name: str
    avatar: Avatar
    first_ratings: Ratings
    """Those that it came with."""
    ratings: Ratings
    is_bot: bool = False
    presence: Presence = "in"


class Entrant(NamedTuple):
    """What is paired and ranked: one player, or a team."""

    lineup: Lineup
    since: Count = 0
    """How many results there were when it came."""


class Pairing(NamedTuple):
    round: int
    white: EntrantId
    black: EntrantId
    board: int = 0
    """Where one of them already sits."""
    is_decider: bool = False


class DuelTally(NamedTuple):
    won: Count = 0
    shots: Count = 0
    hits: Count = 0


class Fixture(Struct, frozen=True, omit_defaults=True):
    """A pairing from its call to a board until its result. Each pair of values lists White's first."""

    number: Count
    round: Count
    board: Board
    """0 for a forfeit, which was never called to one."""
    entrants: tuple[EntrantId, EntrantId]
    lineups: tuple[Lineup, Lineup]
    is_decider: bool = False
    """One duel of the kings, after a knockout's drawn game."""
    ready: tuple[MemberId, ...] = ()
    due_at: float | None = None
    """When those who keep it waiting have had their time."""
    handicap: Handicap | None = None
    """What the ratings suggest."""
    has_handicap: bool = False
    game: Token = ""
    score: Score | None = None
    is_ruled: bool = False
    """The host set the score."""
    duels: tuple[DuelTally, DuelTally] = (DuelTally(), DuelTally())

    @property
    def members(self) -> frozenset[MemberId]:
        return frozenset((*self.lineups[0], *self.lineups[1]))

    @property
    def unready(self) -> list[MemberId]:
        return sorted(self.members.difference(self.ready))

    @property
    def winner(self) -> EntrantId | None:
        return {"1-0": self.entrants[0], "0-1": self.entrants[1]}.get(self.score or "")

    def is_overdue(self, now: float) -> bool:
        return self.due_at is not None and now >= self.due_at

    def points(self, entrant: EntrantId) -> float:
        return POINTS[self.score or "0-0"][self.entrants.index(entrant)]

    def opponent(self, entrant: EntrantId) -> EntrantId:
        return self.entrants[1 - self.entrants.index(entrant)]


class Party(Struct, frozen=True, omit_defaults=True):
    id: Token
    rules: PartyRules
    stage: Stage = "gathering"
    contestants: Annotated[tuple[Contestant, ...], Meta(max_length=MAX_CONTESTANTS)] = ()
    entrants: Annotated[tuple[Entrant, ...], Meta(max_length=MAX_CONTESTANTS)] = ()
    is_arranged: bool = False
    """The teams have been changed by hand, so a newcomer no longer has them drawn again."""
    founders: Annotated[int, Meta(ge=0, le=MAX_PLAYERS)] = 0
    """How many entrants it started with."""
    calls: Count = 0
    """How many fixtures there have been, also those that were called off."""
    boards: Annotated[tuple[Fixture, ...], Meta(max_length=MAX_BOARDS)] = ()
    """Called, or being played."""
    results: Annotated[tuple[Fixture, ...], Meta(max_length=MAX_GAMES)] = ()
    """In the order of their ends."""
    owed: tuple[MemberId, ...] = ()
    """Those who were here at its end, and have yet to say that they have stored that."""

    @property
    def fixtures(self) -> tuple[Fixture, ...]:
        return (*self.results, *self.boards)

    def find(self, member: MemberId) -> Contestant | None:
        return next((each for each in self.contestants if each.id == member), None)

    def contestant(self, member: MemberId) -> Contestant:
        found = self.find(member)
        assert found, "only a contestant is asked for"
        return found

    def entrant_of(self, member: MemberId) -> EntrantId | None:
        return next((index for index, each in enumerate(self.entrants) if member in each.lineup), None)

    def partner_of(self, member: MemberId) -> MemberId | None:
        lineups = (each.lineup for each in self.entrants if member in each.lineup)
        return next((other for lineup in lineups for other in lineup if other != member), None)

    def fixture_of(self, member: MemberId) -> Fixture | None:
        """The one on a board."""
        return next((each for each in self.boards if member in each.members), None)

    def name(self, entrant: EntrantId) -> str:
        return self.names(self.entrants[entrant].lineup)

    def names(self, members: Iterable[MemberId]) -> str:
        return team_name(self.contestant(each).name for each in dict.fromkeys(members))

    def presences(self, entrant: EntrantId) -> set[Presence]:
        return {self.contestant(each).presence for each in self.entrants[entrant].lineup}

    def is_out(self, entrant: EntrantId) -> bool:
        """Nothing waits for it any longer."""
        return self.presences(entrant) <= {"passed", "removed"}

    def with_contestant(self, contestant: Contestant) -> "Party":
        known = {each.id: each for each in self.contestants} | {contestant.id: contestant}
        return replace(self, contestants=tuple(known.values()))

    def with_presence(self, member: MemberId, presence: Presence) -> "Party":
        return self.with_contestant(replace(self.contestant(member), presence=presence))

    def on_board(self, fixture: Fixture) -> "Party":
        boards = (*self.off_board(fixture).boards, fixture)
        return replace(self, boards=tuple(sorted(boards, key=lambda each: each.board)))

    def off_board(self, fixture: Fixture) -> "Party":
        return replace(self, boards=tuple(each for each in self.boards if each.number != fixture.number))

    def at_rest(self) -> "Party":
        """Without what only means something to this run."""
        return replace(self, boards=tuple(replace(each, ready=(), due_at=None) for each in self.boards))

    def check(self) -> None:
        """Raises ValueError for one, from another program or a file, that names what it does not hold."""
        lineups = [each.lineup for each in self.entrants] + [
            one for each in self.fixtures for one in each.lineups
        ]
        known, places = {each.id for each in self.contestants}, range(len(self.entrants))
        is_whole = all(known.issuperset(each) for each in lineups) and all(
            len({one for one in each.entrants if one in places}) == 2 for each in self.fixtures
        )
        most = 1 << (self.founders - 1).bit_length() if self.rules.format == "knockout" else MAX_CONTESTANTS
        if not (is_whole and (self.stage == "gathering" or 2 <= self.founders <= len(self.entrants) <= most)):
            raise ValueError("it names a player whom it does not have")


class Glance(Struct, frozen=True, omit_defaults=True):
    """As much of a game as shows from across the room."""

    game: Token
    board: Board
    names: tuple[str, str]
    fen: Annotated[str, Meta(max_length=120)]
    last_move: Uci | None = None
    clocks: Clocks | None = None
    state: Literal["chess", "duel", "paused"] = "chess"
    outcome: Outcome | None = None
    duels_won: tuple[Count, Count] | None = None
    """Only for a game that has no chess."""
