"""Each weapon as things, and where a fighter holds it. Metres; it points along -z."""

import functools
import math
from collections.abc import Iterator

from pyglm import glm

from assets.guns.models import finishes_of, gun_mesh_name, muzzle_place
from assets.guns.parts import Finish
from battle.arena.geometry import Point
from battle.arena.kit import WeaponName
from battle.arena.state import Fighter
from fpschess.render.camera import Camera
from fpschess.render.scene import Material, Thing, placement, solid

_FINISHES: dict[Finish, Material] = {
    "steel": Material((0.035, 0.045, 0.07), gloss=1.0),
    "silver": Material((0.36, 0.39, 0.45), gloss=1.0),
    "brass": Material((0.62, 0.36, 0.08), gloss=1.0),
    "walnut": Material((0.085, 0.024, 0.01), gloss=0.6),
    "ivory": Material((0.78, 0.7, 0.55), gloss=0.55),
    "charge": Material((0.05, 0.5, 0.7), rim=(0.6, 4.0, 6.0)),
    "ember": Material((0.8, 0.14, 0.02), rim=(5.0, 1.2, 0.2)),
}


@functools.cache
def _parts(name: WeaponName) -> list[tuple[str, Material]]:
    return [(gun_mesh_name(name, finish), _FINISHES[finish]) for finish in finishes_of(name)]


def gun(name: WeaponName, where: glm.mat4x4) -> Iterator[Thing]:
    return (solid(mesh, where, material) for mesh, material in _parts(name))


def muzzle_of(name: WeaponName, where: glm.mat4x4) -> Point:
    tip = glm.vec4(where @ glm.vec4(*muzzle_place(name), 1))
    return tip.x, tip.y, tip.z


def held_gun_placement(fighter: Fighter) -> glm.mat4x4:
    shoulder = Camera((fighter.x, fighter.y + 1.25, fighter.z), fighter.yaw, fighter.pitch).placement()
    return glm.mat4(shoulder @ placement((0.4, 0, -0.1), 1.3))


def own_gun_placement(camera: Camera, recoil: float, bob: float) -> glm.mat4x4:
    """Small and near, so that it is within the body's radius and never pokes into a wall."""
    at = 0.145 + 0.003 * math.sin(bob), -0.105 + 0.002 * math.cos(2 * bob), -0.23 + 0.025 * recoil
    where = glm.rotate(placement(at, 0.29, 0.13), 0.05 + 0.16 * recoil, glm.vec3(1, 0, 0))
    return glm.mat4(camera.placement() @ where)
