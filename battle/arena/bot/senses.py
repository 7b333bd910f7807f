"""What a bot knows of the other: what is before its eyes, what it hears, and what shows through cover.

Nothing else in the bot looks at the other fighter.
"""

import math

from battle.arena.geometry import Point, angles_to
from battle.arena.sight import eye, see_each_other, shows_through_cover
from battle.arena.state import Fighter, World
from battle.arena.terrain import Terrain
from battle.duel import Sighting, wrapped

_HALF_VIEW_RAD = math.radians(53)  # the usual field of view, in a wide window
_STEPS_HEARD_M = 7.0
_GLIMPSE_TICKS = 24  # lost for less than this, the other needs no new reaction


class Senses:
    def __init__(self, terrain: Terrain, side: int) -> None:
        self.sees = False
        self.seen_ticks = 0
        self.hurt_ticks_ago = math.inf
        self.last_known: Point | None = None
        """Of the other's eyes."""
        self._terrain, self._side = terrain, side
        self._lost_ticks = 0
        self._before: Sighting[Fighter, World] | None = None

    def watch(self, scene: Sighting[Fighter, World], ticks: int) -> None:
        """`ticks` have passed since the last call."""
        (own, other, world), before, self._before = scene, self._before or scene, scene
        is_in_front = abs(wrapped(angles_to(eye(own), eye(other))[0] - own.yaw)) < _HALF_VIEW_RAD
        self.sees = is_in_front and see_each_other(self._terrain, own, other)
        self._lost_ticks = 0 if self.sees else self._lost_ticks + ticks
        self.seen_ticks = self.seen_ticks + ticks * self.sees if self._lost_ticks < _GLIMPSE_TICKS else 0
        is_hurt = world.health(self._side) < before.world.health(self._side)
        self.hurt_ticks_ago = 0 if is_hurt else self.hurt_ticks_ago + ticks
        is_running_near = (other.vx or other.vz) and math.dist(eye(own), eye(other)) < _STEPS_HEARD_M
        is_heard = other.shots != before.other.shots or is_running_near
        if self.sees or is_heard or shows_through_cover(world):
            self.last_known = eye(other)

    def in_sight(self, scene: Sighting[Fighter, World]) -> Fighter | None:
        return scene.other if self.sees else None
