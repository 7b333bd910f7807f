"""Chooses the way that the automatic camera looks. It keeps to one for as long as that serves."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from battle.arena import tuning
from battle.arena.geometry import Point
from battle.arena.state import Fighter
from battle.duel import wrapped
from fpschess.ui.duel.arena.broadcast.sightlines import Angle, Sightlines, angles_round, lower, square_on

_AHEAD_S = 0.35
_KNEE_M = 0.6
_MOST_ASIDE = math.radians(64)  # at 90, White is no longer on the left
_MOST_IN_DEPTH_M = 10.0  # one that is further behind the other makes both small
_LEAST_APART_M = 1.5  # nearer than this, left and right change too quickly to follow
_TRIED_A_FRAME = 3
_LOWER_AFTER_S = 2.0


class Subjects(NamedTuple):
    """The feet of those to be shown, White's first."""

    now: Sequence[Point]
    soon: Sequence[Point]

    @classmethod
    def of(cls, lines: Sightlines, fighters: Sequence[Fighter]) -> "Subjects":
        return cls(
            [(each.x, each.y, each.z) for each in fighters],
            [lines.heading_for((each.x, each.y, each.z), each.vx, each.vz, _AHEAD_S) for each in fighters],
        )

    def aside(self, yaw: float) -> float:
        """How far that yaw is from the one that has the two side by side, with White on the left."""
        if math.dist(self.now[0][::2], self.now[-1][::2]) < _LEAST_APART_M:
            return 0.0
        return abs(wrapped(yaw - square_on(*self.now)))

    def are_side_by_side(self, yaw: float) -> bool:
        aside = self.aside(yaw)
        return (
            aside < _MOST_ASIDE and math.dist(self.now[0], self.now[-1]) * math.sin(aside) < _MOST_IN_DEPTH_M
        )


class AngleChooser:
    def __init__(self, lines: Sightlines, subjects: Subjects, angles: list[Angle]) -> None:
        """It begins with the first of those angles that serves."""
        self._lines, self._subjects = lines, subjects
        self._search: Iterator[Angle | None] | None = None
        self._lower_served_s = 0.0
        self.angle = angles[0]
        self.angle = next(filter(None, self._tried(angles)), self.angle)

    def follow(self, subjects: Subjects, present: Angle, step_s: float) -> None:
        """`present` is how far the camera has come. A search is spread over frames."""
        self._subjects = subjects
        if self._search is None and self._serves(self.angle, tuning.CHEST_HEIGHT_M, subjects.soon):
            self._come_down(step_s)
            return
        if self._search is None:
            yaw = square_on(*subjects.now) if subjects.aside(present.yaw) else present.yaw
            self._search, self._lower_served_s = self._tried(angles_round(yaw, present)), 0.0
        for _ in range(_TRIED_A_FRAME):
            if found := next(self._search, self.angle):
                self.angle, self._search = found, None
                return

    def _tried(self, angles: list[Angle]) -> Iterator[Angle | None]:
        """None for each that fails. Failing all, one that serves for now, or just has White on the left."""
        for angle in angles:
            yield angle if self._serves(angle, _KNEE_M, self._subjects.soon) else None
        for angle in (self.angle, *angles):
            yield angle if self._serves(angle, tuning.EYE_HEIGHT_M) else None
        for angle in (self.angle, *angles):
            if self._subjects.are_side_by_side(angle.yaw):
                yield angle

    def _serves(self, angle: Angle, height_m: float, soon: Sequence[Point] = ()) -> bool:
        return (
            self._subjects.are_side_by_side(angle.yaw)
            and self._lines.shows(angle, self._subjects.now, height_m)
            and (not soon or self._lines.shows(angle, soon, tuning.CHEST_HEIGHT_M))
        )

    def _come_down(self, step_s: float) -> None:
        """Or one corner would leave the rest of the duel to be seen from above."""
        below = lower(self.angle)
        is_clear = below is not None and self._lines.shows(below, self._subjects.now, _KNEE_M)
        self._lower_served_s = self._lower_served_s + step_s if is_clear else 0.0
        if below and self._lower_served_s > _LOWER_AFTER_S:
            self.angle, self._lower_served_s = below, 0.0
