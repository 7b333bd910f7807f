"""Chooses the best quality at which this graphics card keeps up.

Slow frames are only a suspicion, since a 30 Hz display or a busy processor gives them too. So each step rests
on a picture that is drawn out of sight and timed: no level is ever shown on trial.
"""

import statistics
from collections.abc import Callable

from fpschess.render.quality import LIGHT, PRESETS, RESTING, Level, Quality

LEVELS = (PRESETS["low"], Level(LIGHT, RESTING), PRESETS["medium"], PRESETS["high"])

Cost = Callable[[Quality], float]
"""Draws the scene out of sight, and says how many seconds that took."""

_SLOW_FRAME_S = 1 / 50
_SPELL_S, _SPELL_FRAMES = 0.75, 5  # judged by their median, so that one hitch counts for nothing
# The gap between these two keeps a borderline card on one level.
_TOO_COSTLY_S, _AFFORDABLE_S = 0.012, 0.008
_FIRST_WAIT_S, _LONGEST_WAIT_S = 5.0, 320.0


class AutoQuality:
    def __init__(self) -> None:
        self._index = len(LEVELS) - 1
        self._spell: list[float] = []
        self._moved_s, self._wait_s = 0.0, _FIRST_WAIT_S
        self._excused_s = 0.0

    @property
    def level(self) -> Level:
        return LEVELS[self._index]

    def note_frame(self, frame_s: float, cost: Cost) -> None:
        """For a scene that moves."""
        self._spell.append(frame_s)
        if len(self._spell) < _SPELL_FRAMES or sum(self._spell) < _SPELL_S:
            return
        spell, self._spell = self._spell, []
        self._moved_s += sum(spell)
        median_s = statistics.median(spell)
        if median_s <= max(_SLOW_FRAME_S, self._excused_s) or not self._index:
            return
        if cost(self.level.moving) > _TOO_COSTLY_S:
            self._index -= 1
            self._moved_s = self._excused_s = 0.0
        else:  # timing costs a frame, so it is not done again unless things get worse
            self._excused_s = 1.25 * median_s

    def note_rest(self, cost: Cost) -> None:
        """It steps up only now, when timing a picture holds nobody up. Each try makes the next come later."""
        if self._index == len(LEVELS) - 1 or self._moved_s < self._wait_s:
            return
        self._moved_s, self._wait_s = 0.0, min(2 * self._wait_s, _LONGEST_WAIT_S)
        while self._index < len(LEVELS) - 1 and cost(LEVELS[self._index + 1].moving) < _AFFORDABLE_S:
            self._index += 1
        self._spell = []
