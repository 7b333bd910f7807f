"""Flat drawing over the scene: rounded boxes, lines, text and icons.

Callers work in interface units, which `scale` turns into pixels, so everything is sharp at any size.
"""

import bisect
import functools
import math
from typing import Literal, NamedTuple

import pygame

from fpschess.render.flat import fonts
from fpschess.render.flat.atlas import SOLID, Atlas, Patch
from fpschess.render.flat.icons import paint_icon, paint_symbol
from fpschess.render.flat.quads import Quad, Quads, box_quads, quad
from fpschess.render.gpu import Gpu
from fpschess.render.scene import Rgba, Viewport

Align = Literal["left", "centre", "right"]

_ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_REMEMBERED = 256  # of each kind of shape: most of a frame is as it was in the last


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, point: tuple[float, float]) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, by: float) -> "Rect":
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def below(self, y: float) -> "Rect":
        return Rect(self.x, y, self.width, self.bottom - y)

    def centred(self, width: float, height: float) -> "Rect":
        return Rect(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)

    def columns(self, count: int, gap: float = 10) -> list["Rect"]:
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + index * (width + gap), self.y, width, self.height) for index in range(count)]


class Style(NamedTuple):
    size: float
    weight: fonts.Weight = "regular"


class Canvas:
    def __init__(self, gpu: Gpu) -> None:
        self.scale = 1.0
        self._atlas = Atlas(gpu.context)
        self._quads = Quads(gpu)

    def begin(self, scale: float) -> None:
        self.scale = scale
        self._quads.begin()
        self._atlas.tidy()

    def enter(self, viewport: Viewport) -> None:
        """What is drawn from now on is placed from that one's corner, and ends at its edges."""
        self._quads.enter(viewport)

    def finish(self) -> bool:
        """Says whether this frame differs from the last."""
        return self._quads.finish(self._atlas.version)

    @property
    def has_haze(self) -> bool:
        return self._quads.has_haze

    def draw_haze(self, size: tuple[int, int]) -> None:
        self._quads.draw_haze(size)

    def draw(self, size: tuple[int, int]) -> None:
        self._atlas.texture.use(0)
        self._quads.draw(size)

    def warm_up(self, size: tuple[int, int]) -> None:
        self._atlas.texture.use(0)
        self._quads.warm_up(size)

    def box(self, rect: Rect, color: Rgba, radius: float = 0, outline: float = 0, blur: float = 0) -> None:
        for each in _box(self.scale, rect, color, (radius, outline, blur)):
            self._quads.add(each)

    def disc(self, centre: tuple[float, float], radius: float, color: Rgba, outline: float = 0) -> None:
        self._quads.add(_disc(self.scale, centre, radius, color, outline))

    def line(
        self, start: tuple[float, float], end: tuple[float, float], color: Rgba, width: float = 2
    ) -> None:
        self._quads.add(_line(self.scale, start, end, color, width))

    def icon(self, name: str, centre: tuple[float, float], size: float, color: Rgba) -> None:
        size_px = round(size * self.scale)
        self._paste(
            self._atlas.patch((name, size_px), lambda: paint_icon(name, size_px)), centre, color, "centre"
        )

    def symbol(self, name: str, centre: tuple[float, float], size: float, lines: Rgba, inside: Rgba) -> None:
        for is_inside, color in ((False, lines), (True, inside)):
            key = name, round(size * self.scale), is_inside
            self._paste(
                self._atlas.patch(key, functools.partial(paint_symbol, *key)), centre, color, "centre"
            )

    def text(
        self, text: str, at: tuple[float, float], style: Style, color: Rgba, align: Align = "left"
    ) -> float:
        """One line, whose middle is at that height. Returns its width."""
        key = text, round(style.size * self.scale), style.weight
        patch = self._atlas.patch(key, lambda: _paint_text(*key))
        self._paste(patch, at, color, align)
        return patch.width / self.scale

    def width(self, text: str, style: Style) -> float:
        return _width_px(text, round(style.size * self.scale), style.weight) / self.scale

    def shortened(self, text: str, style: Style, width: float) -> str:
        if self.width(text, style) <= width:
            return text
        return text[: max(0, self.fitting(text, style, width - self.width("…", style)))].rstrip() + "…"

    def wrapped(self, text: str, style: Style, width: float) -> list[str]:
        lines = []
        for rest in text.split("\n"):
            while self.width(rest, style) > width and len(rest) > 1:
                fitting = max(1, self.fitting(rest, style, width))
                space = rest.rfind(" ", 0, fitting + 1)
                cut = space if space > 0 else fitting
                lines.append(rest[:cut])
                rest = rest[cut:].lstrip(" ")
            lines.append(rest)
        return lines

    def fitting(self, text: str, style: Style, width: float) -> int:
        """How many characters fit."""
        return (
            bisect.bisect(range(len(text) + 1), width, key=lambda count: self.width(text[:count], style)) - 1
        )

    def _paste(self, patch: Patch, at: tuple[float, float], color: Rgba, align: Align) -> None:
        if patch.width:
            self._quads.add(_pasted(self.scale, patch, at, color, align))


@functools.lru_cache(maxsize=_REMEMBERED)
def _box(scale: float, rect: Rect, color: Rgba, edge: tuple[float, float, float]) -> tuple[Quad, ...]:
    left, top = round(rect.x * scale), round(rect.y * scale)
    half_x, half_y = (round(rect.right * scale) - left) / 2, (round(rect.bottom * scale) - top) / 2
    if half_x <= 0 or half_y <= 0:
        return ()
    radius, outline, blur = edge
    shape = min(radius * scale, half_x, half_y), outline and max(1, outline * scale), 0, max(1, blur * scale)
    return tuple(box_quads((left + half_x, top + half_y, half_x, half_y), color, shape))


@functools.lru_cache(maxsize=_REMEMBERED)
def _disc(scale: float, centre: tuple[float, float], radius: float, color: Rgba, outline: float) -> Quad:
    x, y, radius = centre[0] * scale, centre[1] * scale, radius * scale
    return quad((x, y, radius, radius), SOLID, color, (radius, outline * scale, 0, 1))


@functools.lru_cache(maxsize=_REMEMBERED)
def _line(
    scale: float, start: tuple[float, float], end: tuple[float, float], color: Rgba, width: float
) -> Quad:
    half = width * scale / 2
    x, y = (start[0] + end[0]) / 2 * scale, (start[1] + end[1]) / 2 * scale
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    return quad((x, y, math.dist(start, end) * scale / 2 + half, half), SOLID, color, (half, 0, angle, 1))


@functools.lru_cache(maxsize=_REMEMBERED)
def _pasted(scale: float, patch: Patch, at: tuple[float, float], color: Rgba, align: Align) -> Quad:
    half_x, half_y = patch.width / 2, patch.height / 2
    left, top = round(at[0] * scale - patch.width * _ALIGNMENT[align]), round(at[1] * scale - half_y)
    return quad((left + half_x, top + half_y, half_x, half_y), patch.uv, color, (0, 0, 0, 1))


@functools.lru_cache(maxsize=4096)
def _width_px(text: str, size_px: int, weight: fonts.Weight) -> int:
    return sum(font.size(run)[0] for font, run in fonts.runs(text, size_px, weight))


def _paint_text(text: str, size_px: int, weight: fonts.Weight) -> pygame.Surface:
    main = fonts.font(size_px, weight)
    surface = pygame.Surface((_width_px(text, size_px, weight), main.get_height()), pygame.SRCALPHA)
    x = 0
    for font, run in fonts.runs(text, size_px, weight):
        if width := font.size(run)[0]:
            surface.blit(font.render(run, True, "white"), (x, main.get_ascent() - font.get_ascent()))
            x += width
    return surface
