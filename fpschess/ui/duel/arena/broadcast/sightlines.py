"""From which ways fighters can be seen. The lens stays above all that stands, so it is inside nothing."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from battle.arena import tuning
from battle.arena.duel import ArenaDuel
from battle.arena.geometry import Point, ahead_of, angles_to, direction, ray_to_solid
from battle.arena.setup import Cylinder
from battle.duel import wrapped

_ORNAMENT_RADIUS, _ORNAMENT_HEIGHT = 0.3, 1.3  # for each unit of its scale
_HEADROOM_M = 1.5
_NEAREST_M = 32.0  # from nearer, what stands between the fighters would hide them from above
_BACK_PER_M_APART = 1.1
_ASIDE = tuple(math.radians(degrees) for degrees in (0, -15, 15, -30, 30, -50, 50))
_PITCHES = tuple(-math.radians(degrees) for degrees in (40, 52, 64, 78))
_WINNERS_PITCH = -math.radians(26)
_COST_OF_ASIDE, _COST_OF_HEIGHT = 0.8, 0.15  # beside 1 for each radian that the camera must turn


class Angle(NamedTuple):
    """The way that a camera looks."""

    yaw: float
    pitch: float

    def turn_to(self, other: "Angle") -> float:
        return math.hypot(wrapped(other.yaw - self.yaw), other.pitch - self.pitch)


def square_on(left: Point, right: Point) -> float:
    """The yaw from which the two stand side by side, in that order."""
    return angles_to(left, right)[0] + math.pi / 2


def middle_of(feet: Sequence[Point]) -> Point:
    x, y, z = (sum(each) / len(feet) for each in zip(*feet, strict=True))
    return x, y + tuning.BODY_HEIGHT_M / 2, z


def angles_round(yaw: float, present: Angle | None) -> list[Angle]:
    """The best first: low, near to that yaw, and soon reached."""

    def cost(angle: Angle) -> float:
        turn = present.turn_to(angle) if present else 0.0
        return turn + _COST_OF_ASIDE * abs(angle.yaw - yaw) - _COST_OF_HEIGHT * angle.pitch

    return sorted((Angle(yaw + by, pitch) for by, pitch in itertools.product(_ASIDE, _PITCHES)), key=cost)


def angles_on_winner(facing_yaw: float) -> list[Angle]:
    """The best first: low, and from in front of it."""
    turns = [math.radians(degrees) for degrees in (150, -150, 110, -110, 60, -60, 0)]
    return [Angle(facing_yaw + turn, pitch) for pitch in (_WINNERS_PITCH, *_PITCHES) for turn in turns]


def lower(angle: Angle) -> Angle | None:
    """The next step down, from which a piece is more easily known."""
    return next((angle._replace(pitch=each) for each in reversed(_PITCHES) if each > angle.pitch), None)


class Sightlines:
    def __init__(self, duel: ArenaDuel) -> None:
        arena, self._terrain = duel.setup.arena, duel.terrain
        self._ornaments = [  # they stop no shot, so the terrain knows nothing of them
            Cylinder(
                x=each.x,
                z=each.z,
                radius=each.scale * _ORNAMENT_RADIUS,
                bottom=each.y,
                top=each.y + each.scale * _ORNAMENT_HEIGHT,
            )
            for each in arena.ornaments
        ]
        tops = [each.top for each in (*arena.solids, *self._ornaments)]
        tops += [disc.top for shape in arena.shapes for disc in shape.for_shots]
        self._lowest_m = max(tops, default=0.0) + _HEADROOM_M

    def lens(self, angle: Angle, focus: Point, apart_m: float) -> Point:
        """Where a camera stands that looks that way at fighters so far apart."""
        clearing_m = (self._lowest_m - focus[1]) / math.sin(-angle.pitch)
        return ahead_of(focus, direction(*angle), -max(_NEAREST_M, clearing_m, _BACK_PER_M_APART * apart_m))

    def shows(self, angle: Angle, feet: Sequence[Point], height_m: float) -> bool:
        """Each of those fighters, from that far up its body."""
        lens = self.lens(angle, middle_of(feet), math.dist(feet[0], feet[-1]))
        return all(self._is_clear((x, y + height_m, z), lens) for x, y, z in feet)

    def shows_whole(self, angle: Angle, feet: Point) -> bool:
        """One fighter from side to side, as a close picture needs."""
        aside = direction(angle.yaw + math.pi / 2, 0.0)
        flanks = [ahead_of(feet, aside, way * tuning.BODY_RADIUS_M) for way in (-1, 1)]
        return self.shows(angle, flanks, tuning.STEP_HEIGHT_M)

    def heading_for(self, feet: Point, vx: float, vz: float, ahead_s: float) -> Point:
        """Where a fighter will be if it runs on, short of what it would run into."""
        if not (speed := math.hypot(vx, vz)):
            return feet
        way, knee = (vx / speed, 0.0, vz / speed), (feet[0], feet[1] + tuning.STEP_HEIGHT_M, feet[2])
        free_m = self._terrain.trace(knee, way, speed * ahead_s + tuning.BODY_RADIUS_M)
        return ahead_of(feet, way, max(0.0, free_m - tuning.BODY_RADIUS_M))

    def _is_clear(self, origin: Point, lens: Point) -> bool:
        way, length = direction(*angles_to(origin, lens)), math.dist(origin, lens)
        return self._terrain.trace(origin, way, length) >= length and all(
            ray_to_solid(each, origin, way) >= length for each in self._ornaments
        )
