"""An arrow from one square to another. It is drawn flat over the board, so that no piece can hide it."""

import math

import chess

from fpschess.render.camera import Camera
from fpschess.render.things.board import centre_of
from fpschess.ui import theme
from fpschess.ui.widgets import Ui

_HEIGHT = 0.15
_TAIL_GAP, _TIP_GAP, _BARB = 0.15, 0.25, 0.36  # in squares
_BARB_RAD = 0.62
_STROKES = (theme.INK, 16), (theme.TEXT, 13), (theme.ARROW, 9)


def draw_arrow(ui: Ui, camera: Camera, squares: tuple[chess.Square, chess.Square], grown: float) -> None:
    """`grown` runs from 0 to 1 as it reaches out."""
    (x, _, z), (far_x, _, far_z) = map(centre_of, squares)
    heading, least = math.atan2(far_x - x, far_z - z), _TAIL_GAP + _BARB
    tip = _along((x, z), heading, least + (math.hypot(far_x - x, far_z - z) - _TIP_GAP - least) * grown)
    barbs = (_along(tip, heading + turn, -_BARB) for turn in (-_BARB_RAD, _BARB_RAD))
    places = tip, _along((x, z), heading, _TAIL_GAP), *barbs
    point, *ends = (camera.project((each[0], _HEIGHT, each[1]), ui.screen[2:]) for each in places)
    for color, width in _STROKES:
        for end in ends:
            if point and end:
                ui.canvas.line(end, point, color, width)


def _along(start: tuple[float, float], heading: float, far: float) -> tuple[float, float]:
    return start[0] + far * math.sin(heading), start[1] + far * math.cos(heading)
