"""A pad's cursor on the board. Up is away from the camera, wherever that is."""

import itertools
import math

import chess

from fpschess.render.camera import Camera
from fpschess.render.things.board import centre_of
from fpschess.ui import theme
from fpschess.ui.devices.repeating import STEPS, Step, stepped
from fpschess.ui.widgets import Ui

_CORNERS = (-1, -1), (-1, 1), (1, 1), (1, -1)
_REACH, _ARM = 0.48, 0.2


def stepped_square(square: chess.Square, step: Step | None) -> chess.Square:
    """As White sees the board."""
    return chess.square(*stepped((chess.square_file(square), chess.square_rank(square)), step, 8))


def moved(square: chess.Square, step: Step | None, camera: Camera) -> chess.Square:
    if step is None:
        return square
    quarters = round(camera.yaw / (math.pi / 2))
    return stepped_square(square, STEPS[(STEPS.index(step) - quarters) % len(STEPS)])


def draw_cursor(ui: Ui, square: chess.Square, camera: Camera) -> None:
    """Four corners over the picture, so that no piece hides it and a step costs no new scene."""
    x, _, z = centre_of(square)
    strokes = [
        [
            camera.project((x + across * wide, 0.0, z + along * deep), ui.screen[2:])
            for wide, deep in ((_REACH, _ARM), (_REACH, _REACH), (_ARM, _REACH))
        ]
        for across, along in _CORNERS
    ]
    for color, width in ((theme.INK, 8), (theme.CURSOR, 4)):
        for start, end in (pair for points in strokes for pair in itertools.pairwise(points)):
            if start and end:
                ui.canvas.line(start, end, color, width)
