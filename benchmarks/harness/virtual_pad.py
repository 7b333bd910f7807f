"""One of SDL's virtual pads. The window gets the same events from it as from one that is plugged in."""

import ctypes
from typing import Any

from fpschess.store.keys import PAD_BUTTONS, TRIGGERS
from fpschess.ui.sdl import library

_GAME_CONTROLLER, _AXES, _BUTTONS = 1, 6, 15
_FULL = 32767
_Rumble = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16)


class _Description(ctypes.Structure):
    """An `SDL_VirtualJoystickDesc`."""

    _fields_ = (
        *((name, ctypes.c_uint16) for name in ("version", "type", "axes", "buttons", "hats")),
        *((name, ctypes.c_uint16) for name in ("vendor", "product", "padding")),
        *((name, ctypes.c_uint32) for name in ("button_mask", "axis_mask")),
        ("name", ctypes.c_char_p),
        *((name, ctypes.c_void_p) for name in ("userdata", "update", "set_player_index")),
        ("rumble", _Rumble),
        *((name, ctypes.c_void_p) for name in ("rumble_triggers", "set_led", "send_effect")),
    )


class VirtualPad:
    def __init__(self, name: str = "Virtual pad", usb_id: tuple[int, int] = (0, 0)) -> None:
        """The window's pads must be open. Keep it until it is unplugged: SDL calls back into it."""
        self.rumbles: list[float] = []
        self._sdl: Any = library()
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self._description = _Description(1, _GAME_CONTROLLER, _AXES, _BUTTONS, 0, *usb_id)
        self._description.name, self._description.rumble = name.encode(), _Rumble(self._note_rumble)
        index = self._sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(self._description))
        self._joystick = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(index))

    def hold(self, button: str, is_down: bool = True) -> None:
        if button in TRIGGERS:
            self._set_axis(4 + TRIGGERS.index(button), 1 if is_down else -1)
        else:
            self._sdl.SDL_JoystickSetVirtualButton(self._joystick, PAD_BUTTONS.index(button), is_down)

    def tilt(self, stick: int, across: float, up: float) -> None:
        self._set_axis(2 * stick, across)
        self._set_axis(2 * stick + 1, -up)

    def unplug(self) -> None:
        own = self._sdl.SDL_JoystickInstanceID(self._joystick)
        numbers = [*map(self._sdl.SDL_JoystickGetDeviceInstanceID, range(self._sdl.SDL_NumJoysticks()))]
        if own in numbers:
            self._sdl.SDL_JoystickDetachVirtual(numbers.index(own))
            self._sdl.SDL_JoystickClose(self._joystick)
            self._joystick = ctypes.c_void_p()

    def _set_axis(self, axis: int, value: float) -> None:
        self._sdl.SDL_JoystickSetVirtualAxis(self._joystick, axis, ctypes.c_int16(round(value * _FULL)))

    def _note_rumble(self, _: object, low: int, high: int) -> int:
        self.rumbles += [low / 0xFFFF] * bool(low)
        return 0
