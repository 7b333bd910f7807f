"""What a shot does: pellets that arrive at once, or a shell that flies.

A shell is part of its fighter's state, so its seat predicts it. Each tick of its flight is an act: the
referee sweeps that stretch of its path against the target as the shooter's screen then showed it.
"""

import math
from typing import NamedTuple

from battle.arena import tuning
from battle.arena.geometry import Point, ahead_of, angles_to, direction
from battle.arena.kit import Kit, Weapon
from battle.arena.sight import eye, is_at_head, trace_ray
from battle.arena.state import STEPS_PER_M, Fighter
from battle.arena.terrain import Terrain
from battle.duel import TICKS_PER_S, Act, Command
from battle.layout import quantised

Shell = tuple[float, float, float, float, float, int]
"""The six fields of a fighter that hold it."""
NO_SHELL: Shell = (0.0, 0.0, 0.0, 0.0, 0.0, 0)

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_SPRAY_SHOTS = 8
_OFF_SURFACE_M = 0.05


class Burst(NamedTuple):
    at: Point
    is_direct: bool


class Blow(NamedTuple):
    """Before any shield, and not yet rounded."""

    damage: float
    is_head: bool = False
    """At least half of the pellets that hit."""


def pellet_aims(weapon: Weapon, yaw: float, pitch: float, shots: int) -> list[tuple[float, float]]:
    """A sunflower's spiral, and no chance: every screen can draw the very pellets that are judged.

    A weapon with one pellet walks along the spiral, shot by shot.
    """
    count = weapon.pellets if weapon.pellets > 1 else _SPRAY_SHOTS
    aims = []
    for index in range(count) if weapon.pellets > 1 else [(shots - 1) % count]:
        off, angle = weapon.spread_rad * math.sqrt(index / (count - 1)), index * _GOLDEN_ANGLE
        aims.append((yaw + off * math.cos(angle), pitch + off * math.sin(angle)))
    return aims


def blow_of(terrain: Terrain, kit: Kit, act: Act[Fighter]) -> Blow | None:
    """None while a shell flies on."""
    weapon, target = kit.weapon, act.target
    if not weapon.shell_m_s:
        aims = pellet_aims(weapon, act.command.yaw, act.command.pitch, act.after.shots)
        rays = [(eye(act.actor), direction(*aim)) for aim in aims]
        hits = [
            ray for ray in rays if trace_ray(terrain, *ray, target, weapon.pierces, tuning.RANGE_M).is_hit
        ]
    elif (burst := burst_of(terrain, weapon, act.after, target)) is None:
        return None
    elif burst.is_direct:
        hits = [shell_ray(weapon, act.after)]
    else:
        return Blow(weapon.damage * _splash(terrain, weapon, burst.at, target))
    heads = sum(is_at_head(target, *ray) for ray in hits) if kit.head_factor > 1 else 0
    return Blow(weapon.damage * (len(hits) + heads * (kit.head_factor - 1)), 2 * heads >= len(hits) > 0)


def launched(terrain: Terrain, weapon: Weapon, origin: Point, command: Command) -> Shell:
    """It bursts before the next is loaded, so a fighter has one at most."""
    x, y, z = (quantised(each, STEPS_PER_M) for each in origin)
    flight_m = terrain.trace((x, y, z), direction(command.yaw, command.pitch))
    ticks = min(weapon.reload_ticks - 1, int(flight_m / weapon.shell_m_s * TICKS_PER_S) + 1)
    return x, y, z, command.yaw, command.pitch, ticks


def shell_ray(weapon: Weapon, shooter: Fighter) -> tuple[Point, Point]:
    """Where this tick's stretch of the flight begins, and its direction."""
    way = direction(shooter.shell_yaw, shooter.shell_pitch)
    flown_m = (weapon.reload_ticks - shooter.reload_ticks) * weapon.shell_m_s / TICKS_PER_S
    return ahead_of((shooter.shell_x, shooter.shell_y, shooter.shell_z), way, flown_m), way


def burst_of(terrain: Terrain, weapon: Weapon, shooter: Fighter, target: Fighter) -> Burst | None:
    """Where the shell bursts, if it does on this tick."""
    (start, way), stride_m = shell_ray(weapon, shooter), weapon.shell_m_s / TICKS_PER_S
    trace = trace_ray(terrain, start, way, target, weapon.pierces, stride_m)
    if trace.length < stride_m or shooter.shell_ticks == 1:
        return Burst(ahead_of(trace.end, way, -_OFF_SURFACE_M), trace.is_hit)
    return None


def _splash(terrain: Terrain, weapon: Weapon, at: Point, target: Fighter) -> float:
    """The share of a direct hit. Cover stops it."""
    nearest = target.x, max(target.y + 0.5, min(at[1], eye(target)[1])), target.z
    trace = trace_ray(
        terrain, at, direction(*angles_to(at, nearest)), target, weapon.pierces, weapon.splash_m
    )
    return tuning.SPLASH_SHARE * (1 - trace.length / weapon.splash_m) if trace.is_hit else 0.0
