"""The crosshair. Its colour lies inside a solid black edge, so one of the two shows on any background."""

import functools

from fpschess.render.flat.canvas import Canvas, Rect
from fpschess.store.settings import AimSettings
from fpschess.ui import theme

_EDGE_COLOR = (0.0, 0.0, 0.0, 0.92)
_EDGE, _STROKE, _GAP, _ARM = 1.5, 2.4, 6.0, 9.0


def draw_crosshair(
    canvas: Canvas, centre: tuple[float, float], aim: AimSettings, recoil: float = 0.0
) -> None:
    """`recoil`, from 0 to about 1, opens it up."""
    color, size = theme.CROSSHAIR_COLORS[aim.crosshair_color], aim.crosshair_size / 100
    gap, stroke = _GAP * size * (1 + recoil), _STROKE * size**0.5
    if aim.crosshair == "cross":
        for edge, arm in _arms(canvas.scale, centre, gap, _ARM * size, stroke):
            canvas.box(edge, _EDGE_COLOR, 1)
            canvas.box(arm, color)
    elif aim.crosshair == "circle":
        radius = gap + _ARM * size
        canvas.disc(centre, radius + _EDGE, _EDGE_COLOR, outline=stroke + 2 * _EDGE)
        canvas.disc(centre, radius, color, outline=stroke)
    dot = 3.2 * size if aim.crosshair == "dot" else 0.7 * stroke
    canvas.disc(centre, dot + _EDGE, _EDGE_COLOR)
    canvas.disc(centre, dot, color)


@functools.lru_cache(maxsize=2)
def _arms(
    scale: float, centre: tuple[float, float], gap: float, length: float, stroke: float
) -> list[tuple[Rect, Rect]]:
    """Each after its edge, and on whole pixels, or the four would differ in thickness."""
    x, y, gap, length, half = (_in_whole_pixels(each, scale) for each in (*centre, gap, length, stroke / 2))
    arms = [
        Rect(x - gap - length, y - half, length, 2 * half),
        Rect(x + gap, y - half, length, 2 * half),
        Rect(x - half, y - gap - length, 2 * half, length),
        Rect(x - half, y + gap, 2 * half, length),
    ]
    return [(arm.inset(-_in_whole_pixels(_EDGE, scale)), arm) for arm in arms]


def _in_whole_pixels(units: float, scale: float) -> float:
    return max(1, round(units * scale)) / scale
