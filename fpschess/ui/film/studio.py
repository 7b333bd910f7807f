"""A window that nobody sees. Its frames go into a buffer of the film's size, and its sounds into samples."""

import contextlib
import logging
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from fpschess.failure import FailureError
from fpschess.render.quality import HIGH, LIGHT, Quality
from fpschess.render.scene import Scene
from fpschess.store.folders import Folders
from fpschess.store.settings_file import SettingsFile
from fpschess.ui.app import App
from fpschess.ui.film.soundtrack import Soundtrack
from fpschess.ui.window import Placing
from fpschess.wiring.launcher import Launcher

log = logging.getLogger(__name__)

SIZE = 1280, 720

Pixels = NDArray[np.uint8]
"""Rows of RGB, from the top."""

_NO_OPENGL = (
    "Filming needs OpenGL 3.3, which this computer offers neither on a display nor without one. Update the "
    "graphics driver (on Linux, install Mesa: libegl1, libgl1 and libgl1-mesa-dri)."
)


class Studio(App):
    def __init__(self, quality: Quality | None) -> None:
        """It has the default settings and no store, so a film is the same whoever makes it."""
        nowhere = Path(os.devnull)
        launcher = Launcher(Folders.within(nowhere), SettingsFile(nowhere, log.info))
        super().__init__(launcher, Placing(is_hidden=True), home=lambda _: None)
        self.speaker = self.soundtrack = Soundtrack(launcher.settings)
        self._buffer = self.window.context.simple_framebuffer(SIZE)
        self.renderer.divert(self._buffer, quality or (LIGHT if self.renderer.gpu.is_software else HIGH))

    def picture_of(self, frame: Callable[[], Scene]) -> Pixels:
        """`frame` draws as a screen does."""
        pygame.event.clear()  # or the system takes the program for hung
        self.ui.begin(1.0, SIZE)
        self.renderer.draw(frame(), SIZE)
        return np.frombuffer(self._buffer.read(), np.uint8).reshape(SIZE[1], SIZE[0], 3)[::-1]


@contextlib.contextmanager
def open_studio(quality: Quality | None = None) -> Iterator[Studio]:
    """The process must have no other window. Raises FailureError where there is no OpenGL 3.3."""
    os.environ.setdefault("SDL_MAC_BACKGROUND_APP", "1")  # no icon in the Dock, and no taking of the focus
    with contextlib.closing(_on_any_driver(quality)) as studio:
        yield studio


def _on_any_driver(quality: Quality | None) -> Studio:
    # Looking for a display that is not there, Wayland's library complains on standard error.
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        try:
            return Studio(quality)
        except FailureError:
            log.info("The display cannot be filmed on", exc_info=True)
            pygame.display.quit()
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    try:
        return Studio(quality)
    except FailureError as error:
        raise FailureError(f"{_NO_OPENGL} ({error.__cause__})") from error
