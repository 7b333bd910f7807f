"""Turns vertical sync on and off.

pygame can choose it only when a window is made, and then fails where it is not offered. SDL can
change it at any time, so this calls the SDL that pygame has already loaded.
"""

import ctypes
import logging
import sys

import pygame.display

log = logging.getLogger(__name__)


def set_vsync(is_on: bool) -> bool:
    """Says whether it worked. Where it does not, the frame cap alone sets the pace."""
    try:
        # Outside Windows, looking a name up in a library searches those that it is linked to as well.
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
        return bool(sdl.SDL_GL_SetSwapInterval(int(is_on)) == 0)
    except (OSError, AttributeError) as error:
        log.info("Vertical sync cannot be set: %s", error)
        return False
