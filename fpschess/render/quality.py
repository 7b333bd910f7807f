"""How much work a picture may take."""

import re
from typing import Literal, NamedTuple

from assets.pieces import COARSE, FINE, Detail

Preset = Literal["auto", "low", "medium", "high"]


class Quality(NamedTuple):
    max_pixels: int
    """A larger window gets a picture of this size, stretched."""
    samples: int
    detail: Detail
    shadow_px: int
    shadow_taps: int
    is_fine: bool
    """Otherwise plain and engraved surfaces are lit only at their corners, and the rest mirror no light."""


DRAFT = Quality(640 * 360, samples=0, detail=COARSE, shadow_px=1024, shadow_taps=1, is_fine=False)
MEDIUM = Quality(1920 * 1080, samples=2, detail=FINE, shadow_px=2048, shadow_taps=5, is_fine=True)
LIGHT = MEDIUM._replace(max_pixels=1280 * 720, samples=0)
HIGH = Quality(3840 * 2160, samples=4, detail=FINE, shadow_px=2048, shadow_taps=12, is_fine=True)
RESTING = MEDIUM._replace(samples=4, detail=Detail(sides=20, steps=2))

_SOFTWARE = re.compile(r"llvmpipe|softpipe|swrast|swiftshader|software|basic render", re.IGNORECASE)


def is_software(gl_renderer: str) -> bool:
    return bool(_SOFTWARE.search(gl_renderer))


class Level(NamedTuple):
    moving: Quality
    still: Quality
    """A slow machine has time for a better picture of a scene that stands still."""


PRESETS = {"low": Level(DRAFT, RESTING), "medium": Level(MEDIUM, MEDIUM), "high": Level(HIGH, HIGH)}
