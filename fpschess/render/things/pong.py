"""Pong on the board, as things. White's end is at +z."""

import functools
import math
from collections.abc import Iterator, Sequence

import chess

from battle.arena.geometry import Point
from battle.pong import tuning
from fpschess.render.scene import Material, Pattern, Thing, glow, placement, solid
from fpschess.render.things import room
from fpschess.render.things.board import material_of
from fpschess.render.things.duellists import BRASS
from fpschess.render.things.fighters import SIDE_COLORS

_BALL = Material((0.02, 0.35, 0.9), gloss=1.0, rim=(1.0, 5.0, 9.0))
_BAR = Material((0.55, 0.015, 0.02), gloss=1.0)
_BAR_DEPTH = 0.2


@functools.cache
def court(texture: str) -> tuple[Thing, ...]:
    """The board, with a rail along each side."""
    rails = (
        solid("box", placement((side * (tuning.HALF_FIELD + 0.05), 0, 0), (0.1, 0.26, 8.0)), BRASS)
        for side in (-1, 1)
    )
    return (*rails, *room.board(texture))


def paddle(
    piece: chess.Piece, x: float, width: float, flash: float, is_watched: bool = False
) -> Iterator[Thing]:
    """The piece pushes a bar that is as wide as what returns the ball. A spectator sees its side's colour."""
    end = 1 if piece.color == chess.WHITE else -1
    z, material = end * (tuning.PADDLE_Z + tuning.BALL_RADIUS + _BAR_DEPTH / 2), material_of(piece.color)
    yield solid(
        chess.piece_name(piece.piece_type),
        placement((x, 0, z + end * 0.44), 0.9, math.pi * (end < 0)),
        material,
    )
    if width:
        lit = _BAR._replace(rim=(2 + 30 * flash, 20 * flash, 8 * flash))
        if is_watched:
            red, green, blue = (each**2 for each in SIDE_COLORS[piece.color])
            lit = Material((red, green, blue), rim=(20 * flash, 20 * flash, 20 * flash))
        yield solid("box", placement((x, 0, z), (width, 0.28, _BAR_DEPTH)), lit)
        yield solid("box", placement((x, 0.28, z), (width, 0.04, _BAR_DEPTH / 2)), material)


def place_of(piece: chess.Piece, x: float) -> Point:
    return x, 0.0, (1 if piece.color == chess.WHITE else -1) * (tuning.PADDLE_Z + 0.6)


def ball(at: Point) -> Thing:
    return solid("ball", placement(at, tuning.BALL_RADIUS), _BALL)


def trail(places: Sequence[Point]) -> Iterator[Thing]:
    """The newest place comes last, and has the ball's shadow."""
    for age, (x, _, z) in enumerate(reversed(places)):
        fade = 1 - age / len(places)
        yield glow(
            "square", placement((x, 0.012, z), 0.34 * fade), (0.05, 0.35, 1.0, 0.6 * fade), Pattern.HAZE
        )


def serve_mark(x: float, z: float) -> Iterator[Thing]:
    """Dots from the middle, the way that the ball will go."""
    for step in (0.5, 0.8, 1.1):
        yield glow(
            "square", placement((x * step, 0.012, z * step), 0.1), (0.05, 0.4, 1.0, 0.95), Pattern.DISC
        )
