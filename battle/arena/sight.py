"""What a fighter sees, and where its shot ends."""

from typing import NamedTuple

from battle.arena import tuning
from battle.arena.geometry import Point, Terrain, direction, ray_to_solid
from battle.arena.setup import Cylinder
from battle.arena.state import Fighter, World
from battle.duel import TICKS_PER_S


class Trace(NamedTuple):
    end: Point
    is_hit: bool


def eye(fighter: Fighter) -> Point:
    return fighter.x, fighter.y + tuning.EYE_HEIGHT_M, fighter.z


def hit_shape(fighter: Fighter) -> Cylinder:
    top = fighter.y + tuning.BODY_HEIGHT_M
    return Cylinder(x=fighter.x, z=fighter.z, bottom=fighter.y, top=top, radius=tuning.BODY_RADIUS_M)


def trace_shot(terrain: Terrain, shooter: Fighter, yaw: float, pitch: float, target: Fighter) -> Trace:
    origin, way = eye(shooter), direction(yaw, pitch)
    to_cover, to_target = terrain.trace(origin, way), ray_to_solid(hit_shape(target), origin, way)
    length = min(to_cover, to_target)
    end = origin[0] + way[0] * length, origin[1] + way[1] * length, origin[2] + way[2] * length
    return Trace(end, to_target < to_cover)


def see_each_other(terrain: Terrain, one: Fighter, other: Fighter) -> bool:
    return terrain.is_clear(eye(one), eye(other))


def shows_through_cover(world: World) -> bool:
    return world.unseen_ticks >= tuning.REVEALED_AFTER_S * TICKS_PER_S
