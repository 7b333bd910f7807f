"""Four in a row's rack, which stands upright across the board, and its discs."""

import functools

import chess

from battle.arena.geometry import Point
from battle.four_in_a_row.tuning import COLUMNS, ROWS
from fpschess.render.scene import Material, Thing, placement, solid, stretched
from fpschess.render.things.duellists import BRASS
from fpschess.render.things.fighters import SIDE_COLORS

PITCH, FOOT = 0.78, 0.22
HOVER_ROW = ROWS + 0.15

_RADIUS = 0.33
_WOOD = Material((0.45, 0.33, 0.27), gloss=0.3, texture="wood", texture_size=9)
_FELT, _HOLLOW = Material((0.03, 0.1, 0.07)), Material((0.006, 0.016, 0.013))
_LIT_FELT = Material((0.08, 0.24, 0.16))


def slot(column: int, row: float) -> Point:
    return (column - (COLUMNS - 1) / 2) * PITCH, FOOT + (row + 0.5) * PITCH, 0.0


@functools.cache
def rack() -> tuple[Thing, ...]:
    width, height = COLUMNS * PITCH, ROWS * PITCH
    return (
        solid("box", placement((0, 0, 0), (width + 0.7, FOOT, 1.1)), _WOOD),
        solid("box", placement((0, FOOT, -0.2), (width, height, 0.1)), _FELT),
        *(
            solid("box", placement((way * (width / 2 + 0.1), FOOT, -0.05), (0.2, height + 0.1, 0.45)), _WOOD)
            for way in (-1, 1)
        ),
        *(
            solid(
                "box", placement((slot(column, 0)[0] + PITCH / 2, FOOT, -0.05), (0.035, height, 0.22)), BRASS
            )
            for column in range(COLUMNS - 1)
        ),
        *(
            _round(slot(column, row), -0.15, -0.13, _RADIUS, _HOLLOW)
            for column in range(COLUMNS)
            for row in range(ROWS)
        ),
    )


def lit_column(column: int) -> Thing:
    return solid("box", placement((slot(column, 0)[0], FOOT, -0.15), (PITCH, ROWS * PITCH, 0.02)), _LIT_FELT)


@functools.lru_cache(maxsize=256)
def disc(color: chess.Color, column: int, row: float, light: float = 1.0) -> tuple[Thing, Thing]:
    """In its side's colour, with a boss as light or as dark as its pieces, for eyes that miss the colour."""
    red, green, blue = (light * each**2 for each in SIDE_COLORS[color])
    boss = Material((0.9 * light,) * 3 if color == chess.WHITE else (0.01, 0.01, 0.015), gloss=0.6)
    at = slot(column, row)
    return _round(at, -0.12, 0.06, _RADIUS, Material((red, green, blue), 0.5)), _round(
        at, 0.06, 0.09, 0.14, boss
    )


def _round(at: Point, back: float, front: float, radius: float, material: Material) -> Thing:
    return solid("cylinder", stretched((at[0], at[1], back), (at[0], at[1], front), radius), material)
