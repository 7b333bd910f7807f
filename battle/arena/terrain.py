"""All that stands in an arena, indexed so that a body or a ray looks at only the little that matters."""

import math
from collections import defaultdict

from battle.arena.geometry import Point, angles_to, direction, disc_span, ray_to_solid
from battle.arena.setup import Arena, Box, Cylinder, Disc, Shape, Statue
from battle.arena.tuning import BODY_RADIUS_M, RANGE_M

_CELL_M = 2.0
_NOTHING: list[Box | Cylinder] = []


def _half_extents(solid: Box | Cylinder) -> tuple[float, float]:
    return (solid.radius, solid.radius) if isinstance(solid, Cylinder) else (solid.width / 2, solid.depth / 2)


def _cells_across(centre: float, half: float) -> range:
    reach = half + 2 * BODY_RADIUS_M  # a body pushed out of one solid may meet the next
    return range(int((centre - reach) // _CELL_M), int((centre + reach) // _CELL_M) + 1)


def _cylinder(disc: Disc, x: float = 0.0, z: float = 0.0, facing: int = 1) -> Cylinder:
    return Cylinder(
        x=x + facing * disc.x, z=z + facing * disc.z, radius=disc.radius, bottom=disc.bottom, top=disc.top
    )


class _Stack:
    """What stops shots at a shape, about its own axis."""

    def __init__(self, shape: Shape) -> None:
        self.radius = max(math.hypot(disc.x, disc.z) + disc.radius for disc in shape.for_shots)
        self._discs = [(disc.bottom, disc.top, _cylinder(disc)) for disc in shape.for_shots]

    def trace(self, statue: Statue, origin: Point, way: Point, limit: float) -> float:
        facing = statue.facing
        start = facing * (origin[0] - statue.x), origin[1], facing * (origin[2] - statue.z)
        way = facing * way[0], way[1], facing * way[2]
        near, far = disc_span(start[0], start[2], way[0], way[2], self.radius)
        near, far = max(near, 0.0), min(far, limit)
        if near <= far:
            low, high = sorted((start[1] + way[1] * near, start[1] + way[1] * far))
            for bottom, top, disc in self._discs:
                if bottom <= high and top >= low:
                    limit = min(limit, ray_to_solid(disc, start, way))
        return limit


class Terrain:
    def __init__(self, arena: Arena) -> None:
        self.half_size = arena.half_size
        shapes = {shape.name: shape for shape in arena.shapes}
        stacks = {name: _Stack(shape) for name, shape in shapes.items()}
        self._bounded = [(solid, solid.x, solid.z, *_half_extents(solid)) for solid in arena.solids]
        self._statues = [(statue, statue.x, statue.z, stacks[statue.shape]) for statue in arena.statues]
        hulls = [
            _cylinder(disc, statue.x, statue.z, statue.facing)
            for statue in arena.statues
            for disc in shapes[statue.shape].for_bodies
        ]
        self._hulls = frozenset(hulls)
        self._cells: dict[tuple[int, int], list[Box | Cylinder]] = defaultdict(list)
        for solid in (*arena.solids, *hulls):
            half_x, half_z = _half_extents(solid)
            for column in _cells_across(solid.x, half_x):
                for row in _cells_across(solid.z, half_z):
                    self._cells[column, row].append(solid)

    def solids_near(self, x: float, z: float) -> list[Box | Cylinder]:
        """At least all those that a body standing there could touch."""
        return self._cells.get((int(x // _CELL_M), int(z // _CELL_M)), _NOTHING)

    def is_statue(self, solid: Box | Cylinder) -> bool:
        return solid in self._hulls

    def trace(self, origin: Point, way: Point, limit: float = RANGE_M) -> float:
        """How far a ray goes before a solid, a statue, the floor or the limit stops it."""
        origin_x, origin_y, origin_z = origin
        way_x, way_y, way_z = way
        if way_y < 0:
            limit = min(limit, max(0.0, origin_y) / -way_y)
        across_x, across_z = abs(way_z), abs(way_x)
        # Seen from above, most things lie wholly to one side of the ray's line.
        for solid, x, z, half_x, half_z in self._bounded:
            if abs((x - origin_x) * way_z - (z - origin_z) * way_x) <= half_x * across_x + half_z * across_z:
                limit = min(limit, ray_to_solid(solid, origin, way))
        for statue, x, z, stack in self._statues:
            if abs((x - origin_x) * way_z - (z - origin_z) * way_x) <= stack.radius:
                limit = stack.trace(statue, origin, way, limit)
        return limit

    def trace_through_cover(self, origin: Point, way: Point) -> float:
        """As `trace`, for a ray that goes through the first solid or statue that it meets."""
        limit = min(RANGE_M, max(0.0, origin[1]) / -way[1]) if way[1] < 0 else RANGE_M
        met = [ray_to_solid(solid, origin, way) for solid, *_ in self._bounded]
        met += [stack.trace(statue, origin, way, limit) for statue, _, _, stack in self._statues]
        return sorted([*met, limit, limit])[1]

    def is_clear(self, origin: Point, target: Point) -> bool:
        length = math.dist(origin, target)
        return self.trace(origin, direction(*angles_to(origin, target)), length) >= length
