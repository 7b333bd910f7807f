"""Sets a position up in an arena that is a board: the other pieces as cover, and as a king's rally."""

import math

import chess
from msgspec.structs import replace

from battle.arena.geometry import Point
from battle.arena.setup import Arena, Statue
from battle.arena.tuning import RALLY_HEIGHT_M, RALLY_PIECES, RALLY_SQUARES
from chess_rules.board import DuelBoard
from fpschess.match.kinds.arena.starts import with_starts

_SQUARE_ELSEWHERE_M = 4.0


def place_of(square: chess.Square, square_m: float) -> tuple[float, float]:
    """Its x and z. White sits at +z."""
    return (chess.square_file(square) - 3.5) * square_m, (3.5 - chess.square_rank(square)) * square_m


def with_position(arena: Arena, board: DuelBoard, capture: chess.Move) -> Arena:
    size, fighters = arena.square_m, (capture.from_square, board.defender_square(capture))
    statues = tuple(
        Statue(
            chess.piece_name(piece.piece_type),
            *place_of(square, size),
            1 if piece.color == chess.WHITE else -1,
            "ivory" if piece.color == chess.WHITE else "ebony",
        )
        for square, piece in board.piece_map().items()
        if square not in fighters
    )
    ring_x, ring_z = place_of(capture.to_square, size)
    arena = replace(
        arena,
        statues=statues,
        solids=tuple(
            solid
            for solid in arena.solids
            if all(math.hypot(solid.x - each.x, solid.z - each.z) > size for each in statues)
        ),
        ring_x=ring_x,
        ring_z=ring_z,
    )
    arena = with_starts(arena, board.turn == chess.WHITE)
    names = {each.shape for each in arena.statues}
    return replace(arena, shapes=tuple(shape for shape in arena.shapes if shape.name in names))


def rally_posts(arena: Arena, board: DuelBoard, capture: chess.Move, color: chess.Color) -> tuple[Point, ...]:
    """Above that colour's pieces nearest to the square. A king with none near has one banner behind it.

    An arena that is no board has them as far from its middle as they stand from the square.
    """
    size, square = arena.square_m or _SQUARE_ELSEWHERE_M, capture.to_square
    others = chess.SquareSet(board.occupied_co[color]) - [capture.from_square, board.defender_square(capture)]
    centre_x, centre_z = place_of(square, size)
    offsets = [
        (x - centre_x, z - centre_z)
        for x, z in (
            place_of(each, size) for each in others if chess.square_distance(each, square) <= RALLY_SQUARES
        )
    ]
    nearest = sorted(offsets, key=lambda offset: math.hypot(*offset))[:RALLY_PIECES]
    return tuple(
        (arena.ring_x + x, RALLY_HEIGHT_M, arena.ring_z + z)
        for x, z in nearest or [(0.0, size if color == chess.WHITE else -size)]
    )
