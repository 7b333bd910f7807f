"""What is fixed in a sea battle, and what changes."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from battle.sea_battle.fleets import FILES, Ship, Square, covered, squares_of
from battle.sea_battle.tuning import IDLE_AFTER, SMALL
from battle.turns import Milliseconds, Side, TurnState

_Lengths = Annotated[tuple[Annotated[int, Meta(ge=2, le=6)], ...], Meta(min_length=1, max_length=10)]
Fleet = Annotated[tuple[Ship, ...], Meta(max_length=10)]


class SeaSetup(Struct, frozen=True, tag_field="kind", tag="sea-battle"):
    size: Annotated[int, Meta(ge=SMALL.size, le=len(FILES))] = SMALL.size
    fleets: tuple[_Lengths, _Lengths] = SMALL.fleet, SMALL.fleet
    placing_ms: Milliseconds = SMALL.placing_ms
    """With none, the fleets stay as they are shuffled."""
    round_ms: Milliseconds = SMALL.round_ms
    is_alternate: bool = False
    """If not, both fire in each round."""

    def __post_init__(self) -> None:
        if 2 * max(map(sum, self.fleets)) > self.size**2:
            raise ValueError("a fleet is too large for its waters")


class Shell(NamedTuple):
    side: Side
    square: Square
    effect: Literal["miss", "hit", "sunk"]
    is_forced: bool = False


class Sea(TurnState, frozen=True):
    fleets: tuple[Fleet, Fleet] = (), ()
    """In a view, another's fleet is its sunken ships alone."""
    is_ready: tuple[bool, bool] = False, False
    aims: tuple[Square | None, Square | None] = None, None
    """In this round."""
    shells: Annotated[tuple[Shell, ...], Meta(max_length=2 * len(FILES) ** 2)] = ()

    def __post_init__(self) -> None:
        if any(max(square) >= len(FILES) for fleet in self.fleets for square in covered(fleet)):
            raise ValueError("a ship lies aground")

    @property
    def is_placing(self) -> bool:
        return not all(self.is_ready)

    def fired_by(self, side: int) -> list[Shell]:
        return [each for each in self.shells if each.side == side]

    def tried_by(self, side: int) -> set[Square]:
        return {each.square for each in self.fired_by(side)}

    def untried_by(self, side: int, size: int) -> list[Square]:
        tried = self.tried_by(side)
        return [each for each in squares_of(size) if each not in tried]

    def hits_on(self, side: int) -> set[Square]:
        return {each.square for each in self.fired_by(1 - side) if each.effect != "miss"}

    def sunk(self, side: int) -> tuple[Ship, ...]:
        hits = self.hits_on(side)
        return tuple(ship for ship in self.fleets[side] if hits.issuperset(ship.squares))

    def afloat(self, side: int, lengths: Iterable[int]) -> list[int]:
        """Of those lengths, which are that side's."""
        left = list(lengths)
        for ship in self.sunk(side):
            if ship.length in left:
                left.remove(ship.length)
        return left

    def is_idle(self, side: int) -> bool:
        return sum(each.is_forced for each in self.fired_by(side)[-IDLE_AFTER:]) == IDLE_AFTER
