"""The pads that are attached, as SDL tells of them, and which device was used last."""

import logging
import os
from collections.abc import Iterator

import pygame
from pygame._sdl2 import controller

from fpschess.match.text import clean
from fpschess.store.keys import PAD_BUTTONS
from fpschess.ui.devices.inputs import Inputs
from fpschess.ui.devices.pad import Make, Pad
from fpschess.ui.sdl import pad_type

log = logging.getLogger(__name__)

_FULL_TILT, _STILL_TILT = 32767, 5000
_MAX_NAME = 60
_MOUSE_FRAMES = 3  # taking or freeing the mouse can report one jump
_MAKES: dict[int | None, Make] = {3: "playstation", 4: "playstation", 7: "playstation", 5: "switch"}
_RAW = {
    pygame.JOYAXISMOTION,
    pygame.JOYHATMOTION,
    pygame.JOYBUTTONDOWN,
    pygame.JOYBUTTONUP,
    pygame.CONTROLLERTOUCHPADMOTION,
}


def is_noise(event: pygame.event.Event) -> bool:
    """A pad at rest sends these all the time. Blocking the raw ones would block the others too."""
    return event.type in _RAW or (
        event.type == pygame.CONTROLLERAXISMOTION and abs(event.value) < _STILL_TILT
    )


class Pads:
    def __init__(self) -> None:
        self.in_use: Pad | None = None
        """None if the keyboard or the mouse was used last."""
        self.gained: list[Pad] = []
        self.lost: Pad | None = None
        """Since the last frame, and only if it was in use."""
        self._pads: dict[int, Pad] = {}
        self._controllers: dict[int, controller.Controller] = {}
        self._mouse_frames = 0

    def __iter__(self) -> Iterator[Pad]:
        return iter(self._pads.values())

    def open(self) -> None:
        """Looking for pads takes a while on some systems, so the first screen does not wait for it."""
        # Or a button that is let go behind another window would stay down.
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        try:
            controller.init()
        except pygame.error as error:
            log.info("No pads: %s", error)
            return
        self._look_for_new()

    def close(self) -> None:
        for number in list(self._pads):
            self._lose(number)
        controller.quit()  # `pygame.quit` forgets to, and no later window would find a pad

    def begin_frame(self) -> None:
        self.gained, self.lost = [], None
        for pad in self:
            pad.pressed.clear()
            pad.was_touched = False

    def is_second_press(self, event: pygame.event.Event) -> bool:
        """Of one pad, within this frame."""
        pad = self._pads.get(event.instance_id) if event.type == pygame.CONTROLLERBUTTONDOWN else None
        return bool(pad and pad.pressed)

    def add(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.CONTROLLERDEVICEADDED:
                self._look_for_new()
            case pygame.CONTROLLERDEVICEREMOVED if event.instance_id in self._pads:
                self._lose(event.instance_id)
            case pygame.CONTROLLERAXISMOTION if pad := self._pads.get(event.instance_id):
                pad.set_axis(event.axis, max(-1.0, event.value / _FULL_TILT))
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                if (pad := self._pads.get(event.instance_id)) and event.button < len(PAD_BUTTONS):
                    pad.set_button(PAD_BUTTONS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN)

    def note_use(self, inputs: Inputs, is_focused: bool) -> None:
        """Once the frame's events are in. Every window hears a pad, and only one must obey it."""
        if not is_focused:
            self.hush()
        for pad in self:
            if pad.was_touched:
                self.in_use, pad.is_taken_up = pad, True
        self._mouse_frames = self._mouse_frames + 1 if any(inputs.motion) else 0
        if inputs.pressed or inputs.strokes or any(inputs.wheel) or self._mouse_frames >= _MOUSE_FRAMES:
            self.in_use = None

    def hush(self) -> None:
        for pad in self:
            pad.hush()

    def _look_for_new(self) -> None:
        """At all of them: an event's own index is stale once another pad has come or gone."""
        for index in filter(controller.is_controller, range(controller.get_count())):
            try:
                # Not by `as_joystick`, which goes by the index that an open pad had when it came.
                if (number := pygame.joystick.Joystick(index).get_instance_id()) not in self._pads:
                    self._controllers[number] = controller.Controller(index)
                    self._pads[number] = _pad_of(self._controllers[number], index)
                    self.gained.append(self._pads[number])
            except pygame.error as error:
                log.info("A pad cannot be opened: %s", error)

    def _lose(self, number: int) -> None:
        pad = self._pads.pop(number)
        pad.hush()
        pad.is_attached = pad.is_taken_up = False
        self._controllers.pop(number).quit()
        if pad is self.in_use:
            self.in_use, self.lost = None, pad


def _pad_of(opened: controller.Controller, index: int) -> Pad:
    def shake(strength: float, seconds: float) -> None:
        if opened.get_init():
            opened.rumble(strength, strength, round(1000 * seconds))

    return Pad(clean(opened.name or "", _MAX_NAME) or "A pad", _MAKES.get(pad_type(index), "xbox"), shake)
