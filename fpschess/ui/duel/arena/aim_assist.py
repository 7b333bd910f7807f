"""A stick's turn, which slows while the aim is over an enemy in plain sight. It never pulls the aim."""

import math
from collections.abc import Sequence

from battle.arena import tuning
from battle.arena.abilities import ray_to_wall
from battle.arena.geometry import Point, angles_to, direction
from battle.arena.sight import chest, eye
from battle.arena.state import Fighter
from battle.arena.terrain import Terrain

SLOWEST = 0.5
_FULL_M, _NONE_M = tuning.BODY_RADIUS_M + 0.2, tuning.BODY_RADIUS_M + 1.0
"""How far beside the enemy the aim may pass for all of the slowing, and for any."""
_STRIDE_RAD = 0.004


def parts_in_sight(terrain: Terrain, own: Fighter, other: Fighter) -> list[Point]:
    """A decoy counts as its pawn does, or the stick would tell them apart. A rook's wall is cover."""
    places = [
        (other.x, other.y, other.z),
        *[(other.double_x, other.double_y, other.double_z)] * bool(other.double_ticks),
    ]
    origin = eye(own)
    return [
        point
        for point in (part(Fighter(*place)) for place in places for part in (eye, chest))
        if terrain.is_clear(origin, point)
        and ray_to_wall(other, origin, direction(*angles_to(origin, point))) > math.dist(origin, point)
    ]


def slowed(
    origin: Point, aim: tuple[float, float], turn: tuple[float, float], parts: Sequence[Point]
) -> tuple[float, float]:
    """What is left of that turn. It goes in small strides, or a slow frame would jump over the enemy."""
    if not parts:
        return turn
    strides, share = math.ceil(math.hypot(*turn) / _STRIDE_RAD), 0.0
    for _ in range(strides):
        way = direction(aim[0] + turn[0] * share, aim[1] + turn[1] * share)
        beside_m = min(_passing_m(origin, way, part) for part in parts)
        freedom = max(0.0, min(1.0, (beside_m - _FULL_M) / (_NONE_M - _FULL_M)))
        share += (SLOWEST + (1 - SLOWEST) * freedom) / strides
    return turn[0] * share, turn[1] * share


def _passing_m(origin: Point, way: Point, point: Point) -> float:
    ahead_m = sum((there - here) * along for here, there, along in zip(origin, point, way, strict=True))
    return math.sqrt(max(0.0, math.dist(origin, point) ** 2 - ahead_m**2)) if ahead_m > 0 else math.inf
