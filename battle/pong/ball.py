"""The ball, tick by tick: served, bounced, returned or lost."""

import math
import random

from msgspec.structs import replace

from battle.duel import ATTACKER, DEFENDER, TICKS_PER_S
from battle.layout import quantised
from battle.pong import tuning
from battle.pong.state import STEPS_PER_SQUARE, Court, Paddle, PongSetup

_WALL = tuning.HALF_FIELD - tuning.BALL_RADIUS


def end_of(side: int) -> int:
    """The sign of z there."""
    return 1 if side == ATTACKER else -1


def width_of(setup: PongSetup, side: int, court: Court) -> float:
    left = (tuning.GONE_AFTER - court.returns) / (tuning.GONE_AFTER - tuning.SHRINKS_AFTER)
    return setup.widths[side] * max(0.0, min(1.0, left))


def arrival_x(court: Court) -> float:
    """Where the ball will reach the paddle that it is heading for, after any bounces."""
    x = court.x + court.vx * (math.copysign(tuning.PADDLE_Z, court.vz) - court.z) / court.vz
    return abs((x - _WALL) % (4 * _WALL) - 2 * _WALL) - _WALL


def served(setup: PongSetup, attacker_points: int, defender_points: int) -> Court:
    """To each side in turn, the attacker first, and never straight."""
    number = attacker_points + defender_points
    chance = random.Random(setup.seed + number)
    vx = chance.choice((-1, 1)) * chance.uniform(0.3, 0.7) * tuning.FIRST_SPEED
    vz = end_of(number % 2) * tuning.FIRST_SPEED
    return Court(
        0.0, 0.0, quantised(vx, STEPS_PER_SQUARE), vz, tuning.SERVE_TICKS, 0, attacker_points, defender_points
    )


def rolled(setup: PongSetup, court: Court, paddles: tuple[Paddle, Paddle]) -> Court:
    if court.wait_ticks:
        return replace(court, wait_ticks=court.wait_ticks - 1)
    x, z, vx, vz = court.x + court.vx / TICKS_PER_S, court.z + court.vz / TICKS_PER_S, court.vx, court.vz
    if abs(x) > _WALL:
        x, vx = math.copysign(2 * _WALL, x) - x, -vx
    side, returns = ATTACKER if vz > 0 else DEFENDER, court.returns
    end = end_of(side)
    if end * z > tuning.OUT_Z:
        return served(
            setup, court.attacker_points + (side == DEFENDER), court.defender_points + (side == ATTACKER)
        )
    if end * court.z < tuning.PADDLE_Z <= end * quantised(z, STEPS_PER_SQUARE):
        width, off = width_of(setup, side, court), x - paddles[side].x
        reach = width / 2 + tuning.BALL_RADIUS + tuning.LENIENCY
        if width and abs(off) <= reach:
            speed = min(tuning.TOP_SPEED, abs(vz) * tuning.SPEED_UP)
            z, vx, vz, returns = (
                end * tuning.PADDLE_Z,
                speed * tuning.STEEPEST * off / reach,
                -end * speed,
                returns + 1,
            )
    x, z, vx, vz = (quantised(each, STEPS_PER_SQUARE) for each in (x, z, vx, vz))
    return Court(x, z, vx, vz, 0, returns, court.attacker_points, court.defender_points)
