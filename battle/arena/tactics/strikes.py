"""The paths of the three tactics that fire. The referee judges by them, and every screen draws them."""

import math
from typing import NamedTuple

from battle.arena import tuning
from battle.arena.abilities import ray_to_wall
from battle.arena.geometry import Point, ahead_of, angles_to, direction, ray_to_solid
from battle.arena.kit import Tactic
from battle.arena.sight import chest, eye, hit_shape, is_at_head, trace_ray
from battle.arena.state import Fighter
from battle.arena.terrain import Terrain


class Strike(NamedTuple):
    path: tuple[Point, ...]
    is_hit: bool
    is_head: bool = False


def fork_line(terrain: Terrain, knight: Fighter) -> tuple[Point, Point]:
    """Its long leg. That is laid down as the warning begins, so the other has time to get clear of it."""
    origin = knight.mark_x, knight.mark_y + tuning.EYE_HEIGHT_M, knight.mark_z
    way = direction(knight.mark_yaw, knight.mark_pitch)
    return origin, ahead_of(origin, way, terrain.trace(origin, way, tuning.FORK_RANGE_M))


def fork(terrain: Terrain, tactic: Tactic, knight: Fighter, target: Fighter) -> Strike:
    """Along the line until it is abreast of the target, and then square to it, if that is within reach."""
    (origin, end), way, aim = (
        fork_line(terrain, knight),
        direction(knight.mark_yaw, knight.mark_pitch),
        chest(target),
    )
    length = min(math.dist(origin, end), ray_to_wall(target, origin, way))
    abreast = sum((there - here) * along for there, here, along in zip(aim, origin, way, strict=True))
    corner = ahead_of(origin, way, abreast)
    if not 0 < abreast <= length or math.dist(corner, aim) > tactic.reach_m:
        return Strike((origin, ahead_of(origin, way, length)), False)
    trace = trace_ray(terrain, corner, direction(*angles_to(corner, aim)), target, False, tactic.reach_m)
    return Strike((origin, corner, trace.end), trace.is_hit)


def skewer(terrain: Terrain, bishop: Fighter, yaw: float, pitch: float, target: Fighter) -> Strike:
    """Straight through the first cover in its way, and through all that a fighter has raised."""
    origin, way = eye(bishop), direction(yaw, pitch)
    to_target = ray_to_solid(hit_shape(target), origin, way)
    length = min(to_target, terrain.trace_through_cover(origin, way))
    is_hit = length == to_target
    return Strike((origin, ahead_of(origin, way, length)), is_hit, is_hit and is_at_head(target, origin, way))


def rally(terrain: Terrain, tactic: Tactic, spot: tuple[float, float], target: Fighter) -> list[Strike]:
    """One shot from each post: at the target if it is still within reach of the spot, or else at the spot."""
    has_stayed = math.dist(spot, (target.x, target.z)) <= tactic.reach_m
    aim, strikes = chest(target) if has_stayed else (spot[0], 0.0, spot[1]), []
    for post in tactic.posts:
        way = direction(*angles_to(post, aim))
        if has_stayed:
            trace = trace_ray(terrain, post, way, target, False, tuning.RANGE_M)
            strikes.append(Strike((post, trace.end), trace.is_hit))
        else:
            strikes.append(Strike((post, ahead_of(post, way, terrain.trace(post, way))), False))
    return strikes
