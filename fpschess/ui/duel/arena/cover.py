"""Notices a player who keeps firing into the cover in front of them, with no enemy in sight."""

import math

from battle.arena.geometry import ahead_of, direction
from battle.arena.sight import eye, see_each_other
from battle.duel import TICKS_PER_S
from fpschess.ui.duel.arena.moment import ArenaMoment

_NEAR_M = 8.0
_ABOVE_FLOOR_M = 0.05
_SHOTS, _FIRING_S = 3, 1.0
"""Either is enough: a slow weapon takes long over so many shots."""
_LINGER_S = 1.0


class WastedFire:
    def __init__(self) -> None:
        self._shots = 0
        self._first_at = self._last_at = -math.inf

    @property
    def is_persistent(self) -> bool:
        return self._shots >= _SHOTS or (self._shots > 0 and self._last_at - self._first_at >= _FIRING_S)

    def follow(self, before: ArenaMoment, moment: ArenaMoment) -> None:
        side = moment.side
        reload_s = moment.kit(side).weapon.reload_ticks / TICKS_PER_S
        if moment.now - self._last_at > reload_s + _LINGER_S:
            self._shots = 0
        if 0 < (moment.fighters[side].shots - before.fighters[side].shots) % 256 < 128:
            self._first_at = self._first_at if self._shots else moment.now
            self._shots, self._last_at = self._shots + 1, moment.now
        if self._shots and not _faces_near_cover(moment):
            self._shots = 0


def _faces_near_cover(moment: ArenaMoment) -> bool:
    own, terrain = moment.fighters[moment.side], moment.duel.terrain
    way = direction(own.yaw, own.pitch)
    length = terrain.trace(eye(own), way, _NEAR_M)
    is_stopped = length < _NEAR_M and ahead_of(eye(own), way, length)[1] > _ABOVE_FLOOR_M
    return is_stopped and not see_each_other(terrain, *moment.fighters)
