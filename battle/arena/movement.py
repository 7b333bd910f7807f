"""One fighter, one command, one tick. The referee and prediction share this, and so agree."""

import math

from battle.arena import tuning
from battle.arena.geometry import Terrain, clearance
from battle.arena.setup import Box, Cylinder, Kit
from battle.arena.state import STEPS_PER_M, Fighter
from battle.duel import BACK, FIRE, FORWARD, JUMP, LEFT, RIGHT, TICKS_PER_S, Command

_DT = 1 / TICKS_PER_S
_SLACK_M = 0.01  # more than rounding can move a body, so that touching a wall is not standing on it
_TERMINAL_SPEED_M_S = 50.0


def move(terrain: Terrain, kit: Kit, fighter: Fighter, command: Command) -> Fighter:
    x, y, z = fighter.x, fighter.y, fighter.z
    floor, _ = _floor_and_ceiling(terrain.solids_near(x, z), x, y, z)
    grounded = fighter.vy <= 0 and y <= floor + _SLACK_M
    vx, vz = _steer(fighter, command, kit.speed_m_s, grounded)
    jumps = grounded and command.buttons & JUMP
    vy = tuning.JUMP_SPEED_M_S if jumps else max(fighter.vy - tuning.GRAVITY_M_S2 * _DT, -_TERMINAL_SPEED_M_S)

    x, z = x + vx * _DT, z + vz * _DT
    solids = terrain.solids_near(x, z)
    x, z, vx, vz = _slide(solids, x, y, z, vx, vz)
    edge = terrain.half_size - tuning.BODY_RADIUS_M
    if abs(x) > edge:
        x, vx = math.copysign(edge, x), 0.0
    if abs(z) > edge:
        z, vz = math.copysign(edge, z), 0.0

    floor, ceiling = _floor_and_ceiling(solids, x, y, z)
    y += vy * _DT
    if y + tuning.BODY_HEIGHT_M > ceiling:
        y, vy = ceiling - tuning.BODY_HEIGHT_M, min(vy, 0.0)
    if y <= floor:
        y, vy = floor, max(vy, 0.0)

    reload_ticks, shots = max(0, fighter.reload_ticks - 1), fighter.shots
    if command.buttons & FIRE and reload_ticks == 0:
        reload_ticks, shots = kit.reload_ticks, (shots + 1) % 256
    x, y, z, vx, vy, vz = [round(value * STEPS_PER_M) / STEPS_PER_M for value in (x, y, z, vx, vy, vz)]
    return Fighter(x, y, z, vx, vy, vz, command.yaw, command.pitch, reload_ticks, shots)


def _steer(fighter: Fighter, command: Command, run_speed: float, grounded: bool) -> tuple[float, float]:
    """The new speed along x and z: friction first, then a push the way that the keys point."""
    vx, vz = fighter.vx, fighter.vz
    if grounded and (speed := math.hypot(vx, vz)):
        kept = max(0.0, 1 - max(speed, tuning.STOP_SPEED_M_S) * tuning.FRICTION * _DT / speed)
        vx, vz = vx * kept, vz * kept
    buttons = command.buttons
    ahead = bool(buttons & FORWARD) - bool(buttons & BACK)
    aside = bool(buttons & RIGHT) - bool(buttons & LEFT)
    if not (ahead or aside):
        return vx, vz
    heading = command.yaw - math.atan2(aside, ahead)
    wish_x, wish_z = -math.sin(heading), -math.cos(heading)
    acceleration = tuning.GROUND_ACCELERATION if grounded else tuning.AIR_ACCELERATION
    push = min(acceleration * run_speed * _DT, max(0.0, run_speed - vx * wish_x - vz * wish_z))
    vx, vz = vx + wish_x * push, vz + wish_z * push
    excess = math.hypot(vx, vz) / (run_speed * tuning.TOP_SPEED_FACTOR)
    return (vx / excess, vz / excess) if excess > 1 else (vx, vz)


def _slide(
    solids: list[Box | Cylinder], x: float, y: float, z: float, vx: float, vz: float
) -> tuple[float, float, float, float]:
    """Pushes a body out of all that is too high to step on, keeping its speed along the surface."""
    for _ in range(3):  # in a corner, leaving one solid enters another
        pushed = False
        for solid in solids:
            if solid.top <= y + tuning.STEP_HEIGHT_M or solid.bottom >= y + tuning.BODY_HEIGHT_M - _SLACK_M:
                continue
            distance, out_x, out_z = clearance(solid, x, z)
            depth = tuning.BODY_RADIUS_M - distance
            if depth > 1e-6:
                inward = min(0.0, vx * out_x + vz * out_z)
                x, z, vx, vz = x + out_x * depth, z + out_z * depth, vx - out_x * inward, vz - out_z * inward
                pushed = True
        if not pushed:
            break
    return x, z, vx, vz


def _floor_and_ceiling(solids: list[Box | Cylinder], x: float, y: float, z: float) -> tuple[float, float]:
    floor, ceiling = 0.0, math.inf
    for solid in solids:
        if clearance(solid, x, z)[0] < tuning.BODY_RADIUS_M - _SLACK_M:
            if solid.top <= y + tuning.STEP_HEIGHT_M:
                floor = max(floor, solid.top)
            elif solid.bottom >= y + tuning.BODY_HEIGHT_M - _SLACK_M:
                ceiling = min(ceiling, solid.bottom)
    return floor, ceiling
