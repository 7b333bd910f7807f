"""Where a duel on the board starts: two places as far from the contested square, each behind a screen."""

import itertools
import math
from collections.abc import Iterator

from msgspec.structs import replace

from battle.arena.geometry import clearance
from battle.arena.setup import Arena, Cylinder, Spawn, Statue

_APART_SQUARES = (3.5, 5.0)
_NEAR_SQUARES = 1.6  # cover this near to a spawn is that fighter's own
_SCREEN_AHEAD_M = 4.0
_SCREEN_ASIDE_M = 0.3  # so that one who runs straight at it slides off
_SCREEN_RADIUS_M, _SCREEN_TOP_M = 1.5, 3.2  # no jump sees over it
_WAY_M = 1.2  # on each side of it, a little wider than a fighter
_STATUE_RADIUS_SQUARES = 0.25


def with_starts(arena: Arena, is_white_first: bool) -> Arena:
    """Spare cover gives way to a screen. So does a piece, but only if the board is crowded everywhere."""
    fewest = len(arena.statues) + 1
    for white, black in _pairs_best_first(arena):
        screens = _screen(white, black), _screen(black, white)
        if all(max(abs(each.x), abs(each.z)) + each.radius + _WAY_M < arena.half_size for each in screens):
            in_the_way = [each for each in arena.statues if _is_in_the_way(each, screens, arena.square_m)]
            if len(in_the_way) < fewest:
                fewest, best = len(in_the_way), ((white, black), screens, in_the_way)
            if not in_the_way:
                break
    spawns, screens, in_the_way = best
    spare = (
        solid
        for solid in arena.solids
        if all(clearance(solid, each.x, each.z)[0] > each.radius + _WAY_M for each in screens)
    )
    return replace(
        arena,
        spawns=spawns if is_white_first else spawns[::-1],
        solids=(*spare, *screens),
        statues=tuple(each for each in arena.statues if each not in in_the_way),
    )


def _pairs_best_first(arena: Arena) -> Iterator[tuple[Spawn, Spawn]]:
    """White's and Black's. Both are where four squares meet, which no piece reaches.

    They are exactly as far from the ring's centre. Of such pairs, the best is that whose cover is most
    alike, and then that which is most nearly across the contested square, from White's side to Black's.
    """
    size, covers = arena.square_m, [(each.x, each.z) for each in (*arena.statues, *arena.solids)]
    rings: dict[int, list[tuple[Spawn, int]]] = {}
    for x, z in itertools.product([size * line for line in range(4, -5, -1)], repeat=2):
        reach = math.hypot(x - arena.ring_x, z - arena.ring_z) / size
        if reach < _APART_SQUARES[1] and all(clearance(each, x, z)[0] > size / 4 for each in arena.solids):
            cover = sum(math.dist((x, z), each) < _NEAR_SQUARES * size for each in covers)
            rings.setdefault(round(2 * reach**2), []).append((Spawn(x, z), cover))
    choices = [
        (abs(cover - other_cover) + ring / 10 - (white.z - black.z) / size / 4, white, black)
        for ring, places in rings.items()
        for (white, cover), (black, other_cover) in itertools.permutations(places, 2)
        if _APART_SQUARES[0] < math.hypot(white.x - black.x, white.z - black.z) / size < _APART_SQUARES[1]
    ]
    return ((white, black) for _, white, black in sorted(choices, key=lambda choice: choice[0]))


def _screen(own: Spawn, other: Spawn) -> Cylinder:
    apart = math.hypot(other.x - own.x, other.z - own.z)
    way_x, way_z = (other.x - own.x) / apart, (other.z - own.z) / apart
    return Cylinder(
        x=round(own.x + way_x * _SCREEN_AHEAD_M - way_z * _SCREEN_ASIDE_M, 2),
        z=round(own.z + way_z * _SCREEN_AHEAD_M + way_x * _SCREEN_ASIDE_M, 2),
        radius=_SCREEN_RADIUS_M,
        top=_SCREEN_TOP_M,
        look="draughts",
    )


def _is_in_the_way(statue: Statue, screens: tuple[Cylinder, Cylinder], square_m: float) -> bool:
    room_m = _STATUE_RADIUS_SQUARES * square_m + _WAY_M
    return any(clearance(each, statue.x, statue.z)[0] < room_m for each in screens)
