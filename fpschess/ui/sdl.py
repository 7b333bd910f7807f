"""Two things that pygame does not offer, asked of the SDL that it has already loaded."""

import ctypes
import functools
import logging
import sys

import pygame.display

log = logging.getLogger(__name__)


@functools.cache
def _sdl() -> ctypes.CDLL:
    # Outside Windows, looking a name up in a library searches those that it is linked to as well.
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)


def set_vsync(is_on: bool) -> bool:
    """Says whether it worked. Where it does not, the frame cap alone sets the pace.

    pygame can choose it only when a window is made, and then fails where it is not offered.
    """
    try:
        return bool(_sdl().SDL_GL_SetSwapInterval(int(is_on)) == 0)
    except (OSError, AttributeError) as error:
        log.info("Vertical sync cannot be set: %s", error)
        return False


def drawable_width() -> int | None:
    """In pixels, of the window that is being drawn in. It changes on the way to or from a HiDPI display."""
    try:
        current, width = _sdl().SDL_GL_GetCurrentWindow, ctypes.c_int()
        current.restype = ctypes.c_void_p
        _sdl().SDL_GL_GetDrawableSize(ctypes.c_void_p(current()), ctypes.byref(width), None)
    except (OSError, AttributeError) as error:
        log.info("The drawable size cannot be read: %s", error)
        return None
    return width.value or None
