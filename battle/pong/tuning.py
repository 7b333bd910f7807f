"""Every number that shapes the feel of Pong."""

from typing import NamedTuple

POINTS_TO_WIN = 2
HALF_FIELD = 4.0
PADDLE_Z = 3.3
"""Where the middle of the ball is as it meets a paddle."""
OUT_Z = 4.5
BALL_RADIUS = 0.16

PADDLE_SPEED = 9.0
LENIENCY = 0.15
"""A tick of a paddle's travel. A screen shows it between two ticks, and what looked good there is good."""
STEEPEST = 1.1
"""How far a ball from a paddle's very edge goes across, for each square that it goes along."""

SERVE_TICKS = 50
FIRST_SPEED, TOP_SPEED = 6.0, 18.0
SPEED_UP = 1.11
SHRINKS_AFTER, GONE_AFTER = 12, 24
"""Returns in one rally. Paddles that shrink to nothing end it, however good the players are."""

CLASSIC_WIDTH = 1.4
CHAMPION_WIDTHS = {"pawn": 1.15, "knight": 1.3, "bishop": 1.3, "king": 1.4, "rook": 1.5, "queen": 1.7}
LEAST_WIDTH, MOST_WIDTH = 0.4, 3.2


class Skill(NamedTuple):
    reaction_s: float
    error: float
    """In judging where a ball at its first speed arrives. It grows with the speed."""


SKILLS = {
    1: Skill(reaction_s=0.42, error=0.62),
    2: Skill(reaction_s=0.35, error=0.46),
    3: Skill(reaction_s=0.28, error=0.35),
    4: Skill(reaction_s=0.22, error=0.26),
    5: Skill(reaction_s=0.15, error=0.17),
}
