"""The window in this process, with its input from the X server, through xdotool."""

import pygame

from tests.support.window.driver import Driver

_KEYSYMS = {"Enter": "Return", "Left Ctrl": "Control_L", "Left Alt": "Alt_L", "Slash": "slash"}
_FRAMES = 3  # a press, its release, and what they led to
_TYPING_DELAY_MS = 12  # SDL takes a key that is down again within 2 ms for the X server's own repeat


class RealDriver(Driver):
    def __init__(self, launcher, desktop):
        super().__init__(launcher)
        del self.app.window.capture_mouse
        self._desktop, self._id, self._down = desktop, desktop.window(), set()
        self.do("windowmove", self._id, 0, 0, "windowfocus", "--sync", self._id)

    def close(self):
        for release in self._down:
            self._desktop.do(*release)
        super().close()

    def do(self, *command):
        self._desktop.do(*command)
        self.step(_FRAMES)

    def point(self, at):
        self.do("mousemove", "--window", self._id, *(round(each * self.app.ui.canvas.scale) for each in at))

    def mouse(self, kind, button=1):
        self._hold(kind == pygame.MOUSEBUTTONDOWN, "mouse", button)

    def key(self, name, kind=None):
        keysym = _KEYSYMS.get(name, name.lower() if len(name) == 1 else name)
        if kind:
            self._hold(kind == pygame.KEYDOWN, "key", keysym)
        else:
            self.do("key", keysym)

    def type(self, text):
        """All at once, as fast fingers do between two slow frames."""
        self.do("type", "--delay", _TYPING_DELAY_MS, text)
        self.step(len(text))

    def drag(self, start, end, button=1):
        self.point(start)
        self.mouse(pygame.MOUSEBUTTONDOWN, button)
        self.point(end)
        self.mouse(pygame.MOUSEBUTTONUP, button)

    def _hold(self, is_down, device, name):
        (self._down.add if is_down else self._down.discard)((f"{device}up", name))
        self.do(f"{device}{'down' if is_down else 'up'}", name)
