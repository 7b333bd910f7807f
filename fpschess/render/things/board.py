"""The board with its pieces and marks, as a scene; and which square a ray meets."""

import functools
import math
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

import chess
import numpy as np

from assets.pieces import Detail, piece_mesh
from battle.arena.geometry import Point, ray_to_solid
from battle.arena.setup import Cylinder
from fpschess.match.kinds.arena.position import place_of
from fpschess.render.camera import Camera
from fpschess.render.coordinates import board_texture
from fpschess.render.scene import Material, Pattern, Rgba, Scene, Thing, glow, placement, solid
from fpschess.render.things import room

MarkKind = Literal["last", "selected", "move", "capture", "castle", "check", "premove", "hover", "support"]
Mark = tuple[MarkKind, chess.Square]

IVORY = Material((0.80, 0.72, 0.57), gloss=0.55)
EBONY = Material((0.016, 0.016, 0.021), gloss=1.0)

_PICKING_DETAIL = Detail(sides=16, steps=1)
_FALLEN_SCALE = 0.6
_MARKS: dict[MarkKind, tuple[Pattern, float, Rgba]] = {
    "last": (Pattern.FILL, 0.5, (1.0, 0.78, 0.16, 0.42)),
    "premove": (Pattern.FRAME, 0.5, (0.25, 0.5, 1.0, 0.85)),
    "selected": (Pattern.FRAME, 0.5, (0.1, 0.62, 0.42, 0.95)),
    "check": (Pattern.ALARM, 0.44, (1.0, 0.1, 0.05, 1.0)),
    "hover": (Pattern.FRAME, 0.5, (0.1, 0.62, 0.42, 0.6)),
    "support": (Pattern.HOOP, 0.48, (0.3, 0.65, 1.0, 0.95)),
    "move": (Pattern.DISC, 0.15, (0.05, 0.45, 0.3, 0.85)),
    "castle": (Pattern.HOOP, 0.5, (0.05, 0.55, 0.35, 0.95)),
    "capture": (Pattern.HOOP, 0.5, (0.95, 0.22, 0.12, 0.95)),
}
MARK_COLORS = {kind: color for kind, (_, _, color) in _MARKS.items()}


class Placed(NamedTuple):
    piece: chess.Piece
    at: Point
    scale: float = 1.0


def centre_of(square: chess.Square) -> Point:
    """White sits at +z."""
    x, z = place_of(square, 1.0)
    return x, 0.0, z


def material_of(color: chess.Color) -> Material:
    return IVORY if color == chess.WHITE else EBONY


def standing(pieces: Mapping[chess.Square, chess.Piece]) -> list[Placed]:
    return [Placed(piece, centre_of(square)) for square, piece in pieces.items()]


def lined_up(fallen: Iterable[chess.Piece], is_white_side: bool) -> list[Placed]:
    """Fallen pieces wait at their captor's right hand, by the far half, where the screen has room."""
    placed, counts = [], {chess.WHITE: 0, chess.BLACK: 0}
    for piece in sorted(fallen, key=lambda piece: -piece.piece_type):
        row, place = divmod(counts[piece.color], 8)
        counts[piece.color] += 1
        x, z = 5.0 + 0.46 * row, -4.5 + 0.5 * place
        at = -x if piece.color == chess.WHITE else x, room.TABLE_Y, z if is_white_side else -z
        placed.append(Placed(piece, at, _FALLEN_SCALE))
    return placed


def board_scene(
    camera: Camera, pieces: Iterable[Placed], marks: Iterable[Mark] = (), is_moving: bool = False
) -> Scene:
    casters = (*map(piece_thing, pieces), *room.board(board_texture(camera.yaw)))
    glows = tuple(mark(*each) for each in in_drawing_order(marks))
    return Scene(camera, room.LAMPLIGHT, room.room(), casters, glows=glows, is_moving=is_moving)


def in_drawing_order(marks: Iterable[Mark]) -> list[Mark]:
    order = list(_MARKS)
    return sorted(marks, key=lambda each: order.index(each[0]))


def _yaw_of(piece: chess.Piece) -> float:
    """Knights stand side on, so that both players see them in profile."""
    turn = -1.25 if piece.piece_type == chess.KNIGHT else 0.0
    return turn if piece.color == chess.WHITE else turn + math.pi


@functools.lru_cache(maxsize=256)
def piece_thing(placed: Placed) -> Thing:
    piece = placed.piece
    where = placement(placed.at, placed.scale, _yaw_of(piece))
    return solid(chess.piece_name(piece.piece_type), where, material_of(piece.color))


@functools.cache
def mark(kind: MarkKind, square: chess.Square) -> Thing:
    pattern, size, color = _MARKS[kind]
    x, _, z = centre_of(square)
    return glow("square", placement((x, 0.008, z), size), color, pattern)


def point_on_board(origin: Point, way: Point) -> Point | None:
    """Where a ray meets the plane of the board, from above."""
    if way[1] >= 0 or origin[1] <= 0:
        return None
    length = -origin[1] / way[1]
    return origin[0] + way[0] * length, 0.0, origin[2] + way[2] * length


def square_at(point: Point | None) -> chess.Square | None:
    if point is None or not (abs(point[0]) < 4 and abs(point[2]) < 4):
        return None
    return chess.square(int(point[0] + 4), int(4 - point[2]))


def square_seen(pieces: Mapping[chess.Square, chess.Piece], origin: Point, way: Point) -> chess.Square | None:
    """The square of the nearest piece that the ray really touches, or else the one that it lands on."""
    nearest, seen = math.inf, square_at(point_on_board(origin, way))
    for square, piece in pieces.items():
        x, _, z = centre_of(square)
        if ray_to_solid(Cylinder(x=x, z=z, radius=0.45, top=1.6), origin, way) < nearest:
            distance = _ray_to_piece(piece, (origin[0] - x, origin[1], origin[2] - z), way)
            if distance < nearest:
                nearest, seen = distance, square
    return seen


def _ray_to_piece(piece: chess.Piece, origin: Point, way: Point) -> float:
    """The Moller-Trumbore test, on all of its triangles at once."""
    mesh = piece_mesh(chess.piece_name(piece.piece_type), _PICKING_DETAIL).placed(yaw=_yaw_of(piece))
    corner, second, third = mesh.positions[mesh.triangles].transpose(1, 0, 2)
    edge, other_edge, start = second - corner, third - corner, np.array(origin) - corner
    across, upward = np.cross(way, other_edge), np.cross(start, edge)
    area = (edge * across).sum(axis=1)
    u, v = (start * across).sum(axis=1), upward @ np.array(way)
    inside = (area > 1e-12) & (u >= 0) & (v >= 0) & (u + v <= area)
    return float(((other_edge * upward).sum(axis=1)[inside] / area[inside]).min(initial=math.inf))
