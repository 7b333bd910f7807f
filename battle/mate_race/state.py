"""What is fixed in a mate race, what changes, and what it needs to know of chess."""

import random
from typing import Annotated, NamedTuple, Protocol

from msgspec import Meta, Struct

from battle.mate_race.tuning import MOST_HEAD_START_MS, MOST_TRIES, WRONG_TRY_MS
from battle.turns import CueNumber, Milliseconds, Side, TurnState

_HeadStart = Annotated[int, Meta(ge=0, le=MOST_HEAD_START_MS)]
_Move = Annotated[str, Meta(pattern=r"^([a-h][1-8][a-h][1-8][qrbn]?)?\Z")]


class Riddles(Protocol):
    def deal(self, chance: random.Random) -> str: ...

    def read(self, position: str, text: str) -> str:
        """A legal move in its one spelling. Raises ValueError, with a sentence for the player."""

    def answer(self, position: str) -> str:
        """Empty if there is none."""

    def lures(self, position: str) -> list[str]:
        """Wrong moves that look right."""

    def picture(self, position: str) -> tuple[str, ...]: ...


class RaceSetup(Struct, frozen=True, tag_field="kind", tag="mate-race"):
    head_start_ms: tuple[_HeadStart, _HeadStart] = 0, 0
    """Taken off that side's time."""


class Try(NamedTuple):
    side: Side
    move: _Move
    cue: CueNumber
    after_ms: Milliseconds


class Race(TurnState, frozen=True):
    position: Annotated[str, Meta(pattern=r"^[ -~]{0,100}\Z")] = ""
    """The answer is in no state until a player has given it."""
    wrong_tries: Annotated[tuple[Try, ...], Meta(max_length=MOST_TRIES)] = ()
    finds: tuple[Try | None, Try | None] = None, None
    """Until there is a winner, a view has another's without its move."""

    def tries_of(self, side: int) -> list[Try]:
        """The wrong ones, at this position."""
        return [each for each in self.wrong_tries if (each.side, each.cue) == (side, self.cue)]

    def barred_until_ms(self, side: int) -> int:
        return max((each.after_ms + WRONG_TRY_MS for each in self.tries_of(side)), default=0)
