"""Directions, and where one solid stops a body or a ray. Bodies are upright cylinders."""

import math

from battle.arena.setup import Box, Cylinder

Point = tuple[float, float, float]


def direction(yaw: float, pitch: float) -> Point:
    level = math.cos(pitch)
    return -math.sin(yaw) * level, math.sin(pitch), -math.cos(yaw) * level


def ahead_of(origin: Point, way: Point, length: float) -> Point:
    return origin[0] + way[0] * length, origin[1] + way[1] * length, origin[2] + way[2] * length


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
        near, far = disc_span(origin[0] - solid.x, origin[2] - solid.z, way[0], way[2], solid.radius)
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


def disc_span(x: float, z: float, way_x: float, way_z: float, radius: float) -> tuple[float, float]:
    """Seen from above: from where to where a ray is inside a circle round the origin."""
    level, along, outside = way_x * way_x + way_z * way_z, x * way_x + z * way_z, x * x + z * z - radius**2
    if level == 0:
        return (-math.inf, math.inf) if outside <= 0 else (math.inf, -math.inf)
    discriminant = along * along - level * outside
    if discriminant < 0:
        return math.inf, -math.inf
    reach = math.sqrt(discriminant)
    return (-along - reach) / level, (-along + reach) / level
