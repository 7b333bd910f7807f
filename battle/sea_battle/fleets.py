"""Squares and ships, their names, and the ways in which a fleet may lie."""

import functools
import random
import re
from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from battle.turns import ActionError

FILES = "abcdefghij"

_Line = Annotated[int, Meta(ge=0, lt=len(FILES))]
_SQUARE = re.compile(r"([a-z])([0-9]{1,2})")
_SHUFFLES = 100


class Square(NamedTuple):
    file: _Line
    rank: _Line

    def __str__(self) -> str:
        return f"{FILES[self.file]}{self.rank + 1}"


class Ship(NamedTuple):
    bow: Square
    """Its end nearest to a1."""
    length: Annotated[int, Meta(ge=2, le=len(FILES))]
    is_across: bool

    @property
    def squares(self) -> list[Square]:
        file, rank = self.bow
        steps = range(self.length)
        return [Square(file + step, rank) if self.is_across else Square(file, rank + step) for step in steps]

    def __str__(self) -> str:
        return f"{self.bow}-{self.squares[-1]}"


@functools.cache
def squares_of(size: int) -> tuple[Square, ...]:
    return tuple(Square(file, rank) for rank in range(size) for file in range(size))


@functools.cache
def berths(length: int, size: int) -> dict[Ship, frozenset[Square]]:
    """Every way in which such a ship can lie in empty waters."""
    ships = (Ship(bow, length, is_across) for bow in squares_of(size) for is_across in (True, False))
    return {ship: frozenset(ship.squares) for ship in ships if max(ship.squares[-1]) < size}


def covered(ships: Iterable[Ship]) -> set[Square]:
    return {square for ship in ships for square in ship.squares}


def fits(ship: Ship, others: Iterable[Ship], size: int) -> bool:
    """Ships may touch."""
    return ship in berths(ship.length, size) and covered(others).isdisjoint(ship.squares)


def shuffled(lengths: Sequence[int], size: int, chance: random.Random) -> tuple[Ship, ...]:
    for _ in range(_SHUFFLES):
        ships: list[Ship] = []
        for length in lengths:
            taken = covered(ships)
            if free := [ship for ship, squares in berths(length, size).items() if squares.isdisjoint(taken)]:
                ships.append(chance.choice(free))
        if len(ships) == len(lengths):
            return tuple(ships)
    raise ValueError("the fleet is too large for its waters")


def read_square(text: str, size: int) -> Square:
    """Raises ActionError."""
    if match := _SQUARE.fullmatch(text):
        square = Square(ord(match[1]) - ord("a"), int(match[2]) - 1)
        if square in squares_of(size):
            return square
    raise ActionError("illegal", f"Choose a square from a1 to {Square(size - 1, size - 1)}.")


def read_fleet(text: str, lengths: Sequence[int], size: int) -> tuple[Ship, ...]:
    """From each ship's two ends, as in `a1-a3 c2-e2`. Raises ActionError."""
    ships = tuple(_read_ship(word, size) for word in text.split())
    if sorted(ship.length for ship in ships) != sorted(lengths):
        raise ActionError("illegal", f"Your ships’ lengths are {', '.join(map(str, lengths))}.")
    if len(covered(ships)) != sum(lengths):
        raise ActionError("illegal", "Two ships cannot share a square.")
    return ships


def fleet_text(ships: Iterable[Ship]) -> str:
    return " ".join(map(str, ships))


def _read_ship(word: str, size: int) -> Ship:
    one, _, other = word.partition("-")
    bow, stern = sorted((read_square(one, size), read_square(other, size)))
    if bow.file != stern.file and bow.rank != stern.rank:
        raise ActionError("illegal", "A ship lies along a rank or a file.")
    return Ship(bow, stern.file - bow.file + stern.rank - bow.rank + 1, bow.rank == stern.rank)
