"""What is fixed in a game of Four in a row, and what changes. Nothing in it is secret."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from battle.four_in_a_row.tuning import COLUMNS, IDLE_AFTER, LEAST_TURN_MS, ROWS, TURN_MS
from battle.turns import TurnState

_TurnMs = Annotated[int, Meta(ge=LEAST_TURN_MS, le=120_000)]


class RackSetup(Struct, frozen=True, tag_field="kind", tag="four-in-a-row"):
    turn_ms: tuple[_TurnMs, _TurnMs] = TURN_MS, TURN_MS


class Drop(NamedTuple):
    column: Annotated[int, Meta(ge=0, lt=COLUMNS)]
    is_forced: bool = False


class Rack(TurnState, frozen=True):
    drops: Annotated[tuple[Drop, ...], Meta(max_length=COLUMNS * ROWS)] = ()

    @property
    def turn(self) -> int:
        return len(self.drops) % 2

    @property
    def columns(self) -> list[int]:
        return [each.column for each in self.drops]

    @property
    def open_columns(self) -> list[int]:
        columns = self.columns
        return [column for column in range(COLUMNS) if columns.count(column) < ROWS]

    def discs(self) -> Iterator[tuple[int, int, int]]:
        """Each one's side, column and row, in the order in which they fell."""
        columns = self.columns
        return ((number % 2, each, columns[:number].count(each)) for number, each in enumerate(columns))

    def is_idle(self, side: int) -> bool:
        return sum(each.is_forced for each in self.drops[side::2][-IDLE_AFTER:]) == IDLE_AFTER
