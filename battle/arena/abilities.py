"""When a fighter's ability is at work, and the two that guard it. `movement` has those that move it."""

import math

from battle.arena import tuning
from battle.arena.geometry import Point, ray_to_solid
from battle.arena.kit import AbilityName, Kit
from battle.arena.setup import Box
from battle.arena.state import STEPS_PER_M, Fighter
from battle.layout import quantised

Wall = tuple[float, float, float, float]
"""The four fields of a fighter that hold it."""
NO_WALL: Wall = (0.0, 0.0, 0.0, 0.0)

_WALL = Box(x=0, z=0, width=tuning.WALL_WIDTH_M, depth=0.1, bottom=-tuning.WALL_HEIGHT_M, top=0)


def at_work(kit: Kit, cooldown_ticks: int) -> AbilityName | None:
    ability = kit.ability
    if ability and cooldown_ticks > max(0, ability.cooldown_ticks - ability.lasts_ticks):
        return ability.name
    return None


def raised_wall(fighter: Fighter, yaw: float, distance: float) -> Wall:
    x, z = fighter.x - math.sin(yaw) * distance, fighter.z - math.cos(yaw) * distance
    x, top, z = (quantised(max(-60, min(60, each)), STEPS_PER_M) for each in (x, fighter.y - _WALL.bottom, z))
    return x, top, z, yaw


def ray_to_wall(owner: Fighter, origin: Point, way: Point) -> float:
    """A wall stops the other's shots, and nothing else: no body may depend on the other's commands."""
    if not owner.wall_top:
        return math.inf
    cos, sin = math.cos(owner.wall_yaw), math.sin(owner.wall_yaw)

    def turned(x: float, y: float, z: float) -> Point:
        return x * cos - z * sin, y, x * sin + z * cos

    start = turned(origin[0] - owner.wall_x, origin[1] - owner.wall_top, origin[2] - owner.wall_z)
    return ray_to_solid(_WALL, start, turned(*way))


def share_let_through(kit: Kit, fighter: Fighter) -> float:
    if kit.ability and at_work(kit, fighter.cooldown_ticks) == "shield":
        return max(0.0, 1 - kit.ability.strength)
    return 1.0
