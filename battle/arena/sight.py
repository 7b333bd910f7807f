"""What a fighter sees, and where its shot ends."""

import math
from typing import NamedTuple

from battle.arena import tuning
from battle.arena.abilities import ray_to_wall
from battle.arena.geometry import Point, ahead_of, direction, ray_to_solid
from battle.arena.setup import Cylinder
from battle.arena.state import Fighter, World
from battle.arena.terrain import Terrain
from battle.duel import TICKS_PER_S


class Trace(NamedTuple):
    end: Point
    length: float
    is_hit: bool
    is_double: bool = False
    """It has gone through the target's decoy. If that stopped shots, the pawn could fire from behind it."""


def eye(fighter: Fighter) -> Point:
    return fighter.x, fighter.y + tuning.EYE_HEIGHT_M, fighter.z


def chest(fighter: Fighter) -> Point:
    return fighter.x, fighter.y + tuning.CHEST_HEIGHT_M, fighter.z


def hit_shape(fighter: Fighter) -> Cylinder:
    return _body_at(fighter.x, fighter.y, fighter.z)


def _body_at(x: float, y: float, z: float) -> Cylinder:
    return Cylinder(x=x, z=z, bottom=y, top=y + tuning.BODY_HEIGHT_M, radius=tuning.BODY_RADIUS_M)


def is_at_head(target: Fighter, origin: Point, way: Point) -> bool:
    """Of a ray that has hit the target. The head is a narrow core at the top of its shape."""
    bottom, top = target.y + tuning.HEAD_BOTTOM_M, target.y + tuning.BODY_HEIGHT_M
    head = Cylinder(x=target.x, z=target.z, bottom=bottom, top=top, radius=tuning.HEAD_RADIUS_M)
    return ray_to_solid(head, origin, way) < math.inf


def trace_shot(
    terrain: Terrain, shooter: Fighter, yaw: float, pitch: float, target: Fighter, pierces: bool = False
) -> Trace:
    return trace_ray(terrain, eye(shooter), direction(yaw, pitch), target, pierces, tuning.RANGE_M)


def trace_ray(
    terrain: Terrain, origin: Point, way: Point, target: Fighter, pierces: bool, limit: float
) -> Trace:
    to_target = ray_to_solid(hit_shape(target), origin, way)
    to_wall = limit if pierces else ray_to_wall(target, origin, way)
    length = terrain.trace(origin, way, min(limit, to_wall, to_target))
    is_double = target.double_ticks > 0 and (
        ray_to_solid(_body_at(target.double_x, target.double_y, target.double_z), origin, way) < length
    )
    return Trace(ahead_of(origin, way, length), length, length == to_target, is_double)


def see_each_other(terrain: Terrain, one: Fighter, other: Fighter) -> bool:
    return terrain.is_clear(eye(one), eye(other))


def shows_through_cover(world: World) -> bool:
    return world.unseen_ticks >= tuning.REVEALED_AFTER_S * TICKS_PER_S


def is_opening(world: World) -> bool:
    """The countdown and a moment after it, when each is shown where the other is."""
    return world.age_ticks < tuning.MARKED_AT_FIRST_S * TICKS_PER_S
