"""The timing of the way into a duel: the board settles, the arrow is shown, the camera dives and swoops.

It hurries where the countdown leaves too little time, so a player is always in control before the fight.
"""

import math
from typing import Literal

from fpschess.match.duels.stretch import CHALLENGE_S

Step = Literal["settle", "arrow", "dive", "swoop"]

IN_CONTROL_S = 1.0
"""How much of the countdown is left, at least, when the intro is over."""

_LENGTHS_S: dict[Step, float] = {"settle": 0.4, "arrow": 1.3, "dive": 0.6, "swoop": 0.9}


class Intro:
    def __init__(self, steps: set[Step], now: float) -> None:
        self._spans: dict[Step, tuple[float, float]] = {}
        self._length_s = 0.0
        lengths_s = dict(_LENGTHS_S)
        if "arrow" not in steps:  # the referee allows time for it all the same
            lengths_s["swoop"] += CHALLENGE_S
        for step, length_s in lengths_s.items():
            start_s, self._length_s = self._length_s, self._length_s + length_s * (step in steps)
            self._spans[step] = start_s, self._length_s
        self._played_s, self._advanced_at = 0.0, now

    def advance(self, now: float, countdown_s: float) -> None:
        step_s, self._advanced_at = now - self._advanced_at, now
        spare_s = countdown_s - IN_CONTROL_S
        if spare_s <= 0:
            self._played_s = math.inf
        else:
            self._played_s += step_s * max(1.0, (self._length_s - self._played_s) / (spare_s + step_s))

    def share(self, step: Step) -> float:
        """How much of that step is done, from 0 to 1. One that is left out is done when its turn comes."""
        start_s, end_s = self._spans[step]
        if self._played_s >= end_s:
            return 1.0
        return (self._played_s - start_s) / (end_s - start_s) if self._played_s > start_s else 0.0
