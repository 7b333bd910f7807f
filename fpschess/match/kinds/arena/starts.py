"""Where a duel on the board starts: two places as far from the contested square, each behind a screen."""

import itertools
import math
from collections.abc import Iterator

from msgspec.structs import replace

from battle.arena.geometry import clearance
from battle.arena.setup import Arena, Cylinder, Spawn, Statue

_APART_SQUARES, _IF_CROWDED_SQUARES = (4.2, 5.7), (3.5, 7.0)
_NEAR_SQUARES = 1.6  # cover this near to a spawn is that fighter's own
_SCREEN_AHEAD_M = 4.0
_SCREEN_ASIDE_M = 0.7  # so that one who runs straight at it slides off
_SCREEN_RADIUS_M, _SCREEN_TOP_M = 1.5, 3.2  # no jump sees over it
_WAY_M = 1.2  # on each side of it, a little wider than a fighter
_STATUE_RADIUS_SQUARES = 0.25


def with_starts(arena: Arena, is_white_first: bool) -> Arena:
    """Spare cover gives way to a screen. So does a piece, but only if the board is crowded everywhere.

    A third screen stands half way, unless a piece does: else the two would meet as soon as they stepped out.
    """
    (white, black), screens = _clearest_start(arena)
    ousted = _in_the_way(arena, screens)
    middle = replace(screens[0], x=(white.x + black.x) / 2, z=(white.z + black.z) / 2)
    screens += [] if _in_the_way(arena, [middle]) else [middle]
    spare = (
        solid
        for solid in arena.solids
        if all(clearance(solid, each.x, each.z)[0] > each.radius + _WAY_M for each in screens)
    )
    return replace(
        arena,
        spawns=(white, black) if is_white_first else (black, white),
        solids=(*spare, *screens),
        statues=tuple(each for each in arena.statues if each not in ousted),
    )


def _clearest_start(arena: Arena) -> tuple[tuple[Spawn, Spawn], list[Cylinder]]:
    """The best pair of those whose screens have the fewest pieces in their way."""
    edge, starts = arena.half_size - _SCREEN_RADIUS_M - _WAY_M, []
    usual, others = _pairs_best_first(arena, _APART_SQUARES), _pairs_best_first(arena, _IF_CROWDED_SQUARES)
    for white, black in itertools.chain(usual, others):
        screens = [_screen(white, black), _screen(black, white)]
        if all(max(abs(each.x), abs(each.z)) < edge for each in screens):
            starts.append((len(_in_the_way(arena, screens)), (white, black), screens))
            if starts[-1][0] == 0:
                break
    return min(starts, key=lambda start: start[0])[1:]


def _pairs_best_first(arena: Arena, apart_squares: tuple[float, float]) -> Iterator[tuple[Spawn, Spawn]]:
    """White's and Black's. Both are where four squares meet, which no piece reaches.

    They are exactly as far from the ring's centre. Of such pairs, the best is that whose cover is most
    alike, and then that which is most nearly across the contested square, from White's side to Black's.
    """
    size, covers = arena.square_m, [(each.x, each.z) for each in (*arena.statues, *arena.solids)]
    rings: dict[int, list[tuple[Spawn, int]]] = {}
    for x, z in itertools.product([size * line for line in range(4, -5, -1)], repeat=2):
        reach = math.hypot(x - arena.ring_x, z - arena.ring_z) / size
        if reach < apart_squares[1] and all(clearance(each, x, z)[0] > size / 4 for each in arena.solids):
            cover = sum(math.dist((x, z), each) < _NEAR_SQUARES * size for each in covers)
            rings.setdefault(round(2 * reach**2), []).append((Spawn(x, z), cover))
    choices = [
        (abs(cover - other_cover) + ring / 10 - (white.z - black.z) / size / 4, white, black)
        for ring, places in rings.items()
        for (white, cover), (black, other_cover) in itertools.permutations(places, 2)
        if apart_squares[0] < math.hypot(white.x - black.x, white.z - black.z) / size < apart_squares[1]
    ]
    yield from ((white, black) for _, white, black in sorted(choices, key=lambda choice: choice[0]))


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


def _in_the_way(arena: Arena, screens: list[Cylinder]) -> list[Statue]:
    reach_m = _SCREEN_RADIUS_M + _WAY_M + _STATUE_RADIUS_SQUARES * arena.square_m
    return [
        statue
        for statue in arena.statues
        if any(math.hypot(statue.x - each.x, statue.z - each.z) < reach_m for each in screens)
    ]
