"""Loads the arena files, and checks that a duel can be fought in each."""

import functools
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from assets.files import arena_names, read_arena, read_colliders
from battle.arena.geometry import clearance
from battle.arena.setup import Arena, Disc, Shape
from battle.arena.sight import see_each_other
from battle.arena.state import Fighter
from battle.arena.terrain import Terrain
from battle.arena.tuning import BODY_HEIGHT_M, BODY_RADIUS_M
from fpschess.failure import FailureError


@functools.cache
def load_arenas() -> Mapping[str, Arena]:
    arenas = {}
    for name in arena_names():
        try:
            arena = check_arena(msgspec.convert(read_arena(name), Arena))
            arenas[name] = replace(arena, shapes=piece_shapes(arena.square_m)) if arena.square_m else arena
        except (ValueError, KeyError, TypeError) as error:
            raise FailureError(f"The arena file {name}.toml is faulty: {error}") from error
    return arenas


def piece_shapes(square_m: float) -> tuple[Shape, ...]:
    def scaled(discs: list[list[float]]) -> tuple[Disc, ...]:
        return tuple(Disc(*(round(value * square_m, 2) for value in disc)) for disc in discs)

    return tuple(
        Shape(name, scaled(each["for_bodies"]), scaled(each["for_shots"]))
        for name, each in read_colliders().items()
    )


def check_arena(arena: Arena) -> Arena:
    if 4 * arena.square_m + BODY_RADIUS_M > arena.half_size:
        raise ValueError("its half_size is too small for a board with such squares")
    if max(abs(arena.ring_x), abs(arena.ring_z)) > arena.half_size:
        raise ValueError("its ring closes outside it")
    for solid in arena.solids:
        if solid.top <= solid.bottom:
            raise ValueError(f"the solid at {solid.x}, {solid.z} has no height")
    for spawn in arena.spawns:
        in_the_way = (solid for solid in arena.solids if solid.bottom < BODY_HEIGHT_M)
        is_blocked = any(clearance(solid, spawn.x, spawn.z)[0] < BODY_RADIUS_M for solid in in_the_way)
        if is_blocked or max(abs(spawn.x), abs(spawn.z)) > arena.half_size - BODY_RADIUS_M:
            raise ValueError(f"there is no room for a fighter at the spawn {spawn.x}, {spawn.z}")
    one, other = (Fighter(each.x, 0.0, each.z) for each in arena.spawns)
    if not arena.square_m and see_each_other(Terrain(arena), one, other):
        raise ValueError("its spawns are in each other's sight")
    return arena
