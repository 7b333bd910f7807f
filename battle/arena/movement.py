"""Where one command takes a body in one tick: running, jumping, climbing, and the abilities that move it."""

import math

from battle.arena import tuning
from battle.arena.abilities import at_work
from battle.arena.geometry import Point, clearance
from battle.arena.kit import Ability, Kit
from battle.arena.setup import Box, Cylinder
from battle.arena.state import Fighter
from battle.arena.terrain import Terrain
from battle.duel import BACK, FORWARD, JUMP, LEFT, RIGHT, TICKS_PER_S, Command
from battle.walking import pace_of, veer_of

Body = tuple[float, float, float, float, float, float]
"""Its place and its speed."""

_DT = 1 / TICKS_PER_S
_SLACK_M = 0.01  # more than rounding can move a body, so that touching a wall is not standing on it
_TERMINAL_SPEED_M_S = 50.0
_BLINK_STRIDE_M = 0.3  # less than a body's radius, so that a blink goes through nothing
_GRIP_M = 0.1
_DOUBLE_FALLS_M_S = 8.0


def travel(terrain: Terrain, kit: Kit, fighter: Fighter, command: Command, cooldown_ticks: int) -> Body:
    """`cooldown_ticks` is as it will be after this tick."""
    x, y, z = fighter.x, fighter.y, fighter.z
    floor, _ = _floor_and_ceiling(terrain.solids_near(x, z), x, y, z)
    grounded = fighter.vy <= 0 and y <= floor + _SLACK_M
    working = at_work(kit, cooldown_ticks)
    vx, vz = _steer(fighter, command, kit.speed_m_s, grounded or working == "flight")
    jumps = grounded and command.buttons & JUMP
    vy = tuning.JUMP_SPEED_M_S if jumps else max(fighter.vy - tuning.GRAVITY_M_S2 * _DT, -_TERMINAL_SPEED_M_S)
    if kit.climb_m_s and command.buttons & JUMP and _has_handhold(terrain, fighter, command):
        vy = max(vy, kit.climb_m_s)
    body = x, y, z, vx, vy, vz
    if working and kit.ability:
        body = _empowered(terrain, kit, kit.ability, fighter, command, body, cooldown_ticks)
    return _carried(terrain, *body)


def heading_of(command: Command) -> float:
    """The way that the keys or the stick point. With none, straight ahead."""
    return command.yaw - math.atan2(*_keys(command.buttons)) - veer_of(command.buttons)


def run_on(terrain: Terrain, place: Point, heading: float, speed_m_s: float) -> Point:
    """One tick of a body that nobody steers. It slides along what is in its way."""
    vx, vz = -math.sin(heading) * speed_m_s, -math.cos(heading) * speed_m_s
    return _carried(terrain, *place, vx, -_DOUBLE_FALLS_M_S, vz)[:3]


def _has_handhold(terrain: Terrain, fighter: Fighter, command: Command) -> bool:
    """Whether the keys press it against a ledge that it can reach, or against a piece."""
    if not any(_keys(command.buttons)):
        return False
    (wish_x, wish_z), y = _wish(command.yaw, command.buttons), fighter.y
    for solid in terrain.solids_near(fighter.x, fighter.z):
        is_beside = (
            solid.top > y + tuning.STEP_HEIGHT_M and solid.bottom < y + tuning.BODY_HEIGHT_M - _SLACK_M
        )
        if is_beside and (solid.top <= y + tuning.CLIMB_REACH_M or terrain.is_statue(solid)):
            distance, out_x, out_z = clearance(solid, fighter.x, fighter.z)
            if distance < tuning.BODY_RADIUS_M + _GRIP_M and wish_x * out_x + wish_z * out_z < -0.5:
                return True
    return False


def _empowered(
    terrain: Terrain,
    kit: Kit,
    ability: Ability,
    fighter: Fighter,
    command: Command,
    body: Body,
    cooldown_ticks: int,
) -> Body:
    x, y, z, vx, vy, vz = body
    age_ticks, (wish_x, wish_z) = ability.cooldown_ticks - cooldown_ticks, _wish(command.yaw, command.buttons)
    match ability.name:
        case "dash" if age_ticks:
            vx, vz = fighter.vx, fighter.vz
        case "dash":
            vx, vz = wish_x * ability.strength, wish_z * ability.strength
        case "leap":
            speed = kit.speed_m_s * tuning.TOP_SPEED_FACTOR
            vx, vy, vz = wish_x * speed, ability.strength, wish_z * speed
        case "flight":
            vy = ability.strength * (1 - age_ticks / ability.lasts_ticks)
        case "blink":
            keys = (command.buttons & BACK or FORWARD) | (command.buttons & LEFT or RIGHT)
            way_x, way_z = (each * _BLINK_STRIDE_M / _DT for each in _wish(command.yaw, keys))
            for _ in range(round(ability.strength / _BLINK_STRIDE_M)):
                x, y, z, *_speed = _carried(terrain, x, y, z, way_x, 0.0, way_z)
    return x, y, z, vx, vy, vz


def _carried(terrain: Terrain, x: float, y: float, z: float, vx: float, vy: float, vz: float) -> Body:
    """One tick further at that speed, as far as the arena allows."""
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
    return x, y, z, vx, vy, vz


def _keys(buttons: int) -> tuple[int, int]:
    """Aside and ahead, each from -1 to 1."""
    return bool(buttons & RIGHT) - bool(buttons & LEFT), bool(buttons & FORWARD) - bool(buttons & BACK)


def _wish(yaw: float, buttons: int) -> tuple[float, float]:
    """The keys' heading, along x and z."""
    heading = heading_of(Command(buttons, yaw))
    return -math.sin(heading), -math.cos(heading)


def _steer(fighter: Fighter, command: Command, run_speed: float, has_grip: bool) -> tuple[float, float]:
    """The new speed along x and z: friction first, then a push the way that the keys point."""
    vx, vz = fighter.vx, fighter.vz
    if has_grip and (speed := math.hypot(vx, vz)):
        kept = max(0.0, 1 - max(speed, tuning.STOP_SPEED_M_S) * tuning.FRICTION * _DT / speed)
        vx, vz = vx * kept, vz * kept
    if any(_keys(command.buttons)):
        wish_x, wish_z = _wish(command.yaw, command.buttons)
        acceleration = tuning.GROUND_ACCELERATION if has_grip else tuning.AIR_ACCELERATION
        wanted = run_speed * pace_of(command.buttons)
        push = min(acceleration * run_speed * _DT, max(0.0, wanted - vx * wish_x - vz * wish_z))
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
