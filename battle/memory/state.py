"""What is fixed in a game of Memory, and what changes."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from battle.memory import tuning
from battle.turns import Milliseconds, Side, TurnState

Pad = Annotated[int, Meta(ge=0, lt=len(tuning.SQUARES))]
_Lives = Annotated[int, Meta(ge=1, le=tuning.MOST_LIVES)]
_Length = Annotated[int, Meta(ge=0, le=tuning.MOST_LENGTH)]
_Pads = Annotated[tuple[Pad, ...], Meta(max_length=tuning.MOST_LENGTH)]


class MemorySetup(Struct, frozen=True, tag_field="kind", tag="memory"):
    lives: tuple[_Lives, _Lives] = 1, 1


class Attempt(NamedTuple):
    """One side's answer to one showing."""

    right: _Length = 0
    slip: Pad | None = None
    """The wrong square that ended it."""
    after_ms: Milliseconds = 0
    """When its last square was pressed."""


class Round(NamedTuple):
    sequence: _Pads
    attempts: tuple[Attempt, Attempt]
    loser: Side | None


class Recital(TurnState, frozen=True):
    sequence: _Pads = ()
    """That of this round, and nothing between two. The next square is drawn only when its round begins."""
    attempts: tuple[Attempt, Attempt] = Attempt(), Attempt()
    """Of another's, a view has only how many were right."""
    rounds: Annotated[tuple[Round, ...], Meta(max_length=tuning.MOST_LENGTH + 2 * tuning.MOST_LIVES)] = ()

    @property
    def showing_ms(self) -> int:
        return tuning.LEAD_IN_MS + tuning.STEP_MS * len(self.sequence)

    def slips(self, side: int) -> int:
        return sum(each.loser == side for each in self.rounds)
