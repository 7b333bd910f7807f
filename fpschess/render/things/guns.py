"""Each weapon as a few boxes and cylinders, and where a fighter holds it. Metres; it points along -z."""

import functools
import math
from collections.abc import Iterator

from pyglm import glm

from battle.arena.geometry import Point
from battle.arena.kit import WeaponName
from battle.arena.state import Fighter
from fpschess.render.camera import Camera
from fpschess.render.scene import Material, Thing, placement, solid, stretched

Part = tuple[str, Point, Point, float, Material]
"""Mesh, from, to, thickness, material."""

_STEEL, _BRASS = Material((0.03, 0.034, 0.042), gloss=1.0), Material((0.62, 0.38, 0.1), gloss=1.0)
_SILVER, _WOOD = Material((0.42, 0.45, 0.5), gloss=1.0), Material((0.2, 0.07, 0.025), gloss=0.4)
_CHARGE, _EMBER = Material((0.1, 0.5, 0.6), rim=(1.0, 6.0, 7.0)), Material((0.7, 0.2, 0.03), rim=(7, 2, 0.3))


def _tube(front: float, back: float, radius: float, look: Material, x: float = 0, y: float = 0) -> Part:
    return "cylinder", (x, y, front), (x, y, back), radius, look


def _bar(front: float, back: float, y: float, thickness: float, look: Material) -> Part:
    return "box", (0, y, front), (0, y, back), thickness, look


def _bead(z: float, y: float) -> Part:
    return "box", (0, y - 0.03, z), (0, y, z), 0.012, _BRASS


_GRIP: Part = ("box", (0, -0.24, 0.09), (0, -0.03, 0.0), 0.062, _WOOD)
_STOCK: Part = ("box", (0, -0.03, 0.0), (0, -0.09, 0.3), 0.075, _WOOD)

# The first part of each is its barrel, whose front is the muzzle.
_GUNS: dict[WeaponName, tuple[Part, ...]] = {
    "blaster": (
        _tube(-0.62, -0.55, 0.034, _BRASS),
        _tube(-0.6, -0.1, 0.022, _STEEL),
        _tube(-0.42, -0.2, 0.036, _CHARGE),
        *(_tube(z, z + 0.03, 0.05, _BRASS) for z in (-0.44, -0.37, -0.3, -0.23)),
        _tube(-0.19, 0.03, 0.06, _STEEL),
        _tube(0.0, 0.02, 0.066, _BRASS),
        ("ball", (0, 0, 0.03), (0, 0, 0.075), 0.056, _STEEL),
        _bar(-0.17, 0.0, 0.062, 0.022, _BRASS),
        _bead(-0.585, 0.06),
        _bar(-0.44, -0.05, -0.06, 0.04, _WOOD),
        _GRIP,
    ),
    "pistol": (
        _tube(-0.4, -0.3, 0.02, _BRASS),
        _bar(-0.36, 0.04, 0.008, 0.07, _SILVER),
        _bar(-0.3, 0.02, -0.04, 0.06, _STEEL),
        *(_bar(z, z + 0.012, 0.008, 0.076, _STEEL) for z in (-0.06, -0.03, 0.0)),
        _bead(-0.34, 0.065),
        _GRIP,
    ),
    "shotgun": (
        *(_tube(-0.72, -0.1, 0.03, _STEEL, x) for x in (-0.029, 0.029)),
        *(_tube(z, z + 0.025, 0.034, _BRASS, x) for x in (-0.029, 0.029) for z in (-0.7, -0.36)),
        _bar(-0.5, -0.14, -0.045, 0.08, _WOOD),
        _bar(-0.13, 0.04, -0.015, 0.105, _BRASS),
        _bead(-0.68, 0.05),
        _STOCK,
    ),
    "revolver": (
        _tube(-0.6, -0.15, 0.024, _SILVER, y=0.02),
        _bar(-0.58, 0.02, 0.05, 0.02, _SILVER),
        _tube(-0.17, -0.03, 0.055, _STEEL, y=-0.015),
        *(
            _tube(-0.175, -0.02, 0.017, _BRASS, 0.043 * math.sin(i), 0.043 * math.cos(i) - 0.015)
            for i in range(6)
        ),
        ("box", (0, 0.03, 0.02), (0, 0.085, 0.06), 0.018, _BRASS),
        _bead(-0.57, 0.09),
        _GRIP,
    ),
    "cannon": (
        _tube(-0.62, -0.55, 0.108, _BRASS),
        _tube(-0.58, -0.2, 0.082, _STEEL),
        _tube(-0.24, 0.05, 0.1, _STEEL),
        *(_tube(z, z + 0.035, 0.11, _BRASS) for z in (-0.26, -0.03)),
        ("ball", (0, 0, 0.05), (0, 0, 0.12), 0.1, _STEEL),
        ("ball", (0, 0.1, -0.1), (0, 0.125, -0.1), 0.02, _EMBER),
        _bar(-0.45, 0.05, -0.11, 0.09, _WOOD),
    ),
    "automatic rifle": (
        _tube(-0.8, -0.73, 0.026, _BRASS),
        _tube(-0.78, -0.2, 0.016, _STEEL),
        *(_tube(z, z + 0.02, 0.038, _SILVER) for z in (-0.56, -0.5, -0.44, -0.38, -0.32)),
        _bar(-0.27, 0.08, 0.0, 0.085, _STEEL),
        _tube(-0.21, -0.13, 0.105, _BRASS, y=-0.1),
        _bar(-0.22, 0.02, 0.05, 0.024, _EMBER),
        _bead(-0.74, 0.06),
        _GRIP,
    ),
    "heavy rifle": (
        _tube(-0.95, -0.86, 0.034, _BRASS),
        _tube(-0.9, -0.1, 0.021, _STEEL),
        _bar(-0.6, 0.04, -0.035, 0.07, _WOOD),
        _tube(-0.34, 0.0, 0.024, _BRASS, y=0.075),
        *(_tube(z, z + 0.06, 0.036, _STEEL, y=0.075) for z in (-0.39, -0.02)),
        _tube(0.03, 0.043, 0.027, _CHARGE, y=0.075),
        *(_bead(z, 0.055) for z in (-0.26, -0.08)),
        _STOCK,
    ),
}


@functools.cache
def _parts(name: WeaponName) -> list[tuple[str, glm.mat4x4, Material]]:
    return [
        (mesh, stretched(start, end, thickness), look) for mesh, start, end, thickness, look in _GUNS[name]
    ]


def gun(name: WeaponName, where: glm.mat4x4) -> Iterator[Thing]:
    return (solid(mesh, glm.mat4(where @ part), material) for mesh, part, material in _parts(name))


def muzzle_of(name: WeaponName, where: glm.mat4x4) -> Point:
    tip = glm.vec4(where @ glm.vec4(*_GUNS[name][0][1], 1))
    return tip.x, tip.y, tip.z


def held_gun_placement(fighter: Fighter) -> glm.mat4x4:
    shoulder = Camera((fighter.x, fighter.y + 1.25, fighter.z), fighter.yaw, fighter.pitch).placement()
    return glm.mat4(shoulder @ placement((0.4, 0, -0.1), 1.3))


def own_gun_placement(camera: Camera, recoil: float, bob: float) -> glm.mat4x4:
    """Small and near, so that it is within the body's radius and never pokes into a wall."""
    at = 0.105 + 0.003 * math.sin(bob), -0.095 + 0.002 * math.cos(2 * bob), -0.19 + 0.025 * recoil
    where = glm.rotate(placement(at, 0.27, 0.035), 0.02 + 0.16 * recoil, glm.vec3(1, 0, 0))
    return glm.mat4(camera.placement() @ where)
