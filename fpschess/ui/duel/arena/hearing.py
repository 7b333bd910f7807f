"""Where a thing lies from the camera, and a sound that comes from there."""

import math

from battle.arena.geometry import Point, angles_to
from battle.duel import wrapped
from fpschess.render.camera import Camera
from fpschess.ui.app import App

_HALF_AS_LOUD_M = 14


def bearing(camera: Camera, point: Point) -> float:
    """Clockwise from straight ahead."""
    return wrapped(camera.yaw - angles_to(camera.position, point)[0])


def play_from(app: App, name: str, camera: Camera, source: Point, gain: float = 1.0) -> None:
    distance = math.dist(camera.position, source)
    angle = bearing(camera, source) if distance > 1 else 0.0
    behind = 0.75 if abs(angle) > math.pi / 2 else 1.0
    app.speaker.play(name, "duel", gain * behind / (1 + distance / _HALF_AS_LOUD_M), math.sin(angle))


def warn_from(app: App, name: str, camera: Camera, source: Point) -> None:
    """As loud from any distance, since it must be answered."""
    is_near = math.dist(camera.position, source) <= 1
    app.speaker.play(name, "duel", 1.0, 0.0 if is_near else math.sin(bearing(camera, source)))
