"""Surfaces made from filtered noise. Each is an array of sRGB bytes whose edges tile."""

import functools
import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from assets.shapes import Floats

Pixels = NDArray[np.uint8]
Rgb = tuple[int, int, int]

SIZE = 256
BOARD_SQUARE_PX = 112
BOARD_RIM_PX = 64
ENGRAVINGS = ("milled",)
"""These are grey, and only shade a surface that has a colour of its own."""


def _noise(seed: int, roughness: float, stretch: float = 1.0) -> Floats:
    """With a spread of 1. Lower roughness is smoother; `stretch` draws it out along the rows."""
    down, along = np.fft.fftfreq(SIZE)[:, None], np.fft.rfftfreq(SIZE)[None, :] * stretch
    spectrum = np.fft.rfft2(np.random.default_rng(seed).standard_normal((SIZE, SIZE)))
    field = np.fft.irfft2(spectrum * (np.hypot(down, along) + 0.004) ** (roughness - 2))
    return np.asarray((field - field.mean()) / field.std())


def _painted(shade: Floats, dark: Rgb, light: Rgb) -> Pixels:
    palette = np.linspace(dark, light, 256).astype(np.uint8)
    return palette.take((np.clip(shade, 0, 1) * 255).astype(np.uint8), axis=0)


@functools.cache
def _grain() -> Floats:
    rings = np.sin(np.arange(SIZE)[:, None] * math.tau * 14 / SIZE + 3.5 * _noise(1, 0.0, 4))
    return np.asarray(0.55 + 0.09 * rings + 0.13 * _noise(2, 1.1, 18))


@functools.cache
def _veins() -> Floats:
    diagonal = np.add.outer(np.arange(SIZE), np.arange(SIZE)) * math.tau / SIZE
    vein = np.exp(-9 * np.abs(np.sin(diagonal + 1.1 * _noise(3, 0.25))))
    return np.asarray(0.74 - 0.3 * vein + 0.09 * _noise(4, 0.7))


def _blocks(seed: int, rows: int, columns: int, is_staggered: bool) -> tuple[Floats, Floats]:
    """For each pixel: its block's own random shade, and how far it is from a joint, up to 1."""
    height, width = SIZE // rows, SIZE // columns
    y, x = np.mgrid[:SIZE, :SIZE]
    x = (x + (y // height % 2) * is_staggered * width // 2) % SIZE
    inset = np.minimum(
        np.minimum(x % width, width - 1 - x % width), np.minimum(y % height, height - 1 - y % height)
    )
    shades = np.random.default_rng(seed).uniform(-1, 1, (rows, columns))
    return shades[y // height, x // width], np.clip(inset / 2.0, 0, 1)


def _stone() -> Pixels:
    shade, inset = _blocks(5, 8, 4, is_staggered=True)
    return _painted(
        (0.68 + 0.13 * shade + 0.08 * _noise(6, 1.1)) * (0.35 + 0.65 * inset), (84, 74, 66), (226, 208, 180)
    )


def _flagstones() -> Pixels:
    shade, inset = _blocks(7, 4, 4, is_staggered=False)
    is_light = np.add.outer(np.arange(SIZE) // (SIZE // 4), np.arange(SIZE) // (SIZE // 4)) % 2
    face = 0.40 + 0.36 * is_light + 0.05 * shade + 0.045 * _noise(8, 1.0)
    return _painted(face * (0.4 + 0.6 * inset), (52, 54, 62), (222, 212, 194))


def _planks() -> Pixels:
    shade, inset = _blocks(9, 8, 1, is_staggered=True)
    return _painted((_grain() + 0.14 * shade) * (0.3 + 0.7 * inset), (66, 42, 24), (196, 146, 92))


def _board() -> Pixels:
    """Squares of pale marble and of walnut, inside a rim of darker wood with a line of brass."""
    side, rim = BOARD_SQUARE_PX, BOARD_RIM_PX
    whole = 8 * side + 2 * rim
    frame = np.tile(_painted(_grain(), (44, 26, 18), (92, 56, 34)), (whole // SIZE, whole // SIZE, 1))
    pixels, outward = frame.copy(), np.abs(np.arange(whole) - (whole - 1) / 2)
    for side_of_rim in (slice(0, rim), slice(-rim, None)):  # the grain turns, at a mitre
        is_turned = (outward[None, side_of_rim] > outward[:, None])[..., None]
        pixels[:, side_of_rim] = np.where(
            is_turned, frame[side_of_rim].transpose(1, 0, 2), frame[:, side_of_rim]
        )
    pixels[rim - 5 : 5 - rim, rim - 5 : 5 - rim] = (196, 154, 84)
    pixels[rim - 2 : 2 - rim, rim - 2 : 2 - rim] = (40, 26, 18)
    marble, walnut = (
        _painted(_veins(), (150, 132, 104), (212, 192, 154)),
        _painted(_grain(), (80, 46, 30), (142, 92, 56)),
    )
    chance = np.random.default_rng(10)
    for row in range(8):
        for column in range(8):
            top, left = chance.integers(SIZE - side, size=2)
            cut = (walnut if (row + column) % 2 else marble)[top : top + side, left : left + side]
            pixels[rim + row * side :, rim + column * side :][:side, :side] = np.rot90(cut, row)
    return pixels


def _banner() -> Pixels:
    """Blue cloth, strewn with golden lozenges."""
    y, x = np.abs(np.mgrid[:SIZE, :SIZE] % (SIZE // 2) - SIZE // 4)
    folds = 0.55 + 0.25 * np.sin(np.arange(SIZE) * math.tau * 3 / SIZE) + 0.05 * _noise(12, 1.6)
    is_gold = (1.6 * x + y < 36)[..., None]
    return np.where(
        is_gold,
        _painted(folds, (170, 120, 40), (250, 210, 110)),
        _painted(folds, (18, 36, 96), (52, 92, 190)),
    )


def _milled() -> Pixels:
    """The edge of one draughtsman, in grey: a ribbed band between two grooves, and shade where it ends."""
    along = (np.arange(SIZE // 2) + 0.5) / (SIZE // 2)
    height = np.abs(along - 0.5)[:, None]
    ribs = 0.88 + 0.09 * np.sin(along * math.tau * 4)
    grooves = 0.4 * np.exp(-(((height - 0.2) / 0.025) ** 2)) + 0.62 * (2 * height) ** 10
    from_above = 0.9 + 0.2 * (along[:, None] - 0.5) * (2 * height) ** 2
    return _painted((np.where(height < 0.18, ribs, 1.0) - grooves) * from_above, (0, 0, 0), (255, 255, 255))


_MAKERS: dict[str, Callable[[], Pixels]] = {
    "banner": _banner,
    "board": _board,
    "flagstones": _flagstones,
    "hedge": lambda: _painted(0.5 + 0.24 * _noise(11, 1.55), (20, 44, 22), (112, 156, 66)),
    "marble": lambda: _painted(_veins(), (150, 146, 142), (244, 240, 230)),
    "milled": _milled,
    "planks": _planks,
    "stone": _stone,
    "wood": lambda: _painted(_grain(), (92, 58, 36), (176, 126, 82)),
}


def texture_pixels(name: str) -> Pixels:
    return np.ascontiguousarray(_MAKERS[name]())
