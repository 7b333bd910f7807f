"""Arrows and circles on the board. They are drawn flat over it, so that no piece can hide them."""

import functools
import itertools
import math
from collections.abc import Iterable, Sequence

import chess

from fpschess.render.camera import Camera
from fpschess.render.scene import Rgba
from fpschess.render.things.board import centre_of
from fpschess.ui import theme
from fpschess.ui.widgets import Ui

Squares = tuple[chess.Square, chess.Square]
"""Of an arrow's tail and tip. The same square twice is a circle."""
_Spot = tuple[float, float]
_Line = tuple[_Spot, _Spot]

_TAIL_GAP, _TIP_GAP, _BARB, _RADIUS = 0.15, 0.25, 0.36, 0.44  # in squares
_BARB_RAD = 0.62
_CIRCLE_SIDES = 24
_CHALLENGE = (theme.INK, 16), (theme.TEXT, 13), (theme.ARROW, 9)


def draw_challenge(ui: Ui, camera: Camera, squares: Squares, grown: float) -> None:
    """`grown` runs from 0 to 1 as it reaches out."""
    _stroke(ui, _projected(camera, ui.screen[2:], _arrow(squares, grown), 0.15), _CHALLENGE)


def draw_shape(ui: Ui, camera: Camera, squares: Squares, color: Rgba) -> None:
    width = 4 if squares[0] == squares[1] else 8
    _stroke(ui, _shape(camera, ui.screen[2:], squares), ((theme.INK, width + 2), (color, width)))


def _stroke(ui: Ui, lines: Sequence[_Line], strokes: Iterable[tuple[Rgba, float]]) -> None:
    for color, width in strokes:
        for start, end in lines:
            ui.canvas.line(start, end, color, width)


@functools.lru_cache(maxsize=64)
def _shape(camera: Camera, size: _Spot, squares: Squares) -> list[_Line]:
    return _projected(
        camera, size, _circle(squares[0]) if squares[0] == squares[1] else _arrow(squares, 1), 0
    )


def _projected(camera: Camera, size: _Spot, lines: Iterable[_Line], height: float) -> list[_Line]:
    ends = ([camera.project((x, height, z), size) for x, z in line] for line in lines)
    return [(start, end) for start, end in ends if start and end]


def _arrow(squares: Squares, grown: float) -> list[_Line]:
    (x, _, z), (far_x, _, far_z) = map(centre_of, squares)
    heading, least = math.atan2(far_x - x, far_z - z), _TAIL_GAP + _BARB
    tip = _along((x, z), heading, least + (math.hypot(far_x - x, far_z - z) - _TIP_GAP - least) * grown)
    barbs = (_along(tip, heading + turn, -_BARB) for turn in (-_BARB_RAD, _BARB_RAD))
    return [(end, tip) for end in (_along((x, z), heading, _TAIL_GAP), *barbs)]


def _circle(square: chess.Square) -> Iterable[_Line]:
    x, _, z = centre_of(square)
    turns = (math.tau * corner / _CIRCLE_SIDES for corner in range(_CIRCLE_SIDES + 1))
    return itertools.pairwise(_along((x, z), turn, _RADIUS) for turn in turns)


def _along(start: _Spot, heading: float, far: float) -> _Spot:
    return start[0] + far * math.sin(heading), start[1] + far * math.cos(heading)
