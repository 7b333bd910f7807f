"""What is fixed in a quick draw, and what changes."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from battle.quick_draw.tuning import MOST_HEAD_START_MS, MOST_ROUNDS
from battle.turns import CueNumber, Milliseconds, Side, TurnState

Color = Literal["blue", "yellow", "red"]
Lamp = Color | Literal["dark"]

FIRE = "fire"

_HeadStart = Annotated[int, Meta(ge=0, le=MOST_HEAD_START_MS)]


class DrawSetup(Struct, frozen=True, tag_field="kind", tag="quick-draw"):
    wanted: Color = "blue"
    head_start_ms: tuple[_HeadStart, _HeadStart] = 0, 0
    """Taken off that side's times."""


class Draw(NamedTuple):
    """A shot, and what its player's screen showed."""

    cue: CueNumber
    after_ms: Milliseconds
    lamp: Lamp


class Round(NamedTuple):
    winner: Side | None
    draws: tuple[Draw | None, Draw | None]


class Standoff(TurnState, frozen=True):
    lamps: Annotated[tuple[Lamp, ...], Meta(max_length=16)] = ()
    """One for each cue of this round, the present one last. None between two rounds."""
    hold_ms: Milliseconds = 0
    """For how long the lamp stays as it is. A view has 0."""
    draws: tuple[Draw | None, Draw | None] = None, None
    """In this round. A view has only the viewer's own."""
    rounds: Annotated[tuple[Round, ...], Meta(max_length=MOST_ROUNDS)] = ()

    @property
    def lamp(self) -> Lamp:
        return self.lamps[-1] if self.lamps else "dark"

    def wins(self, side: int) -> int:
        return sum(each.winner == side for each in self.rounds)
