"""What one player does in this frame, whichever devices they hold, and what a hint calls each action."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from fpschess.store.bindings import Keys
from fpschess.store.settings import Settings
from fpschess.ui.devices import layouts
from fpschess.ui.devices.inputs import Inputs
from fpschess.ui.devices.labels import button_label, key_label
from fpschess.ui.devices.layouts import Action
from fpschess.ui.devices.pad import LEFT_STICK, RIGHT_STICK, Pad, Stick
from fpschess.ui.devices.sticks import LEVEL, Tilt, response

Device = Pad | Literal["keyboard", "left", "right"]
"""The whole keyboard comes with the mouse. The other two are its halves."""

RADIANS_PER_COUNT = math.radians(0.022)


@dataclass
class Actions:
    settings: Settings
    inputs: Inputs = field(default_factory=Inputs)
    keys: layouts.KeyLayout = layouts.NO_KEYS
    has_mouse: bool = False
    pads: Sequence[Pad] = ()
    pad: Pad | None = None
    """The one in the player's hands, unless those are on the keyboard."""

    def __post_init__(self) -> None:
        self._buttons = layouts.pad_layout(self.settings.buttons) if self.pads else {}

    @classmethod
    def of(cls, device: Device, settings: Settings, inputs: Inputs) -> "Actions":
        if isinstance(device, Pad):
            return cls(settings, pads=(device,), pad=device)
        if device == "keyboard":
            return cls(settings, inputs, layouts.whole_keyboard(settings.keys), has_mouse=True)
        half = settings.left_half if device == "left" else settings.right_half
        return cls(settings, inputs, layouts.half_keyboard(settings.keys, half, device == "left"))

    def with_keys(self, keys: Keys) -> "Actions":
        return replace(self, keys=layouts.whole_keyboard(keys))

    def begins(self, action: Action) -> bool:
        """Only a fresh press counts, even if it was let go again within the frame."""
        return not self.inputs.pressed.isdisjoint(self.keys.codes.get(action, ())) or any(
            not pad.pressed.isdisjoint(self._buttons.get(action, ())) for pad in self.pads
        )

    def holds(self, action: Action) -> bool:
        return not self.inputs.held.isdisjoint(self.keys.codes.get(action, ())) or any(
            not pad.held.isdisjoint(self._buttons.get(action, ())) for pad in self.pads
        )

    def take(self, action: Action) -> bool:
        """As `begins`, and nothing else in this frame will see it."""
        if has_begun := self.begins(action):
            self.inputs.pressed -= self.keys.codes.get(action, frozenset())
            for pad in self.pads:
                pad.pressed.difference_update(self._buttons.get(action, ()))
        return has_begun

    def axis(self, positive: Action, negative: Action) -> int:
        return self.holds(positive) - self.holds(negative)

    @property
    def number(self) -> int:
        """That of the digit key that was pressed, or 0."""
        return next((each for each in range(1, 10) if self.inputs.was_pressed((str(each),))), 0)

    @property
    def has_pressed(self) -> bool:
        """Anything at all."""
        return bool(self.inputs.pressed) or any(pad.pressed for pad in self.pads)

    @property
    def is_holding(self) -> bool:
        """Anything at all, sticks too."""
        return bool(self.inputs.held) or any(pad.held for pad in self.pads) or any((*self.walk, *self.look))

    def drop_presses(self) -> None:
        """They have done their work, and must do nothing more."""
        self.inputs.pressed, self.inputs.strokes = set(), []
        for pad in self.pads:
            pad.pressed.clear()

    @property
    def walk(self) -> Tilt:
        """The left stick's response."""
        return self._response(LEFT_STICK)

    @property
    def look(self) -> Tilt:
        """The right one's."""
        across, up = self._response(RIGHT_STICK)
        return across, -up if self.settings.pad.invert_y else up

    @property
    def mouse_turn(self) -> tuple[float, float]:
        """Radians to the left, and up."""
        aim, (across, down) = self.settings.aim, self.inputs.motion
        per_count = RADIANS_PER_COUNT * aim.sensitivity * self.has_mouse
        return -across * per_count, down * per_count * (1 if aim.invert_y else -1)

    def rumble(self, strength: float, seconds: float) -> None:
        if self.pad and self.settings.pad.rumble:
            self.pad.shake(strength, seconds)

    def names(self, action: Action) -> list[str]:
        """On the device that is in the player's hands."""
        if self.pad:
            return [button_label(each, self.pad.make) for each in self._buttons.get(action, ())]
        return [*map(key_label, self.keys.names.get(action, ()))]

    def name(self, *actions: Action, joint: str = " ") -> str:
        """The first key or button of each."""
        firsts = (names[0] for names in map(self.names, actions) if names)
        return joint.join(each.removeprefix("Left ") if "Shift" in each else each for each in firsts)

    @property
    def walking_name(self) -> str:
        return "Left stick" if self.pad else self._cluster("forward", "left", "back", "right")

    @property
    def aiming_name(self) -> str:
        keys = self._cluster("look_up", "turn_left", "look_down", "turn_right")
        return "Right stick" if self.pad else "Mouse / " * self.has_mouse + keys

    @property
    def stepping_name(self) -> str:
        return "D-pad" if self.pad else self._cluster("step_up", "step_left", "step_down", "step_right")

    def _cluster(self, *ways: Action) -> str:
        if (spaced := self.name(*ways)) == "Up Left Down Right":
            return "Arrows"
        return joined if len(joined := self.name(*ways, joint="")) <= len(ways) else spaced

    def _response(self, stick: Stick) -> Tilt:
        responses = (response(pad.tilt(stick), self.settings.pad.dead_zone) for pad in self.pads)
        return max(responses, key=lambda each: math.hypot(*each), default=LEVEL)
