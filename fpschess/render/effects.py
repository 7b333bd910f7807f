"""Short-lived sights of a duel. Each is a pure function of its age."""

import functools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from pyglm import glm

from battle.arena import tuning
from battle.arena.geometry import Point
from fpschess.render.camera import Camera
from fpschess.render.scene import Material, Pattern, Rgb, Thing, glow, placement, solid, stretched

SHOT_LIFE_S = 0.35

_TRACER_S, _FLASH_S = 0.14, 0.06
_OWN_COLOR, _OTHER_COLOR = (0.55, 0.95, 1.0), (1.0, 0.45, 0.2)
_SHARDS, _SPARKS = 46, 7


class ShotEffect(NamedTuple):
    end: Point
    at: float
    is_own: bool

    def glows(self, camera: Camera, muzzle: Point, now: float) -> Iterator[Thing]:
        """`muzzle` is where the gun is now: the flash and the tracer go along with it."""
        age, color = now - self.at, _OWN_COLOR if self.is_own else _OTHER_COLOR
        # The burst stands a little before what was hit, or that would cut it in half.
        distance = max(0.01, math.dist(self.end, camera.position))
        scale = min(1.0, distance / 6)
        burst = _between(self.end, camera.position, 0.3 * scale / distance)
        if age < _TRACER_S:
            left = 1 - age / _TRACER_S
            tail = _between(muzzle, self.end, 0.02 + 0.5 * (1 - left) ** 3)
            thickness = min(0.022, 0.002 + 0.006 * math.dist(tail, camera.position))
            yield glow("cylinder", stretched(tail, self.end, thickness), (*color, 0.8 * left))
            yield _facing(camera, burst, scale * (0.55 - 0.35 * left), (1.0, 0.9, 0.65), left)
        if age < _FLASH_S:
            size = min(0.4, 0.16 * math.dist(muzzle, camera.position))
            yield _facing(camera, muzzle, size, color, 0.9)
            yield _facing(camera, muzzle, size * 0.55, (1.0, 1.0, 0.9), 1.0)
        for speed in _sparks(self.at):
            yield _facing(
                camera,
                _flown(burst, speed, age * scale),
                0.06 * scale,
                (1.0, 0.8, 0.35),
                1 - age / SHOT_LIFE_S,
            )


@functools.lru_cache(maxsize=8)
def _sparks(seed: float) -> list[Point]:
    chance = random.Random(seed)
    return [(chance.uniform(-3, 3), chance.uniform(0.5, 4), chance.uniform(-3, 3)) for _ in range(_SPARKS)]


def _between(start: Point, end: Point, share: float) -> Point:
    return glm.mix(glm.vec3(start), glm.vec3(end), share).to_tuple()


def shards(base: Point, material: Material, age_s: float) -> Iterator[Thing]:
    """What is left of a fighter that stood there."""
    chance = random.Random(0)
    for _ in range(_SHARDS):
        heading, outward = chance.uniform(0, math.tau), chance.uniform(0.5, 3.6)
        start = base[0], base[1] + chance.uniform(0.1, tuning.BODY_HEIGHT_M), base[2]
        speed = outward * math.cos(heading), chance.uniform(1, 5), outward * math.sin(heading)
        landing_s = (speed[1] + math.sqrt(speed[1] ** 2 + 28 * (start[1] - base[1]))) / 14
        flight_s = min(age_s, landing_s)
        where = glm.rotate(placement(_flown(start, speed, flight_s)), heading + 9 * flight_s, glm.vec3(speed))
        yield solid(
            "box", glm.scale(where, glm.vec3(*[chance.uniform(0.06, 0.26) for _ in range(3)])), material
        )


def _flown(start: Point, speed: Point, age_s: float) -> Point:
    return start[0] + speed[0] * age_s, start[1] + (speed[1] - 7 * age_s) * age_s, start[2] + speed[2] * age_s


def _facing(camera: Camera, at: Point, size: float, color: Rgb, opacity: float) -> Thing:
    where = glm.rotate(placement(at, size, camera.yaw), camera.pitch + math.pi / 2, glm.vec3(1, 0, 0))
    return glow("square", where, (*color, opacity), Pattern.HAZE)
