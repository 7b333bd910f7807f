"""Short-lived sights of a duel. Each is a pure function of its age."""

import functools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from pyglm import glm

from battle.arena import tuning
from battle.arena.geometry import Point, ahead_of
from fpschess.render.camera import Camera
from fpschess.render.scene import Material, Pattern, Rgb, Thing, glow, placement, solid, stretched

EFFECT_LIFE_S = 0.35

_TRACER_S, _FLASH_S = 0.14, 0.06
_OWN_COLOR, _OTHER_COLOR = (0.55, 0.95, 1.0), (1.0, 0.45, 0.2)
_FIRE_COLOR = (1.0, 0.5, 0.12)
_SHARDS, _SPARKS = 46, 7


class ShotEffect(NamedTuple):
    ends: tuple[Point, ...]
    """One for each pellet."""
    at: float
    is_own: bool

    def glows(self, camera: Camera, muzzle: Point, now: float) -> Iterator[Thing]:
        """`muzzle` is where the gun is now: the flash and the tracers go along with it."""
        age, color = now - self.at, _OWN_COLOR if self.is_own else _OTHER_COLOR
        if age < _FLASH_S:
            size = min(0.4, 0.16 * math.dist(muzzle, camera.position))
            yield _facing(camera, muzzle, size, color, 0.9)
            yield _facing(camera, muzzle, size * 0.55, (1.0, 1.0, 0.9), 1.0)
        sparks = _sparks(self.at)
        for index, end in enumerate(self.ends):
            # The burst stands a little before what was hit, or that would cut it in half.
            distance = max(0.01, math.dist(end, camera.position))
            scale = min(1.0, distance / 6)
            burst = _between(end, camera.position, 0.3 * scale / distance)
            if (left := 1 - age / _TRACER_S) > 0:
                tail = _between(muzzle, end, 0.02 + 0.5 * (1 - left) ** 3)
                thickness = min(0.022, 0.002 + 0.006 * math.dist(tail, camera.position))
                yield glow("cylinder", stretched(tail, end, thickness), (*color, 0.8 * left))
                size = scale * (0.55 - 0.35 * left) / math.sqrt(len(self.ends))
                yield _facing(camera, burst, size, (1.0, 0.9, 0.65), left)
            for speed in sparks[index :: len(self.ends)]:
                at = _flown(burst, speed, age * scale)
                yield _facing(camera, at, 0.06 * scale, (1.0, 0.8, 0.35), 1 - age / EFFECT_LIFE_S)


class Flight(NamedTuple):
    """A shell's."""

    origin: Point
    way: Point
    speed_m_s: float
    range_m: float
    at: float

    def place(self, now: float) -> Point:
        return ahead_of(self.origin, self.way, min(self.range_m, (now - self.at) * self.speed_m_s))

    def has_landed(self, now: float) -> bool:
        return (now - self.at) * self.speed_m_s >= self.range_m

    def glows(self, camera: Camera, muzzle: Point, now: float) -> Iterator[Thing]:
        """It is judged from the eyes, but seen to leave the muzzle."""
        head = _between(muzzle, self.place(now), min(1.0, 0.1 + (now - self.at) / _FLASH_S))
        size = min(0.5, 0.12 * math.dist(head, camera.position))
        for behind in range(min(5, int(math.dist(head, muzzle) * 2)), -1, -1):
            at = ahead_of(head, self.way, -0.45 * behind)
            yield _facing(camera, at, size * (1 - behind / 8), _FIRE_COLOR, 1 - behind / 6)
        yield _facing(camera, head, size / 2, (1.0, 1.0, 0.85), 1.0)


class Blast(NamedTuple):
    place: Point
    radius_m: float
    at: float

    def glows(self, camera: Camera, now: float) -> Iterator[Thing]:
        share = (now - self.at) / EFFECT_LIFE_S
        size = min(self.radius_m * (0.3 + 0.5 * share), math.dist(self.place, camera.position) / 2)
        yield _facing(camera, self.place, size, _FIRE_COLOR, 1 - share)
        yield _facing(camera, self.place, size / 2, (1.0, 0.95, 0.7), 1 - share)
        for speed in _sparks(self.at):
            yield _facing(camera, _flown(self.place, speed, share * 0.7), 0.1, (1.0, 0.8, 0.35), 1 - share)


class Wake(NamedTuple):
    """Where an ability was used. `place` is that of the eyes."""

    place: Point
    at: float

    def glows(self, camera: Camera, now: float) -> Iterator[Thing]:
        (x, y, z), share = self.place, (now - self.at) / EFFECT_LIFE_S
        where = placement((x, y - tuning.EYE_HEIGHT_M + 0.05, z), 0.6 + 1.2 * share)
        yield glow("square", where, (*_OWN_COLOR, 1 - share), Pattern.HOOP)
        if math.dist(self.place, camera.position) > 2:
            yield _facing(camera, (x, y - 0.6, z), 1.1, _OWN_COLOR, 0.5 * (1 - share))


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
