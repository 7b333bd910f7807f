"""Every number that shapes the feel of an arena duel."""

from typing import NamedTuple

from battle.arena.setup import Kit

BODY_RADIUS_M = 0.55
BODY_HEIGHT_M = 1.9
EYE_HEIGHT_M = 1.65
STEP_HEIGHT_M = 0.55

# Accelerations are multiples of the running speed, and friction of the present speed, each second.
GROUND_ACCELERATION = 10.0
AIR_ACCELERATION = 1.8
FRICTION = 7.0
STOP_SPEED_M_S = 2.5  # below it friction acts as it does at this speed, so that a fighter really stops
TOP_SPEED_FACTOR = 1.25  # of the running speed: turning in mid-air cannot build up more
JUMP_SPEED_M_S = 8.0
GRAVITY_M_S2 = 24.0

RANGE_M = 100.0

RING_STARTS_S = 12
RING_GONE_S = 30
RING_KILLS_IN_S = 10
REVEALED_AFTER_S = 5

CLASSIC = Kit(health=100, speed_m_s=7.0, damage=20, reload_ticks=21)


class Skill(NamedTuple):
    reaction_s: float
    aim_error_rad: float
    tracking: float
    """The share of the way to its target that the aim turns each tick."""


SKILLS = {
    1: Skill(reaction_s=0.80, aim_error_rad=0.085, tracking=0.12),
    2: Skill(reaction_s=0.55, aim_error_rad=0.060, tracking=0.18),
    3: Skill(reaction_s=0.38, aim_error_rad=0.042, tracking=0.26),
    4: Skill(reaction_s=0.27, aim_error_rad=0.028, tracking=0.36),
    5: Skill(reaction_s=0.18, aim_error_rad=0.016, tracking=0.50),
}
