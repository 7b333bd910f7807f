"""What a bot knows of the other: what is before its eyes, what it hears, and what shows through cover.

Nothing else in the bot looks at the other fighter, except at the tells that every screen shows.
"""

import math
import random

from battle.arena import tuning
from battle.arena.geometry import Point, angles_to
from battle.arena.setup import ArenaSetup
from battle.arena.sight import eye, see_each_other, shows_through_cover
from battle.arena.state import Fighter, World
from battle.arena.tactics.phases import double_of, warning_of
from battle.arena.terrain import Terrain
from battle.duel import TICKS_PER_S, Sighting, wrapped

_HALF_VIEW_RAD = math.radians(53)  # the usual field of view, in a wide window
_STEPS_HEARD_M = 7.0
_GLIMPSE_TICKS = 24  # lost for less than this, the other needs no new reaction
_FOOLED_CHANCE = 0.6  # the eye follows the one that runs on
_FOOLED_REACTIONS = 2  # it takes a shot that does nothing, and then a moment


class Senses:
    def __init__(
        self, setup: ArenaSetup, terrain: Terrain, side: int, skill: tuning.Skill, chance: random.Random
    ) -> None:
        self.sees = self.has_met = False
        self.seen_ticks = self.lost_ticks = 0
        self.hurt_ticks_ago = math.inf
        self.last_known: Point | None = None
        """Of the other's eyes."""
        self._terrain, self._side, self._chance = terrain, side, chance
        self._kit, self._other_kit = setup.kits[side], setup.kits[1 - side]
        self._doubt_ticks = _FOOLED_REACTIONS * skill.reaction_s * TICKS_PER_S
        self._fooled_ticks: float | None = None  # None until it has met this decoy
        self._before: Sighting[Fighter, World] | None = None

    def watch(self, scene: Sighting[Fighter, World], ticks: int) -> None:
        """`ticks` have passed since the last call."""
        (own, real, world), before, self._before = scene, self._before or scene, scene
        self._judge_double(own, real, ticks)
        other = self._taken_for_other(real)
        self.sees = self._is_before_eyes(own, other)
        self.has_met |= self.sees
        self.lost_ticks = 0 if self.sees else self.lost_ticks + ticks
        self.seen_ticks = self.seen_ticks + ticks * self.sees if self.lost_ticks < _GLIMPSE_TICKS else 0
        is_hurt = world.health(self._side) < before.world.health(self._side)
        self.hurt_ticks_ago = 0 if is_hurt else self.hurt_ticks_ago + ticks
        is_running_near = (other.vx or other.vz) and math.dist(eye(own), eye(other)) < _STEPS_HEARD_M
        is_heard = other.shots != before.other.shots or is_running_near
        if self.sees or is_heard or shows_through_cover(world) or self._is_skewering(own):
            self.last_known = eye(other)

    def in_sight(self, scene: Sighting[Fighter, World]) -> Fighter | None:
        return self._taken_for_other(scene.other) if self.sees or self._is_skewering(scene.own) else None

    def _is_skewering(self, own: Fighter) -> bool:
        return warning_of(self._kit, own) == "skewer"

    def _is_before_eyes(self, own: Fighter, other: Fighter) -> bool:
        is_in_front = abs(wrapped(angles_to(eye(own), eye(other))[0] - own.yaw)) < _HALF_VIEW_RAD
        return is_in_front and see_each_other(self._terrain, own, other)

    def _taken_for_other(self, real: Fighter) -> Fighter:
        return (double_of(self._other_kit, real) if self._fooled_ticks else None) or real

    def _judge_double(self, own: Fighter, real: Fighter, ticks: int) -> None:
        if (double := double_of(self._other_kit, real)) is None:
            self._fooled_ticks = None
        elif self._fooled_ticks is not None:
            self._fooled_ticks = max(0.0, self._fooled_ticks - ticks)
        elif self._is_before_eyes(own, double):
            is_fooled = self._chance.random() < _FOOLED_CHANCE or not self._is_before_eyes(own, real)
            self._fooled_ticks = self._doubt_ticks * is_fooled
