"""Sets a position up in an arena that is a board: the other pieces as cover, and two fair spawns."""

import itertools
import math

import chess
from msgspec.structs import replace

from battle.arena.geometry import clearance
from battle.arena.setup import Arena, Spawn, Statue
from chess_rules.board import DuelBoard

_APART_SQUARES = (3.5, 5.0)
_NEAR_SQUARES = 1.6  # cover this near to a spawn is that fighter's own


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
        shapes=tuple(shape for shape in arena.shapes if any(each.shape == shape.name for each in statues)),
        solids=tuple(
            solid
            for solid in arena.solids
            if all(math.hypot(solid.x - each.x, solid.z - each.z) > size for each in statues)
        ),
        ring_x=ring_x,
        ring_z=ring_z,
    )
    white, black = _spawns(arena)
    return replace(arena, spawns=(white, black) if board.turn == chess.WHITE else (black, white))


def _spawns(arena: Arena) -> tuple[Spawn, Spawn]:
    """White's and Black's. Both are where four squares meet, which no piece reaches.

    They are exactly as far from the ring's centre. Of such pairs, the one is taken whose cover is most
    alike, and then that which is most nearly across the contested square, from White's side to Black's.
    """
    size, covers = arena.square_m, [(each.x, each.z) for each in (*arena.statues, *arena.solids)]
    rings: dict[int, list[tuple[Spawn, int]]] = {}
    for x, z in itertools.product([size * line for line in range(4, -5, -1)], repeat=2):
        reach = math.hypot(x - arena.ring_x, z - arena.ring_z) / size
        if reach < _APART_SQUARES[1] and all(clearance(each, x, z)[0] > size / 4 for each in arena.solids):
            cover = sum(math.dist((x, z), each) < _NEAR_SQUARES * size for each in covers)
            rings.setdefault(round(2 * reach**2), []).append((Spawn(x, z), cover))
    choices = [
        (abs(cover - other_cover) + ring / 10 - (white.z - black.z) / size / 4, white, black)
        for ring, places in rings.items()
        for (white, cover), (black, other_cover) in itertools.permutations(places, 2)
        if _APART_SQUARES[0] < math.hypot(white.x - black.x, white.z - black.z) / size < _APART_SQUARES[1]
    ]
    return min(choices, key=lambda choice: choice[0])[1:] if choices else arena.spawns
