"""What a shot does: pellets that arrive at once, or a shell that flies.

A shell is part of its fighter's state, so its seat predicts it. Each tick of its flight is an act: the
referee sweeps that stretch of its path against the target as the shooter's screen then showed it.
"""

import math
from typing import NamedTuple

from battle.arena import tuning
from battle.arena.abilities import share_let_through
from battle.arena.geometry import Point, ahead_of, angles_to, direction
from battle.arena.kit import Kit, Weapon
from battle.arena.sight import eye, trace_ray, trace_shot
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


def damage_of(terrain: Terrain, weapon: Weapon, act: Act[Fighter], target_kit: Kit) -> int | None:
    """None while a shell flies on."""
    if not weapon.shell_m_s:
        aims = pellet_aims(weapon, act.command.yaw, act.command.pitch, act.after.shots)
        hits = sum(trace_shot(terrain, act.actor, *aim, act.target, weapon.pierces).is_hit for aim in aims)
        damage = float(hits * weapon.damage)
    elif burst := burst_of(terrain, weapon, act.after, act.target):
        damage = weapon.damage * (1.0 if burst.is_direct else _splash(terrain, weapon, burst.at, act.target))
    else:
        return None
    return round(damage if weapon.pierces else damage * share_let_through(target_kit, act.target))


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
