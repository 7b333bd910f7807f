"""The study in which the board stands. A square is one unit, and the board's top is at y = 0."""

import functools
import math
import random
from collections.abc import Iterator

from pyglm import glm

from assets.textures import BOARD_RIM_PX, BOARD_SQUARE_PX
from battle.arena.geometry import Point
from fpschess.render.coordinates import BOARD
from fpschess.render.scene import Lighting, Material, Thing, placement, solid

BOARD_SIZE = 8 + 2 * BOARD_RIM_PX / BOARD_SQUARE_PX
TABLE_Y = -0.38
HALF_ROOM = 34.0

LAMPLIGHT = Lighting(
    to_key=(-0.7, 1.0, 0.35),
    key=(2.15, 1.82, 1.4),
    sky=(0.22, 0.25, 0.34),
    ground=(0.17, 0.125, 0.09),
    fog=(0.055, 0.058, 0.085),
    fog_distance=62.0,
    reach=9.0,
    pool=8.5,
    floor_shade=0.3,
)

_FLOOR_Y, _WALL_HEIGHT = -12.0, 42.0
_UNDER_BOARD = (BOARD_SIZE - 0.1, BOARD_SIZE - 0.1)
_SHELVES = 5
_BRASS = Material((0.55, 0.36, 0.12), gloss=1.0)
_DARK_WOOD = Material((0.36, 0.27, 0.24), gloss=0.25, texture="wood", texture_size=9)
_GRAINED_WOOD = _DARK_WOOD._replace(color=(0.6, 0.47, 0.39))
_PLAIN_WOOD = Material((0.17, 0.066, 0.022))
_SPINES = ((0.32, 0.05, 0.04), (0.05, 0.17, 0.10), (0.06, 0.10, 0.26), (0.42, 0.27, 0.10), (0.2, 0.09, 0.04))


@functools.cache
def board(texture: str = BOARD) -> tuple[Thing, ...]:
    top = Material((1.0, 1.0, 1.0), gloss=0.3, texture=texture, texture_size=BOARD_SIZE)
    wood, size = _DARK_WOOD._replace(texture_size=3), BOARD_SIZE
    return (
        solid("square", placement((0, 0, 0), size / 2), top),
        solid("sleeve", placement((0, TABLE_Y + 0.14, 0), (size, -TABLE_Y - 0.14, size)), wood),
        *_frame(TABLE_Y + 0.1, (size + 0.06, 0.04, size + 0.06), _UNDER_BOARD, _BRASS),
        *_frame(TABLE_Y, (size + 0.24, 0.1, size + 0.24), _UNDER_BOARD, wood),
    )


@functools.cache
def room() -> tuple[Thing, ...]:
    floor = Material((0.6, 0.5, 0.45), texture="planks", texture_size=18)
    furniture = (thing for quarter in range(4) for thing in _furniture(quarter, _GRAINED_WOOD))
    walls = (thing for quarter in range(4) for thing in _wall(quarter))
    return (*_table(), solid("square", placement((0, _FLOOR_Y, 0), HALF_ROOM), floor), *furniture, *walls)


@functools.cache
def sparse_room() -> tuple[Thing, ...]:
    """Cheaper to draw: its wood has no grain, and fog stands in for its walls."""
    furniture = (thing for quarter in range(4) for thing in _furniture(quarter, _PLAIN_WOOD))
    floor = _border(_FLOOR_Y, (2 * HALF_ROOM, 2 * HALF_ROOM), (20, 14), Material((0.12, 0.06, 0.03)))
    return *_table_top(_PLAIN_WOOD), *furniture, *floor


def _block(at: Point, size: Point, material: Material, yaw: float = 0.0) -> Thing:
    """`at` is the middle of its base, before the whole is turned about the room's middle."""
    cos, sin = math.cos(yaw), math.sin(yaw)
    return solid(
        "box", placement((at[0] * cos + at[2] * sin, at[1], at[2] * cos - at[0] * sin), size, yaw), material
    )


def _frame(y: float, size: Point, hole: tuple[float, float], material: Material) -> Iterator[Thing]:
    """What shows of a slab whose middle something else covers: software pays even for what is hidden."""
    across, height, along = size
    yield solid("sleeve", placement((0, y, 0), size), material)
    yield from _border(y + height, (across, along), hole, material)


def _border(
    y: float, size: tuple[float, float], hole: tuple[float, float], material: Material
) -> Iterator[Thing]:
    across, along = size
    for side in (-1, 1):
        for at, half in (
            ((0, y, side * (along + hole[1]) / 4), (across / 2, 1, (along - hole[1]) / 4)),
            ((side * (across + hole[0]) / 4, y, 0), ((across - hole[0]) / 4, 1, hole[1] / 2)),
        ):
            yield solid("square", placement(at, half), material)


def _table_top(wood: Material) -> Iterator[Thing]:
    leather = Material((0.035, 0.085, 0.07), texture="marble", texture_size=2.5)
    yield from _frame(TABLE_Y - 0.02, (17.2, 0.02, 12.8), _UNDER_BOARD, leather)
    yield from _frame(TABLE_Y - 0.7, (21, 0.68, 15.5), (17, 12.6), wood)


def _table() -> Iterator[Thing]:
    yield from _table_top(_DARK_WOOD._replace(color=(0.5, 0.38, 0.32)))
    for side in (-1, 1):
        yield _block((0, TABLE_Y - 0.02, side * 6.2), (16.86, 0.03, 0.035), _BRASS)
        yield _block((side * 8.41, TABLE_Y - 0.02, 0), (0.035, 0.03, 12.4), _BRASS)
        for x in (-9, 9):
            yield _block((x, _FLOOR_Y, side * 6.3), (1.2, TABLE_Y - 0.7 - _FLOOR_Y, 1.2), _DARK_WOOD)


def _wall(quarter: int) -> Iterator[Thing]:
    yaw, z = quarter * math.pi / 2, -HALF_ROOM
    yield _block((0, _FLOOR_Y, z - 0.5), (2 * HALF_ROOM, _WALL_HEIGHT, 1), Material((0.11, 0.17, 0.18)), yaw)
    yield _block((0, _FLOOR_Y, z), (2 * HALF_ROOM, 8, 0.8), _DARK_WOOD, yaw)


def _furniture(quarter: int, wood: Material) -> Iterator[Thing]:
    """A tall window between two bookcases, with a lamp on each side."""
    yaw, z = quarter * math.pi / 2, -HALF_ROOM
    yield _block((0, -4, z), (12.4, 21.2, 0.5), wood, yaw)
    for row in range(4):
        night = Material((0.55 - 0.1 * row, 0.95 - 0.17 * row, 1.9 - 0.25 * row))
        for column in (-1, 0, 1):
            yield _plate((column * 3.8, -0.975 + row * 5.05, z + 0.35), 3.4, 4.65, night, yaw)
    for side in (-1, 1):
        yield _block((side * 9, 2.2, z + 0.8), (1.3, 2.2, 1.3), Material((60, 26, 6)), yaw)
        for y in (1.9, 4.4):
            yield _block((side * 9, y, z + 0.8), (1.7, 0.3, 1.7), _BRASS, yaw)
        yield from _bookcase(side * 20.0, z, yaw, wood)


def _bookcase(x: float, z: float, yaw: float, wood: Material) -> Iterator[Thing]:
    pitch, half = 4.6, 8.0
    for side in (-1, 1):
        yield _block((x + side * half, _FLOOR_Y, z + 1.6), (0.6, _SHELVES * pitch + 2.5, 3.2), wood, yaw)
    for shelf in range(_SHELVES + 1):  # and the top, which holds no books
        y, chance = _FLOOR_Y + 2 + shelf * pitch, random.Random(f"{x} {yaw} {shelf}")
        yield _block((x, y, z + 1.5), (2 * half, 0.45, 3), wood, yaw)
        left = x - half + 0.4
        while shelf < _SHELVES and left < x + half - 2:
            width, height = chance.uniform(0.7, 1.5), chance.uniform(2.6, 3.8)
            middle = left + width / 2, y + 0.45 + height / 2, z + 2.5
            yield _plate(middle, width, height, Material(chance.choice(_SPINES)), yaw)
            left += width + chance.choice((0.06, 0.06, 0.06, 1.1))


def _plate(middle: Point, width: float, height: float, material: Material, yaw: float) -> Thing:
    """A book or a pane is its face alone: in software, its hidden faces would cost a third of a frame."""
    upright = glm.rotate(placement(middle, 1.0), math.pi / 2, glm.vec3(1, 0, 0))
    where = placement((0, 0, 0), 1.0, yaw) @ upright @ placement((0, 0, 0), (width / 2, 1, height / 2))
    return solid("square", glm.mat4(where), material)
