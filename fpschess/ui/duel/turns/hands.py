"""What a player does in a duel of turns, whatever its kind: step, confirm, point and click."""

from collections.abc import Sequence
from typing import NamedTuple

from fpschess.store.keys import code_of
from fpschess.store.settings import Binding, Keys
from fpschess.ui import hints
from fpschess.ui.app import App
from fpschess.ui.inputs import LEFT_BUTTON

Step = tuple[int, int]
"""To the right, and up."""
STEPS: tuple[Step, ...] = (0, 1), (1, 0), (0, -1), (-1, 0)

_REPEAT_AFTER_S, _REPEAT_EVERY_S = 0.3, 0.09


class Keyset(NamedTuple):
    ways: tuple[Binding, Binding, Binding, Binding]
    """In the order of `STEPS`."""
    confirm: Binding

    @classmethod
    def both(cls, keys: Keys) -> tuple["Keyset", "Keyset"]:
        """White's and Black's on a couch. One who plays alone has both."""
        fire = tuple(each for each in keys.fire if code_of(each) > 0)
        return (
            cls((keys.forward, keys.right, keys.back, keys.left), (*keys.jump, *fire)),
            cls((keys.look_up, keys.turn_right, keys.look_down, keys.turn_left), ("Enter",)),
        )

    @property
    def ways_named(self) -> str:
        up, right, down, left = self.ways
        return "Arrows" if up[:1] == ("Up",) else hints.named(up, left, down, right)


class Gesture(NamedTuple):
    step: Step | None = None
    is_repeat: bool = False
    """The step comes from a key that is being held."""
    is_confirming: bool = False
    pointer: tuple[float, float] | None = None
    """Only in a frame in which the mouse did something."""
    is_clicking: bool = False
    is_letting_go: bool = False


class Hand:
    def __init__(self) -> None:
        self._held: Step | None = None
        self._repeats_at = 0.0
        self._mouse: tuple[float, float] | None = None

    def gesture(self, app: App, keysets: Sequence[Keyset], has_mouse: bool) -> Gesture:
        inputs = app.ui.inputs
        ways = {step: sum((each.ways[index] for each in keysets), ()) for index, step in enumerate(STEPS)}
        step = next((step for step, binding in ways.items() if inputs.was_pressed(binding)), None)
        is_repeat = (
            not step and app.now >= self._repeats_at and bool(self._held and inputs.is_down(ways[self._held]))
        )
        if step or is_repeat:
            self._held, self._repeats_at = (
                step or self._held,
                app.now + (_REPEAT_AFTER_S if step else _REPEAT_EVERY_S),
            )
        keyed = Gesture(
            self._held if step or is_repeat else None,
            is_repeat,
            any(inputs.was_pressed(each.confirm) for each in keysets),
        )
        is_clicking, is_letting_go = LEFT_BUTTON in inputs.pressed, LEFT_BUTTON in inputs.released
        has_moved, self._mouse = self._mouse not in (None, inputs.mouse), inputs.mouse
        if not (has_mouse and (is_clicking or is_letting_go or has_moved)):
            return keyed
        return keyed._replace(pointer=inputs.mouse, is_clicking=is_clicking, is_letting_go=is_letting_go)


def stepped(place: tuple[int, int], step: Step | None, size: int) -> tuple[int, int]:
    """Within a square grid."""
    across, up = (max(0, min(size - 1, at + by)) for at, by in zip(place, step or (0, 0), strict=True))
    return across, up
