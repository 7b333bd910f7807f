"""Sea battle's two trays of water, White's on the left, with their ships, pegs and shells."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

import chess

from battle.arena.geometry import Point
from battle.sea_battle.fleets import Ship, Square, squares_of
from fpschess.render.scene import Material, Pattern, Rgba, Thing, glow, placement, solid
from fpschess.render.things.duellists import BRASS

WIDTH, MIDDLE_X, MIDDLE_Z, LEVEL = 3.72, 2.04, 0.75, 0.12

_DEEP = Material((0.004, 0.02, 0.06))
_WATERS = Material((0.015, 0.12, 0.3), gloss=0.25), Material((0.018, 0.14, 0.34), gloss=0.25)
_HULL, _DECK = Material((0.3, 0.33, 0.36), gloss=0.5), Material((0.62, 0.64, 0.62), gloss=0.4)
_WRECK = Material((0.035, 0.02, 0.02), gloss=0.2)
_MISS, _HIT = Material((0.85, 0.9, 0.95), gloss=0.3), Material((1.5, 0.06, 0.02), 0.6, rim=(6.0, 1.5, 0.1))
_SHELL = Material((0.02, 0.02, 0.02), gloss=1.0, rim=(8.0, 4.0, 0.5))


class Tray(NamedTuple):
    color: chess.Color
    size: int

    @property
    def cell(self) -> float:
        return WIDTH / self.size

    @property
    def middle(self) -> Point:
        return -MIDDLE_X if self.color == chess.WHITE else MIDDLE_X, LEVEL, MIDDLE_Z

    def place_of(self, square: Square, lift: float = 0.0) -> Point:
        """`lift` is in cells."""
        (x, y, z), half = self.middle, (self.size - 1) / 2
        return (
            x + (square.file - half) * self.cell,
            y + lift * self.cell,
            z - (square.rank - half) * self.cell,
        )

    def square_at(self, point: Point) -> Square | None:
        x, _, z = self.middle
        file, rank = (math.floor(each / self.cell + self.size / 2) for each in (point[0] - x, z - point[2]))
        return Square(file, rank) if 0 <= min(file, rank) <= max(file, rank) < self.size else None


@functools.cache
def water(tray: Tray) -> tuple[Thing, ...]:
    x, _, z = tray.middle
    return (
        solid("box", placement((x, 0, z), (WIDTH + 0.18, LEVEL - 0.03, WIDTH + 0.18)), BRASS),
        solid("square", placement((x, LEVEL - 0.015, z), WIDTH / 2 + 0.02), _DEEP),
        *(
            solid("square", placement(tray.place_of(each), tray.cell * 0.465), _WATERS[sum(each) % 2])
            for each in squares_of(tray.size)
        ),
    )


@functools.lru_cache(maxsize=64)
def vessel(tray: Tray, ship: Ship, is_sunk: bool = False, lift: float = 0.0) -> tuple[Thing, ...]:
    """A hull with a pointed bow and stern, and a cabin on each square."""
    cell, places = tray.cell, [tray.place_of(each, lift) for each in ship.squares]
    (x, y, z), (far_x, _, far_z) = places[0], places[-1]
    yaw, hull = 0.0 if ship.is_across else math.pi / 2, _WRECK if is_sunk else _HULL
    beam, height = 0.66 * cell, (0.08 if is_sunk else 0.2) * cell
    middle, point = ((x + far_x) / 2, y, (z + far_z) / 2), (beam / math.sqrt(2), height, beam / math.sqrt(2))
    return (
        solid("box", placement(middle, ((ship.length - 0.8) * cell, height, beam), yaw), hull),
        *(
            solid("box", placement(_beyond(end, middle, 0.1 * cell), point, math.pi / 4), hull)
            for end in (places[0], places[-1])
        ),
        *(
            solid(
                "box",
                placement((each[0], y + height, each[2]), (0.42 * cell, 0.12 * cell, 0.3 * cell), yaw),
                _DECK,
            )
            for each in places * (not is_sunk)
        ),
    )


@functools.lru_cache(maxsize=512)
def peg(tray: Tray, square: Square, is_hit: bool) -> Thing:
    if is_hit:
        return solid("ball", placement(tray.place_of(square, 0.25), 0.25 * tray.cell), _HIT)
    return solid("disc", placement(tray.place_of(square, 0.02), 0.17 * tray.cell), _MISS)


def frame(tray: Tray, square: Square, color: Rgba, lift: float = 0.03) -> Thing:
    return glow("square", placement(tray.place_of(square, lift), tray.cell / 2), color, Pattern.FRAME)


def shell(start: Point, end: Point, share: float) -> Thing:
    x, y, z = (near + (far - near) * share for near, far in zip(start, end, strict=True))
    return solid("ball", placement((x, y + 4 * share * (1 - share), z), 0.09), _SHELL)


def ripples(tray: Tray, square: Square, is_hit: bool, share: float) -> Iterator[Thing]:
    """Where a shell has landed, as the share runs from 0 to 1."""
    red, green, blue = (1.0, 0.55, 0.1) if is_hit else (0.85, 0.95, 1.0)
    for reach in (0.7, 1.3):
        where = placement(tray.place_of(square, 0.05), tray.cell * (0.25 + reach * share))
        yield glow("square", where, (red, green, blue, 1 - share), Pattern.HOOP)


def _beyond(end: Point, middle: Point, by: float) -> Point:
    share = by / math.dist(end, middle)
    return end[0] + (end[0] - middle[0]) * share, end[1], end[2] + (end[2] - middle[2]) * share
