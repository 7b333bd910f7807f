"""The two pieces of a duel that is played on the board itself, and the others as they make room."""

from collections.abc import Iterator, Mapping

import chess

from battle.arena.geometry import Point
from fpschess.render.camera import eased
from fpschess.render.scene import Material, Thing, enlarged, placement, solid
from fpschess.render.things.board import material_of, piece_thing, standing
from fpschess.render.things.effects import shards

BRASS = Material((0.62, 0.38, 0.1), gloss=1.0)
"""Of whatever is set up on the board for them."""

_FIGHTER_M = 1.9  # what `shards` takes a body's height to be
_SCALE = 1.35
_FACING = 1.25  # a knight then looks at the other, and still shows its profile


def duellist(piece: chess.Piece, at: Point) -> Thing:
    where = placement(at, _SCALE, -_FACING if piece.color == chess.WHITE else _FACING)
    return solid(chess.piece_name(piece.piece_type), where, material_of(piece.color))


def shattered(piece: chess.Piece, at: Point, age_s: float) -> Iterator[Thing]:
    pieces = shards((at[0] * _FIGHTER_M, 0.0, at[2] * _FIGHTER_M), material_of(piece.color), age_s)
    return (enlarged(thing, 1 / _FIGHTER_M, lift=at[1]) for thing in pieces)


def making_room(pieces: Mapping[chess.Square, chess.Piece], share: float) -> tuple[Thing, ...]:
    """They shrink away as the share runs from 0 to 1."""
    return tuple(piece_thing(each._replace(scale=1.001 - eased(share))) for each in standing(pieces))
