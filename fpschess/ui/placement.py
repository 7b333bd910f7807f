"""Where a window first opens, and how large."""

from typing import NamedTuple

import pygame

from fpschess.ui.sdl import display_dpi, usable_area

_USUAL_SIZE = (1280, 720)
_TITLE_BAR = 32
_GAP = 6


class Monitor(NamedTuple):
    room: pygame.Rect
    """What the inside of a window may cover."""
    scale: float

    @classmethod
    def first(cls) -> "Monitor":
        driver, whole = (
            pygame.display.get_driver(),
            pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0]),
        )
        usable = usable_area() or whole
        # macOS and Wayland count in points, and scale by themselves.
        dpi = (display_dpi() if driver in ("windows", "x11") else None) or 96
        scale = max(1, round(dpi / 24) / 4, whole.height // 1000)
        is_bare = driver == "x11" and usable == whole  # with no panel, it may have no window manager either
        bar = 0 if is_bare else round(_TITLE_BAR * scale)
        return cls(pygame.Rect(usable.x, usable.y + bar, usable.width, usable.height - bar), scale)


def first_place(display: Monitor, half: int | None) -> pygame.Rect:
    """`half` is as in `Placing`."""
    room = display.room
    if half is None:
        wanted = pygame.Rect(0, 0, *(round(each * display.scale) for each in _USUAL_SIZE))
    else:
        room = pygame.Rect(room.x + half * (room.width // 2), room.y, room.width // 2, room.height)
        wanted = pygame.Rect(0, 0, room.width - 2 * _GAP, room.width * 3 // 4)
    return wanted.move_to(center=room.center).clip(room)
