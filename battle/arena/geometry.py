"""Where an arena's solids stop a body or a ray. Bodies are upright cylinders."""

import math
from collections import defaultdict

from battle.arena.setup import Arena, Box, Cylinder
from battle.arena.tuning import BODY_RADIUS_M, RANGE_M

Point = tuple[float, float, float]

_CELL_M = 2.0
_NOTHING: list[Box | Cylinder] = []


def direction(yaw: float, pitch: float) -> Point:
    level = math.cos(pitch)
    return -math.sin(yaw) * level, math.sin(pitch), -math.cos(yaw) * level


def angles_to(origin: Point, target: Point) -> tuple[float, float]:
    """The yaw and pitch that look from one point at another."""
    dx, dy, dz = target[0] - origin[0], target[1] - origin[1], target[2] - origin[2]
    return math.atan2(-dx, -dz), math.atan2(dy, math.hypot(dx, dz))


def clearance(solid: Box | Cylinder, x: float, z: float) -> tuple[float, float, float]:
    """Seen from above: how far a point is outside the solid, and the x and z of the way out."""
    dx, dz = x - solid.x, z - solid.z
    if isinstance(solid, Cylinder):
        distance = math.hypot(dx, dz)
        return (distance - solid.radius, dx / distance, dz / distance) if distance else (-solid.radius, 1, 0)
    out_x, out_z = abs(dx) - solid.width / 2, abs(dz) - solid.depth / 2
    if out_x > 0 and out_z > 0:
        distance = math.hypot(out_x, out_z)
        return distance, math.copysign(out_x, dx) / distance, math.copysign(out_z, dz) / distance
    return (out_x, math.copysign(1, dx), 0) if out_x > out_z else (out_z, 0, math.copysign(1, dz))


def ray_to_solid(solid: Box | Cylinder, origin: Point, way: Point) -> float:
    """How far a ray of unit direction goes before it meets the solid: infinity if it never does."""
    if isinstance(solid, Cylinder):
        near, far = _disc_span(origin[0] - solid.x, origin[2] - solid.z, way[0], way[2], solid.radius)
    else:
        near, far = _slab_span(origin[0] - solid.x, way[0], solid.width / 2)
        near_z, far_z = _slab_span(origin[2] - solid.z, way[2], solid.depth / 2)
        near, far = max(near, near_z), min(far, far_z)
    if near > far:
        return math.inf
    half_height = (solid.top - solid.bottom) / 2
    near_y, far_y = _slab_span(origin[1] - solid.bottom - half_height, way[1], half_height)
    near, far = max(near, near_y, 0.0), min(far, far_y)
    return near if near <= far else math.inf


def _slab_span(offset: float, speed: float, half: float) -> tuple[float, float]:
    if speed == 0:
        return (-math.inf, math.inf) if abs(offset) <= half else (math.inf, -math.inf)
    middle, reach = -offset / speed, half / abs(speed)
    return middle - reach, middle + reach


def _disc_span(x: float, z: float, way_x: float, way_z: float, radius: float) -> tuple[float, float]:
    level, along, outside = way_x * way_x + way_z * way_z, x * way_x + z * way_z, x * x + z * z - radius**2
    if level == 0:
        return (-math.inf, math.inf) if outside <= 0 else (math.inf, -math.inf)
    discriminant = along * along - level * outside
    if discriminant < 0:
        return math.inf, -math.inf
    reach = math.sqrt(discriminant)
    return (-along - reach) / level, (-along + reach) / level


def _half_extents(solid: Box | Cylinder) -> tuple[float, float]:
    return (solid.radius, solid.radius) if isinstance(solid, Cylinder) else (solid.width / 2, solid.depth / 2)


class Terrain:
    """An arena's solids, indexed so that a tick looks at only the few that matter."""

    def __init__(self, arena: Arena) -> None:
        self.half_size = arena.half_size
        self._bounded = [(solid, solid.x, solid.z, *_half_extents(solid)) for solid in arena.solids]
        self._cells: dict[tuple[int, int], list[Box | Cylinder]] = defaultdict(list)
        for solid, x, z, half_x, half_z in self._bounded:
            for column in self._cells_across(x, half_x):
                for row in self._cells_across(z, half_z):
                    self._cells[column, row].append(solid)

    @staticmethod
    def _cells_across(centre: float, half: float) -> range:
        reach = half + 2 * BODY_RADIUS_M  # a body pushed out of one solid may meet the next
        return range(int((centre - reach) // _CELL_M), int((centre + reach) // _CELL_M) + 1)

    def solids_near(self, x: float, z: float) -> list[Box | Cylinder]:
        """At least all those that a body standing there could touch."""
        return self._cells.get((int(x // _CELL_M), int(z // _CELL_M)), _NOTHING)

    def trace(self, origin: Point, way: Point, limit: float = RANGE_M) -> float:
        """How far a ray goes before a solid, the floor or the limit stops it."""
        origin_x, origin_y, origin_z = origin
        way_x, way_y, way_z = way
        if way_y < 0:
            limit = min(limit, max(0.0, origin_y) / -way_y)
        across_x, across_z = abs(way_z), abs(way_x)
        for solid, x, z, half_x, half_z in self._bounded:
            # Seen from above, most solids lie wholly to one side of the ray's line.
            if abs((x - origin_x) * way_z - (z - origin_z) * way_x) <= half_x * across_x + half_z * across_z:
                limit = min(limit, ray_to_solid(solid, origin, way))
        return limit

    def is_clear(self, origin: Point, target: Point) -> bool:
        length = math.dist(origin, target)
        return self.trace(origin, direction(*angles_to(origin, target)), length) >= length
