"""The interface between a kind of duel that is played in turns and the referee that runs it.

Its state is one immutable struct, and `view_for` blanks what a viewer may not know. What is still to come is
in no state: it is drawn from `chance` when its time comes. A duel reads no clock either. Each new thing to
be answered is a *cue*, and an action says how long its player's own screen had shown that cue, so a slow
link costs nobody a race.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Annotated, Generic, Literal, NamedTuple, Protocol, TypeVar

from msgspec import Meta, Struct

MOST_MS = 3_600_000

Side = Annotated[int, Meta(ge=0, le=1)]
CueNumber = Annotated[int, Meta(ge=0, le=1_000_000)]
Milliseconds = Annotated[int, Meta(ge=0, le=MOST_MS)]


class TurnState(Struct, frozen=True, kw_only=True):
    cue: CueNumber = 0
    """Counts the cues. It is 0 until the duel has begun."""
    winner: Side | None = None


T = TypeVar("T")
SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT", bound=TurnState)
SeenT = TypeVar("SeenT", bound=TurnState, contravariant=True)


class ActionError(ValueError):
    """An action that changes nothing. The sentence is for the player."""

    def __init__(self, code: Literal["turn", "illegal", "stale"], reason: str) -> None:
        super().__init__(reason)
        self.code = code


class Action(NamedTuple):
    side: int
    text: str
    """As `/play` takes it."""
    cue: int
    """The one that the player's screen showed."""
    after_ms: int = 0


class Wait(NamedTuple):
    ms: int
    """From the cue until `expire`."""
    is_for_players: bool = True
    """Then the referee also waits for what may still be on its way."""


class Deed(NamedTuple):
    """An action that everyone may know of."""

    side: int
    action: str
    effect: str = ""
    is_forced: bool = False
    """The time ran out, and it was played at random."""


class Prompt(NamedTuple):
    """A cue in words, for a terminal or a program."""

    name: str
    value: str = ""
    picture: tuple[str, ...] = ()


class Plan(NamedTuple):
    text: str
    after_ms: int


class TurnBot(Protocol[SeenT]):
    def plan(self, seen: SeenT) -> Plan | None:
        """Called while its side is awaited, until it has a plan for that view. No call may take long."""


class TurnDuel(ABC, Generic[SetupT, StateT]):
    """One kind of duel, bound to one set-up. Everyone knows the set-up, so it holds no secret."""

    state_type: type[StateT]

    def __init__(self, setup: SetupT) -> None:
        self.setup = setup

    # For the referee, which has the whole state, and calls none of these once there is a winner.

    @abstractmethod
    def begin(self, state: StateT, chance: random.Random) -> StateT:
        """At the end of a countdown: the first, or one after a freeze, in which players had time to think."""

    @abstractmethod
    def apply(self, state: StateT, action: Action, chance: random.Random) -> StateT:
        """Raises ActionError."""

    @abstractmethod
    def expire(self, state: StateT, chance: random.Random) -> StateT:
        """The wait is over. This alone must bring every duel to its end."""

    def view_for(self, state: StateT, viewer: int | None) -> StateT:
        """None is a spectator."""
        return state

    # For anyone, from any view.

    @abstractmethod
    def wait(self, state: StateT) -> Wait:
        """From a view, one that is secret comes out as 0."""

    @abstractmethod
    def awaits(self, seen: StateT, side: int) -> bool:
        """Whether that side may act. It is asked only while the duel is on."""

    @abstractmethod
    def deeds(self, seen: StateT) -> Sequence[Deed]:
        """All so far. A later view only adds to them."""

    @abstractmethod
    def prompt(self, seen: StateT, viewer: int | None) -> Prompt | None: ...

    def reserve(self, seen: StateT, side: int) -> float:
        """How far that side is from losing: 1 at the start, and 0 once it has."""
        return float(seen.winner != 1 - side)

    @abstractmethod
    def bot(self, side: int, level: int, seed: int) -> TurnBot[StateT]: ...

    def may_act(self, seen: StateT, side: int) -> bool:
        return seen.cue > 0 and seen.winner is None and self.awaits(seen, side)


def with_side(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if side else (value, pair[1])


def require_current(state: TurnState, action: Action) -> None:
    if action.cue != state.cue:
        raise ActionError("stale", "That came too late: the duel has moved on.")


def hesitation_ms(chance: random.Random, median_ms: float, spread: float = 0.3) -> int:
    """How long a bot takes over something, as a person might."""
    return round(median_ms * chance.lognormvariate(0, spread))
