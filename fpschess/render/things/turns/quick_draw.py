"""Quick draw's lamp, and the pistols that the two pieces hold."""

import functools
import math
from collections.abc import Iterator

from battle.arena.geometry import Point
from battle.quick_draw.state import Color, Lamp
from fpschess.render.scene import Material, Pattern, Rgb, Thing, glow, placement, solid, stretched
from fpschess.render.things import guns
from fpschess.render.things.duellists import BRASS

GLOBE, GLOBE_RADIUS = (0.0, 2.25, -1.2), 0.85
COLORS: dict[Color, Rgb] = {"blue": (0.2, 0.5, 1.0), "yellow": (1.0, 0.88, 0.15), "red": (1.0, 0.16, 0.12)}
"""As shown."""

_UNLIT = Material((0.02, 0.02, 0.025), gloss=1.0)
_GUN_HEIGHT, _GUN_SCALE, _BARREL = 0.8, 2.2, 1.2


@functools.cache
def lamp_post() -> tuple[Thing, ...]:
    x, y, z = GLOBE
    parts = (0.0, 0.7, 0.12), (0.12, 0.4, 0.12), (0.24, 0.1, y - 1.0), (y - GLOBE_RADIUS - 0.08, 0.42, 0.2)
    return tuple(
        solid("cylinder", placement((x, foot, z), (radius, height, radius)), BRASS)
        for foot, radius, height in parts
    )


def globe(lamp: Lamp) -> Thing:
    if lamp == "dark":
        return solid("ball", placement(GLOBE, GLOBE_RADIUS), _UNLIT)
    red, green, blue = (1.6 * each**2.2 for each in COLORS[lamp])
    return solid(
        "ball",
        placement(GLOBE, GLOBE_RADIUS),
        Material((red, green, blue), rim=(4 * red, 4 * green, 4 * blue)),
    )


def light(lamp: Lamp) -> Iterator[Thing]:
    """What the globe throws on the board."""
    if lamp != "dark":
        yield glow("square", placement((0, 0.01, 0), 4.0), (*COLORS[lamp], 0.75), Pattern.HAZE)


def pistol(holder: Point, kick: float) -> Iterator[Thing]:
    """It points at the middle. `kick` runs down from 1 after a shot."""
    way = -math.copysign(1, holder[0])
    at = holder[0] + way * (0.6 - 0.2 * kick), _GUN_HEIGHT + 0.1 * kick, holder[2] + 0.1
    yield from guns.gun("revolver", placement(at, _GUN_SCALE, -way * math.pi / 2))


def tracer(holder: Point, strength: float, is_true: bool) -> Thing:
    """To the other piece or, for a foul, into the board."""
    way, (x, _, z) = -math.copysign(1, holder[0]), holder
    start = x + way * _BARREL, _GUN_HEIGHT + 0.1, z + 0.1
    end = (-x, _GUN_HEIGHT, z) if is_true else (x + way * 2 * _BARREL, 0.0, z)
    return glow("cylinder", stretched(start, end, 0.04 * strength + 0.005), (1.0, 0.85, 0.4, strength))
