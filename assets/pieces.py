"""The six Staunton pieces, and a draughtsman. A square is one unit, and a knight looks along -z."""

import functools
import math
from typing import NamedTuple

from assets.shapes import Mesh, Stroke, ball, box, joined, lofted, turned, unit


class Detail(NamedTuple):
    sides: int
    steps: int


DISTANT, COARSE, FINE = Detail(sides=6, steps=0), Detail(sides=10, steps=1), Detail(sides=36, steps=3)
PIECE_NAMES = ("pawn", "knight", "bishop", "rook", "queen", "king")

# From the chest to the muzzle: a point on the back, one on the front, and half the width between them.
_HORSE = (
    (-0.195, 0.16, 0.185, 0.16, 0.150),
    (-0.225, 0.29, 0.240, 0.30, 0.160),
    (-0.255, 0.45, 0.185, 0.45, 0.145),
    (-0.255, 0.62, 0.085, 0.57, 0.122),
    (-0.210, 0.80, 0.040, 0.66, 0.105),
    (-0.110, 0.95, 0.055, 0.69, 0.100),
    (0.040, 1.015, 0.105, 0.675, 0.112),
    (0.165, 0.965, 0.170, 0.670, 0.104),
    (0.265, 0.855, 0.225, 0.672, 0.076),
    (0.365, 0.760, 0.275, 0.615, 0.070),
    (0.405, 0.685, 0.325, 0.595, 0.060),
    (0.385, 0.625, 0.380, 0.620, 0.004),
)
_MANE = (
    (-0.225, 0.22, -0.20, 0.22, 0.004),
    (-0.290, 0.38, -0.20, 0.38, 0.034),
    (-0.320, 0.62, -0.20, 0.61, 0.038),
    (-0.270, 0.84, -0.16, 0.78, 0.038),
    (-0.150, 1.01, -0.07, 0.90, 0.036),
    (-0.010, 1.065, 0.02, 0.96, 0.028),
    (0.090, 1.000, 0.088, 0.995, 0.004),
)
_EAR = (
    (-0.035, 0.93, 0.075, 0.93, 0.030),
    (-0.020, 1.04, 0.070, 1.04, 0.028),
    (0.030, 1.14, 0.034, 1.14, 0.002),
)


def _foot(radius: float) -> list[Stroke]:
    return [
        [(radius, 0.0), (radius, 0.035)],
        [(radius, 0.035), (radius - 0.004, 0.075), (radius * 0.93, 0.112), (radius * 0.79, 0.135)],
        [(radius * 0.79, 0.135), (radius * 0.79, 0.165), (radius * 0.68, 0.185)],
    ]


def _column(radius: float, waist: float, top: float, collar: float) -> list[Stroke]:
    """A foot, a stem that narrows to `waist`, and a collar at `top`. It ends 0.06 higher."""
    flare = radius * 0.68 - waist
    stem = [
        (waist + flare * share, 0.185 + (top - 0.185) * rise)
        for share, rise in ((1, 0), (0.5, 0.2), (0.14, 0.55))
    ]
    rim = [(waist, top), (collar - 0.012, top + 0.008), (collar, top + 0.028), (collar - 0.02, top + 0.048)]
    return [*_foot(radius), [*stem, (waist, top)], [*rim, (waist, top + 0.06)]]


def _bead(detail: Detail, radius: float, x: float, y: float, z: float = 0.0) -> Mesh:
    return ball(detail.sides if radius > 0.1 else max(5, detail.sides // 2)).placed((x, y, z), radius)


def _pawn(detail: Detail) -> list[Mesh]:
    return [turned(_column(0.285, 0.075, 0.46, 0.16), *detail), _bead(detail, 0.155, 0, 0.645)]


def _knight(detail: Detail) -> list[Mesh]:
    thin = detail.sides // 2
    horse = (
        lofted(_HORSE, *detail),
        lofted(_MANE, thin, detail.steps),
        *(lofted(_EAR, thin, detail.steps).placed((0, 0, side * 0.058)) for side in (-1, 1)),
        *(_bead(detail, 0.024, 0.165, 0.875, side * 0.083) for side in (-1, 1)),
    )
    foot = turned([*_foot(0.33), [(0.225, 0.185), (0, 0.185)]], *detail)
    return [foot, *(part.placed(yaw=math.pi / 2) for part in horse)]


def _bishop(detail: Detail) -> list[Mesh]:
    mitre = [(0.075, 0.69), (0.145, 0.77), (0.165, 0.86), (0.125, 0.98), (0.03, 1.10)]
    return [turned([*_column(0.32, 0.075, 0.63, 0.18), mitre], *detail), _bead(detail, 0.048, 0, 1.13)]


def _rook(detail: Detail) -> list[Mesh]:
    tower: list[Stroke] = [
        [(0.165, 0.66), (0.215, 0.69), (0.245, 0.73)],
        [(0.245, 0.73), (0.25, 0.83)],
        [(0.25, 0.83), (0.17, 0.83)],
        [(0.17, 0.83), (0.16, 0.79)],
        [(0.16, 0.79), (0, 0.79)],
    ]
    merlons = (box().placed((0.203, 0.82, 0), (0.075, 0.1, 0.14), index * math.tau / 6) for index in range(6))
    return [turned([*_column(0.335, 0.165, 0.60, 0.215), *tower], *detail), *merlons]


def _queen(detail: Detail) -> list[Mesh]:
    crown: list[Stroke] = [
        [(0.085, 0.90), (0.11, 1.00), (0.15, 1.11), (0.225, 1.21)],
        [(0.225, 1.21), (0.14, 1.19)],
        [(0.14, 1.19), (0.105, 1.255), (0.02, 1.29)],
    ]
    pearls = (_bead(detail, 0.032, 0.21, 1.225).placed(yaw=index * math.tau / 8) for index in range(8))
    body = turned([*_column(0.355, 0.085, 0.84, 0.205), *crown], *detail)
    return [body, _bead(detail, 0.052, 0, 1.325), *pearls]


def _king(detail: Detail) -> list[Mesh]:
    crown: list[Stroke] = [
        [(0.095, 0.95), (0.125, 1.05), (0.165, 1.16), (0.215, 1.26)],
        [(0.215, 1.26), (0.17, 1.30), (0.08, 1.33), (0, 1.335)],
    ]
    cross = box().placed((0, 1.32, 0), (0.07, 0.27, 0.056)), box().placed((0, 1.445, 0), (0.22, 0.07, 0.058))
    return [turned([*_column(0.365, 0.095, 0.89, 0.215), *crown], *detail), *cross]


def piece_parts(name: str, detail: Detail) -> list[Mesh]:
    """The foot comes first."""
    makers = (_pawn, _knight, _bishop, _rook, _queen, _king)
    return makers[PIECE_NAMES.index(name)](detail)


@functools.cache
def piece_mesh(name: str, detail: Detail) -> Mesh:
    return joined(*piece_parts(name, detail))


def _draughtsmans_sides(detail: Detail) -> int:
    """It is broad, so few would show."""
    return detail.sides if detail.steps > 1 else 2 * detail.sides


def draughtsman(detail: Detail) -> Mesh:
    """Its edge alone, which is all that shows of it in a stack. Of radius 1, from y = 0 to y = 1."""
    rounded = [(0.965, 0), (0.992, 0.07), (1, 0.2), (1, 0.8), (0.992, 0.93), (0.965, 1)]
    edge = turned([rounded if detail.steps > 1 else [(1, 0), (1, 1)]], _draughtsmans_sides(detail))
    # Normals that leaned would have the texture laid on from above, so the texture shades the rounding.
    return edge._replace(normals=unit(edge.positions * (1, 0, 1)))


def draughtsmans_face(detail: Detail) -> Mesh:
    """With the rings that a lathe leaves."""
    rings = [
        [(0.965 if detail.steps > 1 else 1, 1), (0.8, 1), (0.68, 0.86)],
        [(0.68, 0.86), (0.5, 1), (0.32, 0.86)],
        [(0.32, 0.86), (0, 1)],
    ]
    return turned(rings, _draughtsmans_sides(detail))
