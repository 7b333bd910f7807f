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
    """Otherwise plain surfaces are lit only at their corners, and textured ones reflect no light."""


DRAFT = Quality(640 * 360, samples=0, detail=COARSE, shadow_px=1024, shadow_taps=1, is_fine=False)
MEDIUM = Quality(1920 * 1080, samples=2, detail=FINE, shadow_px=2048, shadow_taps=5, is_fine=True)
HIGH = Quality(3840 * 2160, samples=4, detail=FINE, shadow_px=2048, shadow_taps=12, is_fine=True)
RESTING = MEDIUM._replace(samples=4, detail=Detail(sides=20, steps=2))

_SOFTWARE = re.compile(r"llvmpipe|softpipe|swrast|swiftshader|software|basic render", re.IGNORECASE)


def is_software(gl_renderer: str) -> bool:
    return bool(_SOFTWARE.search(gl_renderer))


def qualities(preset: Preset, is_slow: bool) -> tuple[Quality, Quality]:
    """For a scene that moves, and for one that stands still. A slow machine has time for the second."""
    if preset == "auto":
        preset = "low" if is_slow else "high"
    return {"low": (DRAFT, RESTING), "medium": (MEDIUM, MEDIUM), "high": (HIGH, HIGH)}[preset]
