"""The tell of each tactic, and the shot of those that fire. `share` is how much of the warning has passed."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from pyglm import glm

from battle.arena import tuning
from battle.arena.geometry import Point, ahead_of, angles_to, direction
from battle.arena.state import Fighter
from fpschess.render.camera import Camera
from fpschess.render.scene import Pattern, Rgb, Rgba, Thing, glow, placement, stretched
from fpschess.render.things.effects import EFFECT_LIFE_S, FIRE_COLOR, flare
from fpschess.render.things.fighters import body_placement

FRIENDLY_COLOR, THREAT_COLOR = (0.15, 0.8, 1.0), (1.0, 0.16, 0.1)

_WHITE_HOT = (1.0, 1.0, 0.88)
_OFF_FLOOR_M = 0.04
_NEAREST_M = 0.4
_FLAMES = 7


def beam(camera: Camera, start: Point, end: Point, color: Rgba, width_rad: float) -> Iterator[Thing]:
    """It looks as wide all along, and has a gap at the lens, or it could fill the view."""
    way, length = direction(*angles_to(start, end)), math.dist(start, end)
    abreast = glm.dot(glm.vec3(camera.position) - glm.vec3(start), glm.vec3(way))
    gap = math.sqrt(max(0.0, _NEAREST_M**2 - math.dist(ahead_of(start, way, abreast), camera.position) ** 2))
    for first, last in ((0.0, min(length, abreast - gap)), (max(0.0, abreast + gap), length)):
        if first < last:
            tail, head = ahead_of(start, way, first), ahead_of(start, way, last)
            widths = (width_rad * math.dist(each, camera.position) for each in (tail, head))
            yield glow("box", _tapered(tail, head, *widths), color)


def _tapered(tail: Point, head: Point, tail_width: float, head_width: float) -> glm.mat4x4:
    """A perspective divide narrows the box from one end to the other."""
    ratio = tail_width / head_width
    narrowing = glm.mat4(1, 0, 0, 0, 0, ratio, 0, ratio - 1, 0, 0, 1, 0, 0, 0, 0, 1)
    return glm.mat4(stretched(tail, head, tail_width) @ narrowing)


class Bolt(NamedTuple):
    """A fork, a skewer or a rally's shot, along the path by which it is judged."""

    path: tuple[Point, ...]
    color: Rgb
    at: float

    def glows(self, camera: Camera, now: float) -> Iterator[Thing]:
        left = 1 - (now - self.at) / EFFECT_LIFE_S
        for start, end in itertools.pairwise(self.path):
            yield from beam(camera, start, end, (*self.color, 0.6 * left), 0.026)
            yield from beam(camera, start, end, (*_WHITE_HOT, left), 0.011)
            yield flare(camera, end, min(0.8, 0.12 * math.dist(end, camera.position)), _WHITE_HOT, left)


def fork_lane(
    camera: Camera, line: tuple[Point, Point], reach_m: float, color: Rgb, share: float
) -> Iterator[Thing]:
    """The line, and under it a fenced lane as wide as its reach, which fills from the middle."""
    (x, y, z), (yaw, pitch) = line[0], angles_to(*line)
    yield from beam(camera, *line, (*color, 0.8), 0.012)
    length = min(math.dist(*line), reach_m / max(1e-3, abs(math.sin(pitch)))) * math.cos(pitch)
    floor = x, y - tuning.EYE_HEIGHT_M + _OFF_FLOOR_M, z
    lane = placement(ahead_of(floor, direction(yaw, 0.0), length / 2), 1.0, yaw)
    yield glow("square", glm.scale(lane, glm.vec3(reach_m * share, 1, length / 2)), (*color, 0.33))
    for aside in (-reach_m, reach_m):
        edge = glm.translate(lane, glm.vec3(aside, 0, 0))
        yield glow("square", glm.scale(edge, glm.vec3(0.09, 1, length / 2)), (*color, 0.95))
        yield glow("box", glm.scale(edge, glm.vec3(0.01, 1.1, length)), (*color, 0.45), Pattern.CURTAIN)


def skewer_aim(camera: Camera, muzzle: Point, end: Point, color: Rgb, share: float) -> Iterator[Thing]:
    """The flare shows where it comes from to one who looks straight along it."""
    yield from beam(camera, muzzle, end, (*color, 0.55 + 0.4 * share), 0.007 + 0.009 * share)
    size = (0.04 + 0.06 * share) * math.dist(muzzle, camera.position)
    yield flare(camera, muzzle, size, color, 1.0)
    yield flare(camera, muzzle, size / 2, _WHITE_HOT, 1.0)


def ghost(camera: Camera, name: str, fighter: Fighter) -> Iterator[Thing]:
    """A piece made of light, never red like an enemy behind cover. It thins to nothing for one inside it."""
    x, y, z, color = fighter.x, fighter.y, fighter.z, FRIENDLY_COLOR
    yield glow("square", placement((x, y + _OFF_FLOOR_M, z), 0.95), (*color, 0.9), Pattern.HOOP)
    if (clear_m := math.dist(camera.position, (x, y + tuning.EYE_HEIGHT_M, z)) - 1) > 0:
        yield glow(name, body_placement(fighter, name), (*color, 0.36 * min(1.0, clear_m / 1.5)))


def blaze(camera: Camera, queen: Fighter, share: float, now: float) -> Iterator[Thing]:
    x, y, z = queen.x, queen.y, queen.z
    yield glow("tube", placement((x, y, z), (0.8, 3.2 * share, 0.8)), (*FIRE_COLOR, 0.75), Pattern.CURTAIN)
    for index in range(_FLAMES):
        risen, angle = (1.7 * now + index / _FLAMES) % 1, 2.4 * index
        out = 0.7 - 0.5 * risen
        at = x + out * math.cos(angle), y + 0.5 + 2.4 * risen * share, z + out * math.sin(angle)
        size = min(0.65 * (1 - risen / 2), 0.2 * math.dist(at, camera.position))
        yield flare(camera, at, size, (1.0, 0.85 - 0.6 * risen, 0.1), 1 - risen**2)


def rally_circle(
    spot: tuple[float, float], reach_m: float, top_m: float, color: Rgb, share: float
) -> Iterator[Thing]:
    """It has a wall, since one who stands in it does not see the floor at its feet."""
    at = spot[0], _OFF_FLOOR_M, spot[1]
    yield glow("disc", placement(at, reach_m * share), (*color, 0.38))
    yield glow("tube", placement(at, (reach_m, top_m, reach_m)), (*color, 0.6), Pattern.CURTAIN)
    yield glow("tube", placement(at, (reach_m, 0.1, reach_m)), (*color, 1.0))


def rally_post(
    camera: Camera, post: Point, spot: tuple[float, float], color: Rgb, share: float
) -> Iterator[Thing]:
    """A light on a shaft that rises from the piece, and its aim."""
    yield glow("tube", placement(post, (0.22, -post[1], 0.22)), (*color, 0.7), Pattern.CURTAIN)
    yield from beam(camera, post, (spot[0], 0.0, spot[1]), (*color, 0.25 + 0.35 * share), 0.006)
    size = min(0.9 + 0.9 * share, 0.25 * math.dist(post, camera.position))
    yield flare(camera, post, size, color, 1.0)
    yield flare(camera, post, size / 2, _WHITE_HOT, 1.0)
