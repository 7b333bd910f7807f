"""The scene behind the menus."""

import functools
import math

import chess

from fpschess.render.camera import Camera
from fpschess.render.scene import Scene
from fpschess.render.things.board import board_scene, standing
from fpschess.render.things.room import LAMPLIGHT
from fpschess.ui.app import App

_POSITION = "r1bqk2r/pppp1ppp/2n2n2/2b1N3/2B1P3/8/PPPP1PPP/RNBQK2R"


@functools.cache
def _still() -> Scene:
    return board_scene(_camera(0.0), standing(chess.BaseBoard(_POSITION).piece_map()))


@functools.cache
def bare_board() -> Scene:
    """For a game whose position must not be seen. Any other position would be taken for it."""
    return board_scene(_camera(0.0), ())


def _camera(swing: float) -> Camera:
    angle = 0.62 + swing
    return Camera.looking(
        (11.2 * math.sin(angle), 3.5, 11.2 * math.cos(angle)), (0, 0.55, 0.4), 35, shift=0.3
    )


def backdrop(app: App) -> Scene:
    """It drifts where that costs nothing worth having."""
    if not app.renderer.has_drawn:  # the menu is up at once, and the room follows
        return Scene(_camera(0.0), LAMPLIGHT, (), (), is_moving=True)
    if app.renderer.gpu.is_software or app.settings.picture.reduced_motion or not app.window.is_focused:
        return _still()
    return _still()._replace(camera=_camera(0.2 * math.sin(app.now / 9)), is_moving=True)
