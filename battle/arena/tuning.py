"""Every number that shapes the feel of an arena duel."""

from typing import NamedTuple

from battle.arena.kit import Ability, Kit, Tactic, Weapon

BODY_RADIUS_M = 0.55
BODY_HEIGHT_M = 1.9
EYE_HEIGHT_M = 1.65
CHEST_HEIGHT_M = 1.2
HEAD_RADIUS_M, HEAD_BOTTOM_M = 0.3, 1.45
STEP_HEIGHT_M = 0.55
CLIMB_REACH_M = 2.2  # from the feet to a ledge. A piece has handholds all the way up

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
MARKED_AT_FIRST_S = 1.5

WALL_WIDTH_M, WALL_HEIGHT_M = 3.4, 2.4
SPLASH_SHARE = 0.6  # of a direct hit, right beside the burst

CLASSIC = Kit(health=100, speed_m_s=7.0, weapon=Weapon("blaster", damage=20, reload_ticks=21))

# After a change here, run `bench balance`, and fit the bot's odds to what it prints.
CHAMPIONS = {
    "pawn": Kit(
        health=98,
        speed_m_s=7.6,
        weapon=Weapon("pistol", damage=13, reload_ticks=18),
        ability=Ability("dash", cooldown_ticks=150, lasts_ticks=12, strength=20.0),
    ),
    "knight": Kit(
        health=103,
        speed_m_s=7.6,
        weapon=Weapon("shotgun", damage=4, reload_ticks=65, pellets=10, spread_rad=0.06),
        ability=Ability("leap", cooldown_ticks=240, lasts_ticks=1, strength=14.0),
    ),
    "bishop": Kit(
        health=101,
        speed_m_s=7.0,
        weapon=Weapon("revolver", damage=24, reload_ticks=35, pierces=True),
        ability=Ability("blink", cooldown_ticks=240, lasts_ticks=1, strength=6.0),
    ),
    "rook": Kit(
        health=147,
        speed_m_s=6.2,
        weapon=Weapon("cannon", damage=45, reload_ticks=66, shell_m_s=45.0, splash_m=3.5),
        ability=Ability("wall", cooldown_ticks=540, lasts_ticks=150, strength=1.8),
    ),
    "queen": Kit(
        health=150,
        speed_m_s=7.0,
        weapon=Weapon("automatic rifle", damage=6, reload_ticks=8, spread_rad=0.02),
        ability=Ability("flight", cooldown_ticks=420, lasts_ticks=100, strength=5.0),
    ),
    "king": Kit(
        health=120,
        speed_m_s=6.4,
        weapon=Weapon("heavy rifle", damage=32, reload_ticks=58, zoom=2.5),
        ability=Ability("shield", cooldown_ticks=600, lasts_ticks=60, strength=0.5),
    ),
}
# What champions gain when both players' programs have it.
HEAD_FACTOR = 1.5
CLIMB_M_S = 4.5
TACTICS = {
    "pawn": Tactic("decoy", cooldown_ticks=420, lasts_ticks=150),
    "knight": Tactic("fork", cooldown_ticks=360, warning_ticks=48, damage=35, reach_m=2.8),
    "bishop": Tactic("skewer", cooldown_ticks=420, warning_ticks=54, damage=20),
    "rook": Tactic("castle", cooldown_ticks=450, warning_ticks=30, lasts_ticks=330),
    "queen": Tactic("sacrifice", cooldown_ticks=480, warning_ticks=18, lasts_ticks=120, damage=12),
    "king": Tactic("rally", cooldown_ticks=420, warning_ticks=60, damage=16, reach_m=3.2),
}
ABILITIES_WAIT_TICKS, TACTICS_WAIT_TICKS = 90, 150
FORK_RANGE_M = 30.0
CASTLE_RELOAD_TICKS = 30  # from the last shell to the next. With less, the two would kill as one
SACRIFICE_FACTOR = 2
RALLY_SQUARES, RALLY_PIECES, RALLY_HEIGHT_M = 3, 3, 8.0

SUPPORT_PERCENT = 15
"""What each piece that bears on the contested square adds to its side's health."""
ALONE_PERCENT = 60
"""The health of a defender that nothing guards."""


class Skill(NamedTuple):
    reaction_s: float
    aim_error_rad: float
    tracking: float
    """The share of the way to its target that the aim turns each tick."""
    cunning: float
    """How likely it is, at each thought, to take a chance of cover or of using its ability."""


SKILLS = {
    1: Skill(reaction_s=0.74, aim_error_rad=0.086, tracking=0.16, cunning=0.04),
    2: Skill(reaction_s=0.59, aim_error_rad=0.069, tracking=0.19, cunning=0.07),
    3: Skill(reaction_s=0.46, aim_error_rad=0.055, tracking=0.23, cunning=0.10),
    4: Skill(reaction_s=0.34, aim_error_rad=0.042, tracking=0.29, cunning=0.14),
    5: Skill(reaction_s=0.22, aim_error_rad=0.030, tracking=0.38, cunning=0.20),
}
