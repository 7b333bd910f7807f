"""An action that comes again and again while it is held, as a key's letter does."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.layouts import STEP_ACTIONS, Action

ValueT = TypeVar("ValueT")
Step = tuple[int, int]
"""To the right, and up."""

STEPS: tuple[Step, ...] = (0, 1), (1, 0), (0, -1), (-1, 0)
STEPPING: Mapping[Action, Step] = dict(zip(STEP_ACTIONS, STEPS, strict=True))
BROWSING: Mapping[Action, int] = {"previous": -1, "next": 1}

_AFTER_S, _EVERY_S = 0.3, 0.09


class Repeating(Generic[ValueT]):
    def __init__(self, meanings: Mapping[Action, ValueT]) -> None:
        self.is_repeat = False
        """Of what `read` gave last."""
        self._meanings = meanings
        self._held: Action | None = None
        self._repeats_at = 0.0

    def read(self, actions: Actions, now: float) -> ValueT | None:
        """Once a frame. Only what it has seen go down repeats."""
        begun = next(filter(actions.begins, self._meanings), None)
        self._held = begun or (self._held if self._held and actions.holds(self._held) else None)
        self.is_repeat = not begun
        if self._held is None or not (begun or now >= self._repeats_at):
            return None
        self._repeats_at = now + (_AFTER_S if begun else _EVERY_S)
        return self._meanings[self._held]


def stepped(place: tuple[int, int], step: Step | None, size: int) -> tuple[int, int]:
    """Within a square grid."""
    across, up = (max(0, min(size - 1, at + by)) for at, by in zip(place, step or (0, 0), strict=True))
    return across, up
