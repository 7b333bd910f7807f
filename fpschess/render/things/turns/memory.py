"""Memory's four pads, each on its square of the board."""

import functools

import chess

from battle.arena.geometry import Point
from battle.memory.tuning import SQUARES
from fpschess.render.scene import Material, Pattern, Thing, glow, placement, solid
from fpschess.render.things.board import centre_of
from fpschess.render.things.duellists import BRASS

HEIGHT = 0.16

_COLORS = (0.15, 0.9, 0.35), (1.0, 0.2, 0.15), (0.2, 0.5, 1.0), (1.0, 0.85, 0.15)


def place_of(pad: int) -> Point:
    return centre_of(chess.parse_square(SQUARES[pad]))


@functools.cache
def mounts() -> tuple[Thing, ...]:
    return tuple(
        solid("box", placement(place_of(pad), (1.0, 0.06, 1.0)), BRASS) for pad in range(len(SQUARES))
    )


@functools.cache
def pad_of(pad: int, is_lit: bool) -> Thing:
    """A lit one also rises, so it is told by more than its colour."""
    red, green, blue = (2.2 * each**2 + 0.12 if is_lit else 0.1 * each**2 for each in _COLORS[pad])
    where = placement(place_of(pad), (0.88, HEIGHT * (1.8 if is_lit else 1), 0.88))
    return solid("box", where, Material((red, green, blue), gloss=0.3))


def halo(pad: int) -> Thing:
    x, _, z = place_of(pad)
    return glow("square", placement((x, 0.07, z), 1.35), (*_COLORS[pad], 0.9), Pattern.HAZE)
