"""A bot's hand on the mouse: it lags behind its target, and it wobbles."""

import math
import random

from battle.arena import tuning
from battle.arena.geometry import Point, angles_to
from battle.arena.kit import Weapon
from battle.arena.sight import eye
from battle.arena.state import Fighter
from battle.duel import wrapped

_CHEST_M, _KNEE_M = 1.3, 0.6
_WOBBLE_MEMORY = 0.92  # how much of its error is still there a tick later
_TRIGGER_RAD = 0.06


def where_to_shoot(weapon: Weapon, own: Fighter, other: Fighter) -> Point:
    """A shell goes where the other will be, and low, so that a miss still splashes."""
    if not weapon.shell_m_s:
        return other.x, other.y + _CHEST_M, other.z
    flight_s = math.dist(eye(own), eye(other)) / weapon.shell_m_s
    return other.x + other.vx * flight_s, other.y + _KNEE_M, other.z + other.vz * flight_s


class Aim:
    def __init__(self, skill: tuning.Skill, chance: random.Random) -> None:
        self._skill, self._chance = skill, chance
        self._steady: tuple[float, float] | None = None
        self._wobble = (0.0, 0.0)

    def turn(self, own: Fighter, target: Point) -> tuple[float, float, bool]:
        """The new yaw and pitch, and whether the bot believes that they are on the target."""
        (yaw, pitch), tracking = self._steady or (own.yaw, own.pitch), self._skill.tracking
        wanted_yaw, wanted_pitch = angles_to(eye(own), target)
        turn = wrapped(wanted_yaw - yaw) * tracking
        yaw, pitch = self._steady = yaw + turn, pitch + (wanted_pitch - pitch) * tracking
        spread = self._skill.aim_error_rad * math.sqrt(1 - _WOBBLE_MEMORY**2)
        self._wobble = (
            self._wobble[0] * _WOBBLE_MEMORY + self._chance.gauss(0, spread),
            self._wobble[1] * _WOBBLE_MEMORY + self._chance.gauss(0, spread / 2),
        )
        return yaw + self._wobble[0], pitch + self._wobble[1], abs(turn) < _TRIGGER_RAD
