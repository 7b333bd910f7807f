"""Short-lived sights of a duel. Each is a pure function of its age."""

import functools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from pyglm import glm

from battle.arena import tuning
from battle.arena.geometry import Point, ahead_of
from battle.arena.setup import Arena
from battle.arena.sight import Trace
from fpschess.render.camera import Camera
from fpschess.render.scene import Material, Pattern, Rgb, Thing, glow, placement, solid, stretched

EFFECT_LIFE_S = 0.35
FIRE_COLOR = (1.0, 0.5, 0.12)

_TRACER_S, _FLASH_S = 0.14, 0.06
_OWN_COLOR, _OTHER_COLOR = (0.55, 0.95, 1.0), (1.0, 0.45, 0.2)
_GOLD, _DUST = (1.0, 0.8, 0.3), (0.5, 0.52, 0.56)
_SHARDS, _SPARKS = 46, 7
_NO_SHARD_WITHIN_M, _WHOLE_SHARD_FROM_M = 1.2, 4.5


class ShotEffect(NamedTuple):
    traces: tuple[Trace, ...]
    """One for each pellet."""
    at: float
    is_own: bool
    is_fiery: bool = False

    def glows(self, camera: Camera, muzzle: Point, now: float) -> Iterator[Thing]:
        """`muzzle` is where the gun is now: the flash and the tracers go along with it."""
        age, color = now - self.at, _GOLD if self.is_fiery else _OWN_COLOR if self.is_own else _OTHER_COLOR
        if age < _FLASH_S:
            size = min(0.4, 0.16 * math.dist(muzzle, camera.position))
            yield flare(camera, muzzle, size, color, 0.9)
            yield flare(camera, muzzle, size * 0.55, (1.0, 1.0, 0.9), 1.0)
        for index, trace in enumerate(self.traces):
            if (left := 1 - age / _TRACER_S) > 0:
                tail = _between(muzzle, trace.end, 0.02 + 0.5 * (1 - left) ** 3)
                thickness = min(0.022, 0.002 + 0.006 * math.dist(tail, camera.position))
                yield glow("cylinder", stretched(tail, trace.end, thickness), (*color, 0.8 * left))
            yield from self._impact(camera, index, age)

    def _impact(self, camera: Camera, index: int, age: float) -> Iterator[Thing]:
        """A fighter gives off fire and sparks. Anything else gives a little dull dust."""
        trace, share, count = self.traces[index], age / EFFECT_LIFE_S, len(self.traces)
        distance = max(0.01, math.dist(trace.end, camera.position))
        scale = min(1.0, distance / 6)
        # It stands a little before what was hit, or that would cut it in half.
        burst = _between(trace.end, camera.position, 0.3 * scale / distance)
        if not trace.is_hit:
            yield flare(camera, burst, scale * (0.2 + 0.3 * share) / count**0.3, _DUST, 0.9 * (1 - share))
            return
        if (left := 1 - age / _TRACER_S) > 0:
            size = scale * (0.75 - 0.35 * left) / math.sqrt(count)
            yield flare(camera, burst, size, FIRE_COLOR, left)
            yield flare(camera, burst, size / 2, (1.0, 0.95, 0.7), left)
        for speed in _sparks(self.at)[index::count]:
            yield flare(camera, _flown(burst, speed, age * scale), 0.09 * scale, _GOLD, 1 - share)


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
            yield flare(camera, at, size * (1 - behind / 8), FIRE_COLOR, 1 - behind / 6)
        yield flare(camera, head, size / 2, (1.0, 1.0, 0.85), 1.0)


class Blast(NamedTuple):
    place: Point
    radius_m: float
    at: float

    def glows(self, camera: Camera, now: float) -> Iterator[Thing]:
        share = (now - self.at) / EFFECT_LIFE_S
        size = min(self.radius_m * (0.3 + 0.5 * share), math.dist(self.place, camera.position) / 2)
        yield flare(camera, self.place, size, FIRE_COLOR, 1 - share)
        yield flare(camera, self.place, size / 2, (1.0, 0.95, 0.7), 1 - share)
        for speed in _sparks(self.at):
            yield flare(camera, _flown(self.place, speed, share * 0.7), 0.1, _GOLD, 1 - share)


class Wake(NamedTuple):
    """Where an ability was used. `place` is that of the eyes."""

    place: Point
    at: float

    def glows(self, camera: Camera, now: float) -> Iterator[Thing]:
        (x, y, z), share = self.place, (now - self.at) / EFFECT_LIFE_S
        where = placement((x, y - tuning.EYE_HEIGHT_M + 0.05, z), 0.6 + 1.2 * share)
        yield glow("square", where, (*_OWN_COLOR, 1 - share), Pattern.HOOP)
        if math.dist(self.place, camera.position) > 2:
            yield flare(camera, (x, y - 0.6, z), 1.1, _OWN_COLOR, 0.5 * (1 - share))


def contested_square(arena: Arena, strength: float) -> tuple[Thing, Thing]:
    """Its floor and a column of light. Where the floor is no board, a circle stands for it."""
    at, half = (arena.ring_x, 0.03, arena.ring_z), arena.square_m / 2 or 2.0
    floor = glow(
        "square",
        placement(at, half),
        (*_GOLD, 0.75 * strength),
        Pattern.FRAME if arena.square_m else Pattern.HOOP,
    )
    return floor, glow("tube", placement(at, (0.5, 9.0, 0.5)), (*_GOLD, 0.8 * strength), Pattern.CURTAIN)


@functools.lru_cache(maxsize=8)
def _sparks(seed: float) -> list[Point]:
    chance = random.Random(seed)
    return [(chance.uniform(-3, 3), chance.uniform(0.5, 4), chance.uniform(-3, 3)) for _ in range(_SPARKS)]


def _between(start: Point, end: Point, share: float) -> Point:
    return glm.mix(glm.vec3(start), glm.vec3(end), share).to_tuple()


def shards(
    base: Point, material: Material, age_s: float, lens: Point | None = None, floor: float = 0.0
) -> Iterator[Thing]:
    """What is left of a fighter that was there. They dwindle near the `lens`, so none fills the view."""
    chance = random.Random(0)
    for _ in range(_SHARDS):
        heading, outward = chance.uniform(0, math.tau), chance.uniform(0.5, 3.6)
        start = base[0], base[1] + chance.uniform(0.1, tuning.BODY_HEIGHT_M), base[2]
        speed = outward * math.cos(heading), chance.uniform(1, 5), outward * math.sin(heading)
        landing_s = (speed[1] + math.sqrt(speed[1] ** 2 + 28 * (start[1] - floor))) / 14
        flight_s = min(age_s, landing_s)
        at, size = _flown(start, speed, flight_s), glm.vec3(*[chance.uniform(0.06, 0.26) for _ in range(3)])
        clear_m = math.dist(at, lens) - _NO_SHARD_WITHIN_M if lens else math.inf
        if clear_m > 0:
            where = glm.rotate(placement(at), heading + 9 * flight_s, glm.vec3(speed))
            share = min(1.0, clear_m / (_WHOLE_SHARD_FROM_M - _NO_SHARD_WITHIN_M))
            yield solid("box", glm.scale(where, size * share), material)


def _flown(start: Point, speed: Point, age_s: float) -> Point:
    return start[0] + speed[0] * age_s, start[1] + (speed[1] - 7 * age_s) * age_s, start[2] + speed[2] * age_s


def flare(camera: Camera, at: Point, size: float, color: Rgb, opacity: float) -> Thing:
    """A soft disc that faces the camera."""
    where = glm.rotate(placement(at, size, camera.yaw), camera.pitch + math.pi / 2, glm.vec3(1, 0, 0))
    return glow("square", where, (*color, opacity), Pattern.HAZE)
