"""An arena as things. All that stops a shot is drawn exactly where it stops it."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import astuple
from pyglm import glm

from assets.pieces import PIECE_NAMES
from battle.arena.setup import Arena, Box, Cylinder
from fpschess.render.scene import Lighting, Material, Pattern, Thing, enlarged, glow, placement, solid
from fpschess.render.things import room
from fpschess.render.things.board import EBONY, IVORY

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
    "rail": Material((0.22, 0.17, 0.17), gloss=0.3, texture="wood", texture_size=5),
    "die": Material((0.03, 0.2, 0.16), gloss=0.9),
}
# Neither side's colour, nor the red that outlines a fighter.
_DRAUGHTS = Material((0.06, 0.16, 0.5), gloss=0.7), Material((0.95, 0.64, 0.28), gloss=0.5)
_DRAUGHT_M = 0.4
_PIPS = (
    [(0, 0)],
    [(-1, -1), (0, 0), (1, 1)],
    [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
    [(x, y) for x in (-1, 1) for y in (-1, 1)],
)


class Setting(NamedTuple):
    """The parts of a scene that an arena fixes."""

    lighting: Lighting
    scenery: tuple[Thing, ...]
    casters: tuple[Thing, ...]
    sparse_scenery: tuple[Thing, ...] = ()


@functools.lru_cache(maxsize=2)
def setting_of(arena: Arena) -> Setting:
    solids = sorted(arena.solids, key=lambda each: math.hypot(each.x, each.z))  # the walls come last
    casters = (*_figures(arena), *(thing for each in solids for thing in _drawn(each)))
    if arena.square_m:
        return _study(arena.square_m)._replace(casters=casters)
    floor = Material((1.0, 1.0, 1.0), texture="flagstones", texture_size=7.5)
    return Setting(EVENING, (solid("square", placement((0, 0, 0), arena.half_size * 8), floor),), casters)


@functools.cache
def _study(scale: float) -> Setting:
    """The board's own room, with more light from all round: a fighter must show in any shadow."""
    lighting = room.LAMPLIGHT._replace(
        to_key=(-0.7, 1.0, 0.12),
        sky=(0.4, 0.43, 0.56),
        ground=(0.36, 0.28, 0.2),
        fog=(0.16, 0.18, 0.22),
        fog_distance=45 * scale,
        reach=6.6 * scale,
        pool=10 * scale,
        floor_shade=1.2,
    )
    whole, sparse = (
        tuple(enlarged(thing, scale) for thing in (*room.board(), *things))
        for things in (room.room(), room.sparse_room())
    )
    return Setting(lighting, whole, (), sparse)


def _figures(arena: Arena) -> Iterator[Thing]:
    for name, x, z, facing, look in arena.statues:
        if name in PIECE_NAMES:
            where = placement((x, 0, z), arena.square_m, 0 if facing > 0 else math.pi)
            yield solid(name, where, _LOOKS.get(look, _PLAIN))
    for name, x, y, z, scale, look in map(astuple, arena.ornaments):
        if name in PIECE_NAMES:
            yield solid(name, placement((x, y, z), scale, math.atan2(x, z) + 1.2), _LOOKS.get(look, _PLAIN))


def _drawn(each: Box | Cylinder) -> Iterator[Thing]:
    base, height, material = (
        (each.x, each.bottom, each.z),
        each.top - each.bottom,
        _LOOKS.get(each.look, _PLAIN),
    )
    if isinstance(each, Box):
        yield solid("box", placement(base, (each.width, height, each.depth)), material)
        yield from _pips(each) if each.look == "die" else ()
    elif each.look == "draughts":
        yield from _draughtsmen(each)
    else:
        yield solid("cylinder", placement(base, (each.radius, height, each.radius)), material)


def _draughtsmen(stack: Cylinder) -> Iterator[Thing]:
    count = max(1, round((stack.top - stack.bottom) / _DRAUGHT_M))
    height = (stack.top - stack.bottom) / count
    for index in range(count):
        where = placement(
            (stack.x, stack.bottom + height * index, stack.z), (stack.radius, height, stack.radius)
        )
        wood = _DRAUGHTS[index % 2]
        yield solid("draughtsman", where, wood._replace(texture="milled", texture_size=height))
        if index == count - 1:
            yield solid("draughtsman's face", where, wood)


def _pips(die: Box) -> Iterator[Thing]:
    middle, pitch = (die.x, (die.bottom + die.top) / 2, die.z), die.width * 0.26
    for quarter, pips in enumerate(_PIPS):
        face = glm.rotate(placement(middle, 1.0, quarter * math.pi / 2), math.pi / 2, glm.vec3(1, 0, 0))
        for across, up in pips:
            pip = placement((across * pitch, die.width / 2 + 0.005, up * pitch), pitch / 3)
            yield solid("disc", glm.mat4(face @ pip), IVORY)


def ring_wall(arena: Arena, radius: float) -> Thing:
    where = placement((arena.ring_x, 0, arena.ring_z), (radius, 5.0, radius))
    return glow("tube", where, (*RING_COLOR, 0.6), Pattern.CURTAIN)
