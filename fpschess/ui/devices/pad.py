"""One pad's state. A trigger counts as a button, and so does each way of the left stick."""

import math
from collections.abc import Callable
from typing import Literal

from fpschess.store.keys import TRIGGERS
from fpschess.ui.devices.sticks import LEVEL, Tilt

Make = Literal["xbox", "playstation", "switch"]
Stick = Literal[0, 1]

LEFT_STICK: Stick = 0
RIGHT_STICK: Stick = 1
STICK_WAYS = "Stick Up", "Stick Right", "Stick Down", "Stick Left"

# Each goes down at the first figure and up at the second, so that a tremor makes no second press.
_TRIGGER = 0.3, 0.2
_WAY = 0.6, 0.4
_MEANT = 0.35  # more than a stick drifts
_CENTRED = 0.16


class Pad:
    def __init__(self, name: str, make: Make, shake: Callable[[float, float], object]) -> None:
        """`shake` takes a strength from 0 to 1, and seconds."""
        self.name, self.make, self.shake = name, make, shake
        self.pressed: set[str] = set()
        """Since the last frame. Also those let go again."""
        self.held: set[str] = set()
        self.is_attached = True
        self.was_touched = False
        """Since the last frame."""
        self.is_taken_up = False
        """Until someone has touched it, its sticks count for nothing."""
        self._down: set[str] = set()
        self._tilts, self._left_at = [LEVEL, LEVEL], [LEVEL, LEVEL]

    def tilt(self, stick: Stick) -> Tilt:
        is_live = self.is_taken_up and self._left_at[stick] == LEVEL
        return self._tilts[stick] if is_live else LEVEL

    def hush(self) -> None:
        """What is held now does nothing more: a button until it is pressed again, a stick until it moves."""
        self.pressed.clear()
        self.held.clear()
        self.was_touched = False
        self._left_at = [each if math.hypot(*each) > _CENTRED else LEVEL for each in self._tilts]

    def set_button(self, name: str, is_down: bool) -> None:
        if not is_down:
            self._down.discard(name)
            self.held.discard(name)
        elif name not in self._down:
            for each in (self._down, self.held, self.pressed):
                each.add(name)
            self.was_touched = True

    def set_axis(self, axis: int, value: float) -> None:
        """In SDL's order: across and down for each stick, and then the triggers."""
        stick, is_down_axis = divmod(axis, 2)
        if stick > RIGHT_STICK:
            name = TRIGGERS[is_down_axis]
            self.set_button(name, value > _TRIGGER[name in self._down])
            return
        before, left_at = self._tilts[stick], self._left_at[stick]
        tilt = self._tilts[stick] = (before[0], -value) if is_down_axis else (value, before[1])
        length = math.hypot(*tilt)
        self.was_touched |= math.hypot(*before) < _WAY[1] <= length
        is_moved = math.dist(tilt, left_at) > _MEANT and length > min(_WAY[0], math.hypot(*left_at) - 0.1)
        if length <= _CENTRED or is_moved:
            self._left_at[stick] = LEVEL
        if stick == LEFT_STICK:
            self._point_way(*tilt)

    def _point_way(self, across: float, up: float) -> None:
        """One at a time, and it stays until another is clearly nearer."""
        pushes = dict(zip(STICK_WAYS, (up, across, -up, -across), strict=True))
        way = max(STICK_WAYS, key=lambda each: pushes[each] + (_WAY[0] - _WAY[1]) * (each in self._down))
        is_down = pushes[way] > _WAY[way in self._down]
        for each in STICK_WAYS:
            self.set_button(each, is_down and each == way)
