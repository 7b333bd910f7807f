"""An arena and what is in it, as things. All that stops a shot is drawn exactly where it stops it."""

import functools
import math
from collections.abc import Iterator

import chess
from msgspec.structs import astuple
from pyglm import glm

from assets.pieces import FINE, PIECE_NAMES, piece_mesh
from battle.arena import tuning
from battle.arena.geometry import Point
from battle.arena.setup import Arena, Box
from battle.arena.state import Fighter
from fpschess.render.board_scene import EBONY, IVORY, material_of
from fpschess.render.camera import Camera
from fpschess.render.scene import (
    Lighting,
    Material,
    Pattern,
    Thing,
    glow,
    outline,
    placement,
    solid,
    stretched,
)

EVENING = Lighting(
    to_key=(0.8, 0.72, 0.12),  # from the side, so that neither spawn looks into the sun
    key=(1.9, 1.45, 0.98),
    sky=(0.34, 0.42, 0.62),
    ground=(0.3, 0.24, 0.19),
    fog=(0.93, 0.76, 0.62),
    fog_distance=130.0,
    reach=26.0,
    pool=1000.0,
    floor_shade=1.2,
    zenith=(0.2, 0.36, 0.66),
)
OUTLINE = (3.0, 0.02, 0.008)
RING_COLOR = (0.75, 0.25, 1.0)

_PLAIN = Material((1.0, 1.0, 1.0), texture="stone", texture_size=4)
_LOOKS = {
    "marble": Material((0.85, 0.85, 0.85), gloss=0.3, texture="marble", texture_size=3),
    "hedge": Material((1.0, 1.0, 1.0), texture="hedge", texture_size=2.5),
    "banner": Material((1.0, 1.0, 1.0), texture="banner", texture_size=2),
    "gold": Material((0.75, 0.46, 0.1), gloss=1.0),
    "ivory": IVORY,
    "ebony": EBONY,
    "wood": Material((1.0, 1.0, 1.0), texture="planks", texture_size=2.2),
}
_STEEL, _BRASS = Material((0.03, 0.034, 0.042), gloss=1.0), Material((0.62, 0.38, 0.1), gloss=1.0)
_GRIP, _CHARGE = Material((0.14, 0.05, 0.02), gloss=0.4), Material((0.1, 0.5, 0.6), rim=(1.0, 6.0, 7.0))
_LEAN_PER_M_S = 0.012
MUZZLE = (0.0, 0.0, -0.62)

# The gun in metres, pointing along -z: mesh, from, to, thickness, material.
_GUN: tuple[tuple[str, Point, Point, float, Material], ...] = (
    ("cylinder", (0, 0, -0.6), (0, 0, -0.1), 0.022, _STEEL),
    ("cylinder", (0, 0, -0.62), (0, 0, -0.55), 0.034, _BRASS),
    ("cylinder", (0, 0, -0.42), (0, 0, -0.2), 0.036, _CHARGE),
    *(("cylinder", (0, 0, z), (0, 0, z + 0.03), 0.05, _BRASS) for z in (-0.44, -0.37, -0.3, -0.23)),
    ("cylinder", (0, 0, -0.19), (0, 0, 0.03), 0.06, _STEEL),
    ("cylinder", (0, 0, 0.0), (0, 0, 0.02), 0.066, _BRASS),
    ("ball", (0, 0, 0.03), (0, 0, 0.075), 0.056, _STEEL),
    ("ball", (0, 0, 0.07), (0, 0, 0.088), 0.018, _CHARGE),
    ("box", (0, 0.062, -0.17), (0, 0.062, 0.0), 0.022, _BRASS),
    ("box", (0, 0.02, -0.585), (0, 0.06, -0.585), 0.012, _BRASS),
    ("box", (0, -0.06, -0.44), (0, -0.06, -0.05), 0.04, _GRIP),
    ("box", (0, -0.24, 0.09), (0, -0.03, 0.0), 0.062, _GRIP),
)
_GUN_PARTS = [(mesh, stretched(start, end, thickness), look) for mesh, start, end, thickness, look in _GUN]


@functools.lru_cache(maxsize=2)
def arena_things(arena: Arena) -> tuple[tuple[Thing, ...], tuple[Thing, ...]]:
    """Its floor, and its solids."""
    floor = Material((1.0, 1.0, 1.0), texture="flagstones", texture_size=7.5)
    things = []
    for each in sorted(arena.solids, key=lambda each: math.hypot(each.x, each.z)):  # the walls come last
        height = each.top - each.bottom
        size = (
            (each.width, height, each.depth) if isinstance(each, Box) else (each.radius, height, each.radius)
        )
        where = placement((each.x, each.bottom, each.z), size)
        things.append(
            solid("box" if isinstance(each, Box) else "cylinder", where, _LOOKS.get(each.look, _PLAIN))
        )
    for model, x, y, z, scale, look in map(astuple, arena.ornaments):
        if model in PIECE_NAMES:
            things.append(
                solid(model, placement((x, y, z), scale, math.atan2(x, z) + 1.2), _LOOKS.get(look, _PLAIN))
            )
    return (solid("square", placement((0, 0, 0), arena.half_size * 8), floor),), tuple(things)


@functools.cache
def fit_to_hit_shape(name: str) -> Point:
    mesh = piece_mesh(name, FINE)
    return (
        tuning.BODY_RADIUS_M / mesh.radius,
        tuning.BODY_HEIGHT_M / mesh.height,
        tuning.BODY_RADIUS_M / mesh.radius,
    )


def body_placement(fighter: Fighter, name: str) -> glm.mat4x4:
    """It leans into its run, about its middle, so that it stays where shots find it."""
    middle = tuning.BODY_HEIGHT_M / 2
    where = glm.translate(glm.vec3(fighter.x, fighter.y + middle, fighter.z))
    if speed := math.hypot(fighter.vx, fighter.vz):
        where = glm.rotate(where, speed * _LEAN_PER_M_S, glm.vec3(fighter.vz, 0, -fighter.vx))
    return glm.mat4(where @ placement((0, -middle, 0), fit_to_hit_shape(name), fighter.yaw))


def fighter_body(fighter: Fighter, piece: chess.Piece, flash: float, distance: float) -> tuple[Thing, Thing]:
    """`flash`, from 1 down to 0, shows a hit. The outline is as clear from afar as from near by."""
    name = chess.piece_name(piece.piece_type)
    where, material = (
        body_placement(fighter, name),
        material_of(piece.color)._replace(rim=(0.3 + 7 * flash, 0.1 + 4 * flash, 0.1 + flash)),
    )
    return solid(name, where, material), outline(name, where, OUTLINE, 0.008 + 0.0045 * distance)


def held_gun_placement(fighter: Fighter) -> glm.mat4x4:
    shoulder = Camera((fighter.x, fighter.y + 1.25, fighter.z), fighter.yaw, fighter.pitch).placement()
    return glm.mat4(shoulder @ placement((0.4, 0, -0.1), 1.3))


def own_gun_placement(camera: Camera, recoil: float, bob: float) -> glm.mat4x4:
    """Small and near, so that it is within the body's radius and never pokes into a wall."""
    at = 0.105 + 0.003 * math.sin(bob), -0.095 + 0.002 * math.cos(2 * bob), -0.19 + 0.025 * recoil
    where = glm.rotate(placement(at, 0.27, 0.035), 0.02 + 0.16 * recoil, glm.vec3(1, 0, 0))
    return glm.mat4(camera.placement() @ where)


def gun(where: glm.mat4x4) -> Iterator[Thing]:
    return (solid(mesh, glm.mat4(where @ part), material) for mesh, part, material in _GUN_PARTS)


def muzzle_of(gun_placement: glm.mat4x4) -> Point:
    tip = glm.vec4(gun_placement @ glm.vec4(*MUZZLE, 1))
    return tip.x, tip.y, tip.z


def blob_shadow(x: float, floor: float, z: float) -> Thing:
    return glow("square", placement((x, floor + 0.02, z), 1.0), (0.02, 0.02, 0.05, 0.7), Pattern.HAZE)


def ring_wall(arena: Arena, radius: float) -> Thing:
    return glow(
        "tube",
        placement((arena.ring_x, 0, arena.ring_z), (radius, 5.0, radius)),
        (*RING_COLOR, 0.6),
        Pattern.CURTAIN,
    )
