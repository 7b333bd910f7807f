"""Loads the arena files, and checks that a duel can be fought in each."""

import functools
from collections.abc import Mapping

import msgspec

from assets.files import arena_names, read_arena
from battle.arena.geometry import clearance
from battle.arena.setup import Arena
from battle.arena.tuning import BODY_HEIGHT_M, BODY_RADIUS_M
from fpschess.failure import FailureError


@functools.cache
def load_arenas() -> Mapping[str, Arena]:
    arenas = {}
    for name in arena_names():
        try:
            arenas[name] = check_arena(msgspec.convert(read_arena(name), Arena))
        except (ValueError, KeyError, TypeError) as error:
            raise FailureError(f"The arena file {name}.toml is faulty: {error}") from error
    return arenas


def check_arena(arena: Arena) -> Arena:
    for solid in arena.solids:
        if solid.top <= solid.bottom:
            raise ValueError(f"the solid at {solid.x}, {solid.z} has no height")
    for spawn in arena.spawns:
        in_the_way = (solid for solid in arena.solids if solid.bottom < BODY_HEIGHT_M)
        is_blocked = any(clearance(solid, spawn.x, spawn.z)[0] < BODY_RADIUS_M for solid in in_the_way)
        if is_blocked or max(abs(spawn.x), abs(spawn.z)) > arena.half_size - BODY_RADIUS_M:
            raise ValueError(f"there is no room for a fighter at the spawn {spawn.x}, {spawn.z}")
    return arena
