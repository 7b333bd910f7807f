"""A paddle played by the computer. It reacts late, and misjudges the ball, by its level."""

import random

from battle.duel import TICKS_PER_S, Command, Sighting
from battle.pong import tuning
from battle.pong.ball import arrival_x, end_of
from battle.pong.state import Court, Paddle
from battle.pong.steering import heading_for


class PongBot:
    def __init__(self, side: int, width: float, skill: tuning.Skill, seed: int) -> None:
        self._side, self._width, self._skill = side, width, skill
        self._chance = random.Random(seed)
        self._coming_ticks = 0
        self._off = 0.0

    def command(self, scene: Sighting[Paddle, Court]) -> Command:
        court = scene.world
        if court.wait_ticks or court.vz * end_of(self._side) < 0:
            self._coming_ticks = 0
            return heading_for(scene.own.x * 0.93)  # it ambles back to the middle
        if self._coming_ticks == 0:
            slant = self._chance.uniform(-0.25, 0.25) * self._width
            self._off = slant + self._chance.gauss(0, self._skill.error * abs(court.vz) / tuning.FIRST_SPEED)
        self._coming_ticks += 1
        if self._coming_ticks < self._skill.reaction_s * TICKS_PER_S:
            return heading_for(scene.own.x)
        return heading_for(max(-tuning.HALF_FIELD, min(tuning.HALF_FIELD, arrival_x(court) + self._off)))
