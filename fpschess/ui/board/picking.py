"""Which square a player means by pointing, where a tall piece stands in front of another square."""

import math
from collections.abc import Container, Mapping

import chess

from battle.arena.geometry import Point
from fpschess.render.things.board import centre_of, square_at

_BASE_RADIUS = 0.4


def square_meant(
    pieces: Mapping[chess.Square, chess.Piece],
    seen: chess.Square | None,
    landing: Point | None,
    own: chess.Color | None = None,
    targets: Container[chess.Square] = (),
) -> chess.Square | None:
    """`seen` is what the pointer is on, and `landing` where it would meet the board if that were bare.

    `own` is the colour that can be picked up, or None for both. `targets` are the selected piece's.
    """
    under = square_at(landing)
    if landing is None or under is None or seen is None or seen == under:
        return seen
    if seen in targets and pieces[seen].color != own:
        return seen
    if under in targets:
        return under
    behind = pieces.get(under)
    if seen in targets or behind is None or own == (not behind.color):
        return seen
    is_at_base = (
        chess.square_distance(seen, under) == 1 and math.dist(landing, centre_of(under)) <= _BASE_RADIUS
    )
    return under if is_at_base or own == (not pieces[seen].color) else seen
