"""One texture that holds every line of text and every icon on the screen, as coverage."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import moderngl
import pygame

SIZE = 2048
_GAP = 3


class Patch(NamedTuple):
    width: int
    height: int
    uv: tuple[float, float, float, float]
    """Its centre and half size in the texture."""


SOLID = (2 / SIZE, 2 / SIZE, 0.0, 0.0)


class Atlas:
    """Fills shelf by shelf. It starts afresh between two frames, when a frame might no longer fit."""

    def __init__(self, context: moderngl.Context) -> None:
        self.texture = context.texture((SIZE, SIZE), 1)
        self.version = self._first_frame_y = 0
        self._patches: dict[Hashable, Patch] = {}
        self._clear()

    def patch(self, key: Hashable, paint: Callable[[], pygame.Surface]) -> Patch:
        if (patch := self._patches.get(key)) is None:
            patch = self._patches[key] = self._add(paint())
        return patch

    def tidy(self) -> None:
        if self._y > SIZE * 0.7 and self._y > self._first_frame_y * 1.2:
            self._clear()
        elif not self._first_frame_y:
            self._first_frame_y = self._y

    def _clear(self) -> None:
        self.texture.write(bytes(SIZE * SIZE))
        self.texture.write(b"\xff" * 16, (0, 0, 4, 4))
        self._patches.clear()
        self._x, self._y, self._shelf_height, self._first_frame_y = 4 + _GAP, _GAP, 4, 0
        self.version += 1

    def _add(self, surface: pygame.Surface) -> Patch:
        width, height = min(surface.width, SIZE - 2 * _GAP), surface.height
        if self._x + width + _GAP > SIZE:
            self._x, self._y, self._shelf_height = _GAP, self._y + self._shelf_height + _GAP, 0
        x, y = self._x, self._y
        if not width or y + height > SIZE:
            return Patch(0, height, SOLID)
        coverage = pygame.image.tobytes(surface.subsurface(0, 0, width, height), "RGBA")[3::4]
        self.texture.write(coverage, (x, y, width, height))
        self._x, self._shelf_height = x + width + _GAP, max(self._shelf_height, height)
        return Patch(
            width,
            height,
            ((x + width / 2) / SIZE, (y + height / 2) / SIZE, width / 2 / SIZE, height / 2 / SIZE),
        )
