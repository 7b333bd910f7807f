"""What a fighter sees, and where its shot ends."""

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


def eye(fighter: Fighter) -> Point:
    return fighter.x, fighter.y + tuning.EYE_HEIGHT_M, fighter.z


def hit_shape(fighter: Fighter) -> Cylinder:
    top = fighter.y + tuning.BODY_HEIGHT_M
    return Cylinder(x=fighter.x, z=fighter.z, bottom=fighter.y, top=top, radius=tuning.BODY_RADIUS_M)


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
    return Trace(ahead_of(origin, way, length), length, length == to_target)


def see_each_other(terrain: Terrain, one: Fighter, other: Fighter) -> bool:
    return terrain.is_clear(eye(one), eye(other))


def shows_through_cover(world: World) -> bool:
    return world.unseen_ticks >= tuning.REVEALED_AFTER_S * TICKS_PER_S
