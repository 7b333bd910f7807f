"""The automatic camera: it glides or cuts to the chosen angle, and zooms to keep all in the picture."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from battle.arena import tuning
from battle.arena.duel import ArenaDuel
from battle.arena.geometry import Point, direction
from battle.arena.state import Fighter
from battle.duel import wrapped
from fpschess.render.camera import Camera
from fpschess.ui.duel.arena.broadcast.angles import AngleChooser, Subjects
from fpschess.ui.duel.arena.broadcast.sightlines import (
    Angle,
    Sightlines,
    angles_on_winner,
    angles_round,
    middle_of,
    square_on,
)

_TURNING_S, _PANNING_S, _WIDENING_S, _NARROWING_S = 0.4, 0.4, 0.3, 0.8
_FASTEST_TURN_RAD_S = math.radians(70)
_LONGEST_GLIDE = math.radians(90)
_SHORTEST_SHOT_S = 1.5
_STILL_PITCH = -math.radians(72)  # from so high, little hides a fighter wherever it goes
_LEAST_SPAN_M, _LEAST_STILL_SPAN_M, _WINNERS_SPAN_M = 4.5, 15.0, 3.2
_SLACK, _STILL_SLACK = 1.1, 1.5
_JUMP_M, _FASTEST_M_S = 2.5, 20.0  # one that goes so much further than a dash could has castled


class Framing(NamedTuple):
    """The screen's shape, and the shares of its width and height, about the middle, that nothing covers."""

    aspect: float
    clear_width: float
    clear_height: float


class _Eased:
    """A value that sets off and arrives gently, and never overshoots."""

    def __init__(self, value: float) -> None:
        self.value, self._speed = value, 0.0

    def approach(self, goal: float, lag_s: float, step_s: float, fastest: float = math.inf) -> float:
        rate, reach = 2 / lag_s, fastest * lag_s
        gap = max(-reach, min(reach, self.value - goal))
        push, decay = (self._speed + rate * gap) * step_s, math.exp(-rate * step_s)
        self.value += (gap + push) * decay - gap
        self._speed = (self._speed - rate * push) * decay
        return self.value


class _Shot:
    """All from one cut to the next. Its span is half the picture's height, in metres at the focus."""

    def __init__(self, angle: Angle, feet: Sequence[Point]) -> None:
        self.yaw, self.pitch = _Eased(angle.yaw), _Eased(angle.pitch)
        self.focus = [_Eased(each) for each in middle_of(feet)]
        self.apart_m, self.span_m = _Eased(math.dist(feet[0], feet[-1])), _Eased(0.0)
        self.age_s = 0.0

    @property
    def angle(self) -> Angle:
        return Angle(self.yaw.value, self.pitch.value)

    @property
    def target(self) -> Point:
        x, y, z = (each.value for each in self.focus)
        return x, y, z

    def glide(self, angle: Angle, subjects: Subjects, step_s: float) -> None:
        yaw = self.yaw.value + wrapped(angle.yaw - self.yaw.value)
        self.yaw.approach(yaw, _TURNING_S, step_s, _FASTEST_TURN_RAD_S)
        self.pitch.approach(angle.pitch, _TURNING_S, step_s, _FASTEST_TURN_RAD_S)
        for axis, goal in zip(self.focus, middle_of(subjects.now), strict=True):
            axis.approach(goal, _PANNING_S, step_s)
        self.apart_m.approach(math.dist(subjects.now[0], subjects.now[-1]), _NARROWING_S, step_s)


class Director:
    def __init__(self, duel: ArenaDuel) -> None:
        self._lines = Sightlines(duel)
        self._rolling: tuple[AngleChooser, _Shot, Subjects] | None = None

    def follow(self, fighters: Sequence[Fighter], picture: Framing, step_s: float, is_calm: bool) -> Camera:
        """Of White's fighter and Black's, or of a winner alone. If `is_calm`, it moves only by cuts."""
        subjects = Subjects.of(self._lines, fighters)
        if self._rolling is None or len(self._rolling[2].now) != len(fighters):
            chooser = AngleChooser(self._lines, subjects, self._first_angles(fighters, subjects))
            shot = self._cut(chooser.angle, subjects, picture, is_calm)
        else:
            chooser, shot, before = self._rolling
            chooser.follow(subjects, shot.angle, step_s)
            shot.age_s += step_s
            is_left = is_calm and self._span(shot, subjects.now, picture) > shot.span_m.value
            is_lost = is_left or _has_jumped(before, subjects, step_s)
            if is_lost or self._must_cut(shot, chooser.angle, subjects, is_calm):
                shot = self._cut(chooser.angle, subjects, picture, is_calm)
            elif not is_calm:
                shot.glide(chooser.angle, subjects, step_s)
                self._zoom(shot, subjects, picture, step_s)
        self._rolling = chooser, shot, subjects
        lens = self._lens(shot)
        return Camera(lens, *shot.angle, 2 * math.atan(shot.span_m.value / math.dist(lens, shot.target)))

    def _first_angles(self, fighters: Sequence[Fighter], subjects: Subjects) -> list[Angle]:
        if len(fighters) > 1:
            return angles_round(square_on(*subjects.now), None)
        angles = angles_on_winner(fighters[0].yaw)
        whole = next((each for each in angles if self._lines.shows_whole(each, subjects.now[0])), angles[0])
        return [whole, *angles]

    def _must_cut(self, shot: _Shot, angle: Angle, subjects: Subjects, is_calm: bool) -> bool:
        """A still camera lets a silhouette do for a hidden fighter, or it would cut every other second."""
        if shot.age_s < _SHORTEST_SHOT_S:
            return False
        if is_calm:
            return subjects.aside(shot.yaw.value) > math.pi / 2 > subjects.aside(angle.yaw)
        return shot.angle.turn_to(angle) > _LONGEST_GLIDE

    def _cut(self, angle: Angle, subjects: Subjects, picture: Framing, is_calm: bool) -> _Shot:
        if is_calm and len(subjects.now) > 1:
            angle = angle._replace(pitch=_STILL_PITCH)
        shot = _Shot(angle, subjects.now)
        shot.span_m.value = self._roomy_span(shot, subjects, picture, is_calm)
        return shot

    def _zoom(self, shot: _Shot, subjects: Subjects, picture: Framing, step_s: float) -> None:
        """What easing alone would let out of the picture is taken in at once."""
        span, goal = shot.span_m, self._roomy_span(shot, subjects, picture, False)
        lag_s = _WIDENING_S if goal > span.value else _NARROWING_S
        span.value = max(span.approach(goal, lag_s, step_s), self._span(shot, subjects.now, picture))

    def _roomy_span(self, shot: _Shot, subjects: Subjects, picture: Framing, is_still: bool) -> float:
        least_m, slack = (_LEAST_STILL_SPAN_M, _STILL_SLACK) if is_still else (_LEAST_SPAN_M, _SLACK)
        return max(
            least_m if len(subjects.now) > 1 else _WINNERS_SPAN_M,
            slack * self._span(shot, subjects.now, picture),
            self._span(shot, subjects.soon, picture),
        )

    def _span(self, shot: _Shot, feet: Sequence[Point], picture: Framing) -> float:
        """The least that keeps those fighters in the clear part of the picture."""
        (yaw, pitch), lens = shot.angle, self._lens(shot)
        axes = direction(yaw - math.pi / 2, 0), direction(yaw, pitch + math.pi / 2), direction(yaw, pitch)
        slopes = []
        for x, y, z in feet:
            for height_m in (0.0, tuning.BODY_HEIGHT_M):
                dx, dy, dz = x - lens[0], y + height_m - lens[1], z - lens[2]
                aside, above, ahead = (dx * way[0] + dy * way[1] + dz * way[2] for way in axes)
                across = (abs(aside) + tuning.BODY_RADIUS_M) / picture.clear_width / picture.aspect
                slopes.append(max(across, (abs(above) + tuning.HEAD_RADIUS_M) / picture.clear_height) / ahead)
        return max(slopes) * math.dist(lens, shot.target)

    def _lens(self, shot: _Shot) -> Point:
        return self._lines.lens(shot.angle, shot.target, shot.apart_m.value)


def _has_jumped(before: Subjects, subjects: Subjects, step_s: float) -> bool:
    reach_m = _JUMP_M + _FASTEST_M_S * step_s
    return any(math.dist(*pair) > reach_m for pair in zip(before.now, subjects.now, strict=True))
