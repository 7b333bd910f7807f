"""The two kinds of part that a gun is made of: turned on a lathe, and sawn from a plate.

A part is given as seen from the gun's right, in millimetres: how far ahead, then how far up or out.
Its meshes are in metres, and point along -z.
"""

import itertools
import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from assets.pieces import Detail
from assets.plates import eased, plate
from assets.shapes import Mesh, turned

Finish = Literal["steel", "silver", "brass", "walnut", "ivory", "charge", "ember"]

_MM = 0.001
_CREASE = math.radians(50)


class Lathed(NamedTuple):
    """Round a line that runs ahead."""

    profile: tuple[Finish | tuple[float, float], ...]
    """(ahead, radius), from the back to the front. A finish holds from the point before it on."""
    up: float = 0
    right: float = 0
    sides: int = 8
    """At the coarsest."""
    stands_at: float | None = None
    """If given, its line is upright instead, so far ahead."""

    def meshes(self, detail: Detail) -> Iterator[tuple[Finish, Mesh]]:
        sides = max(self.sides, round(self.sides * detail.sides / 12))
        for finish, stroke in self._strokes():
            mesh = turned([stroke], sides, min(2, detail.steps))
            if self.stands_at is None:
                mesh = _with_axes(mesh, [(1, 0, 0), (0, 0, -1), (0, 1, 0)])
            yield finish, mesh.placed(np.array((self.right, self.up, -(self.stands_at or 0))) * _MM, _MM)

    def _strokes(self) -> Iterator[tuple[Finish, list[tuple[float, float]]]]:
        finish: Finish = "steel"
        stroke: list[tuple[float, float]] = []
        for step in self.profile:
            if len(stroke) > 1 and (isinstance(step, str) or _is_crease(*stroke[-2:], step[::-1])):
                yield finish, stroke
                stroke = stroke[-1:]
            if isinstance(step, str):
                finish = step
            else:
                stroke.append(step[::-1])
        yield finish, stroke


class Sawn(NamedTuple):
    finish: Finish
    outline: ArrayLike
    """(ahead, up), once round."""
    width: float
    bevel: float = 0
    right: float = 0
    crosses_at: float | None = None
    """If given, it lies across the gun instead, so far ahead, and its outline is (right, up)."""

    def meshes(self, detail: Detail) -> Iterator[tuple[Finish, Mesh]]:
        mesh = plate(eased(self.outline) if detail.steps > 1 else self.outline, self.width / 2, self.bevel)
        if self.crosses_at is None:
            mesh = _with_axes(mesh, [(0, 0, -1), (0, 1, 0), (1, 0, 0)])
        yield self.finish, mesh.placed((self.right * _MM, 0, -(self.crosses_at or 0) * _MM), _MM)


def toothed(teeth: int, tooth: list[tuple[float, float]], up: float = 0) -> list[tuple[float, float]]:
    """A wheel's outline. `tooth` is (share of the way to the next, radius)."""
    polar = (
        (math.tau * (index + share) / teeth, radius)
        for index, (share, radius) in itertools.product(range(teeth), tooth)
    )
    return [(radius * math.sin(angle), up + radius * math.cos(angle)) for angle, radius in polar]


def _is_crease(*corner: tuple[float, float]) -> bool:
    into, out_of = (math.atan2(b[1] - a[1], b[0] - a[0]) for a, b in itertools.pairwise(corner))
    return abs(math.remainder(out_of - into, math.tau)) > _CREASE


def _with_axes(mesh: Mesh, axes: ArrayLike) -> Mesh:
    """Turned so that its x, y and z point those ways."""
    turn = np.asarray(axes, dtype=float)
    return mesh._replace(positions=mesh.positions @ turn, normals=mesh.normals @ turn)
