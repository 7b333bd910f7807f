"""What a player does in a duel of turns, whatever its kind: step, confirm, point and click."""

from typing import NamedTuple

from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.inputs import LEFT_BUTTON
from fpschess.ui.devices.repeating import STEPPING, Repeating, Step


class Gesture(NamedTuple):
    step: Step | None = None
    is_repeat: bool = False
    """The step comes from something that is being held."""
    is_confirming: bool = False
    number: int = 0
    """That of a digit key."""
    pointer: tuple[float, float] | None = None
    """Only in a frame in which the mouse did something."""
    is_clicking: bool = False
    is_letting_go: bool = False


class GestureReader:
    def __init__(self) -> None:
        self._stepping = Repeating(STEPPING)
        self._mouse: tuple[float, float] | None = None

    def gesture(self, app: App, actions: Actions, has_mouse: bool) -> Gesture:
        inputs, step = app.ui.inputs, self._stepping.read(actions, app.now)
        keyed = Gesture(step, self._stepping.is_repeat, actions.begins("choose"), actions.number)
        is_clicking, is_letting_go = LEFT_BUTTON in inputs.pressed, LEFT_BUTTON in inputs.released
        has_moved, self._mouse = self._mouse not in (None, inputs.mouse), inputs.mouse
        if not (has_mouse and (is_clicking or is_letting_go or has_moved)):
            return keyed
        return keyed._replace(pointer=inputs.mouse, is_clicking=is_clicking, is_letting_go=is_letting_go)
