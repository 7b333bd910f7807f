"""A game's end on the board: the beaten king topples, a halo marks the other, and confetti falls."""

import functools
import math
import random
from collections.abc import Container, Iterator

import chess
from pyglm import glm

from battle.arena.geometry import Point
from fpschess.render.scene import Material, Pattern, Thing, glow, placement, solid
from fpschess.render.things.board import centre_of, material_of

CONFETTI_S = 3.6

_BASE_RADIUS = 0.365
_LYING_RAD = math.radians(97)  # its crown is narrower than its base
_LANDING = 0.72  # the share of the fall at which it first meets the board
_WAYS = (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1), (0, -1)
_FLAKES = 130
_PAPERS = [
    Material(color, gloss=0.6, rim=color)
    for color in ((1.0, 0.62, 0.08), (1.0, 0.85, 0.45), (0.95, 0.1, 0.12), (0.08, 0.5, 1.0), (0.1, 0.8, 0.35))
]


def way_to_fall(square: chess.Square, occupied: Container[chess.Square]) -> tuple[float, float]:
    """Along x and z, to where there is most room. Sideways comes first, since both players see that best."""

    def hindrance(way: tuple[int, int]) -> float:
        total = 0.0
        for far, weight in ((1, 4.0), (2, 1.0)):
            file, rank = chess.square_file(square) + far * way[0], chess.square_rank(square) + far * way[1]
            is_on_board = 0 <= file < 8 and 0 <= rank < 8
            total += weight * ((chess.square(file, rank) in occupied) if is_on_board else 0.4)
        return total

    files, ranks = min(_WAYS, key=hindrance)
    return files / math.hypot(files, ranks), -ranks / math.hypot(files, ranks)


def toppled_king(color: chess.Color, at: Point, way: tuple[float, float], share: float) -> Thing:
    """It tips over the rim of its base, gathers speed, and bounces once."""
    if share < _LANDING:
        tilt = _LYING_RAD * (share / _LANDING) ** 2.5
    else:
        tilt = _LYING_RAD - 0.14 * math.sin(math.pi * (share - _LANDING) / (1 - _LANDING))
    rim = glm.vec3(way[0], 0, way[1]) * _BASE_RADIUS
    where = glm.rotate(glm.translate(glm.vec3(at) + rim), tilt, glm.vec3(way[1], 0, -way[0]))
    return solid("king", glm.translate(where, -rim), material_of(color))


def lit_king(color: chess.Color, square: chess.Square, share: float) -> Thing:
    material = material_of(color)._replace(rim=(2.6 * share, 1.5 * share, 0.25 * share))
    return solid("king", placement(centre_of(square)), material)


def halo(square: chess.Square, share: float) -> Iterator[Thing]:
    x, _, z = centre_of(square)
    yield glow("square", placement((x, 0.012, z), 1.3), (1.0, 0.8, 0.3, 0.85 * share), Pattern.HAZE)
    yield glow("square", placement((x, 0.014, z), 0.62), (1.0, 0.9, 0.55, share), Pattern.HOOP)
    yield glow(
        "tube", placement((x, 0, z), (0.55, 2.6, 0.55)), (1.0, 0.82, 0.35, 0.5 * share), Pattern.CURTAIN
    )


def confetti(age_s: float) -> Iterator[Thing]:
    """Each flake is gone once it has reached the board, and all are by CONFETTI_S."""
    for index, (x, z, start_s, fall_s, spin) in enumerate(_flakes()):
        share = (age_s - start_s) / fall_s
        if 0 < share < 1:
            sway, size = 0.25 * math.sin(spin * share), min(1.0, 8 * share, 10 * (1 - share))
            where = glm.translate(glm.vec3(x + sway, 5.5 * (1 - share), z - sway))
            where = glm.rotate(where, 2 * spin * share, glm.vec3(math.cos(index), 0.4, math.sin(index)))
            yield solid(
                "box", glm.scale(where, glm.vec3(0.15, 0.012, 0.09) * size), _PAPERS[index % len(_PAPERS)]
            )


@functools.cache
def _flakes() -> list[tuple[float, float, float, float, float]]:
    uniform = random.Random(0).uniform
    return [
        (
            uniform(-4.5, 4.5),
            uniform(-4.5, 4.5),
            uniform(0, CONFETTI_S - 2.4),
            uniform(1.7, 2.4),
            uniform(5, 11),
        )
        for _ in range(_FLAKES)
    ]
