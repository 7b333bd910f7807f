"""What pygame does not offer, asked of the SDL that it has already loaded."""

import ctypes
import functools
import logging
import sys

import pygame.display

log = logging.getLogger(__name__)


@functools.cache
def library() -> ctypes.CDLL:
    if sys.platform == "win32":
        # A package has two files of that name, and loading by name would start the one that is not in use.
        loaded = ctypes.WinDLL("kernel32").GetModuleHandleW
        loaded.restype = ctypes.c_void_p
        return ctypes.CDLL("SDL2.dll", handle=loaded("SDL2.dll"))
    # Looking a name up in a library searches those that it is linked to as well.
    return ctypes.CDLL(pygame.display.__file__)


def set_vsync(is_on: bool) -> bool:
    """Says whether it worked. Where it does not, the frame cap alone sets the pace.

    pygame can choose it only when a window is made, and then fails where it is not offered.
    """
    return _call("SDL_GL_SetSwapInterval", int(is_on)) == 0


def set_relative_mouse(is_on: bool) -> None:
    """Hides the pointer, and reports movements without end. pygame offers it only with `display.set_mode`."""
    if _call("SDL_SetRelativeMouseMode", int(is_on)) != 0:
        log.info("This display cannot report the mouse's movements alone")


def drawable_width() -> int | None:
    """In pixels, of the window that is being drawn in. It changes on the way to or from a HiDPI display."""
    try:
        current, width = library().SDL_GL_GetCurrentWindow, ctypes.c_int()
        current.restype = ctypes.c_void_p
        library().SDL_GL_GetDrawableSize(ctypes.c_void_p(current()), ctypes.byref(width), None)
    except (OSError, AttributeError) as error:
        log.info("The drawable size cannot be read: %s", error)
        return None
    return width.value or None


def usable_area() -> pygame.Rect | None:
    """Of the first display, without its taskbar, dock or panels."""
    area = (ctypes.c_int * 4)()
    return pygame.Rect(*area) if _call("SDL_GetDisplayUsableBounds", 0, area) == 0 else None


def display_dpi() -> float | None:
    """Of the first display. On Windows it is 96 times the scale that the player has chosen."""
    dpi = ctypes.c_float()
    return dpi.value if _call("SDL_GetDisplayDPI", 0, None, ctypes.byref(dpi), None) == 0 else None


def character_at(scancode: int) -> str:
    """What that key types in the player's layout, or nothing if it is no such key."""
    key = _call("SDL_GetKeyFromScancode", scancode) or 0
    return chr(key) if ord(" ") < key <= sys.maxunicode else ""


def pad_type(index: int) -> int | None:
    """An `SDL_GameControllerType`, which tells what is printed on its buttons."""
    return _call("SDL_GameControllerTypeForIndex", index)


def _call(function: str, *arguments: object) -> int | None:
    try:
        return int(getattr(library(), function)(*arguments))
    except (OSError, AttributeError) as error:
        log.info("SDL cannot be asked: %s", error)
        return None
