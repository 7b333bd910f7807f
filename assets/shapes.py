"""Makes triangle meshes from outlines. y is up, and faces wind anticlockwise seen from outside."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Stroke = Sequence[tuple[float, float]]
"""A smooth stretch of a turned outline, as (radius, height). Where two strokes meet there is an edge."""


class Mesh(NamedTuple):
    positions: Floats
    normals: Floats
    turns: Floats
    """How far round a turned surface each vertex is, from 0 to 1; -1 on other surfaces."""
    triangles: NDArray[np.int64]

    def placed(self, offset: ArrayLike = (0, 0, 0), scale: ArrayLike = 1.0, yaw: float = 0.0) -> "Mesh":
        """Scaled, then moved, then turned about the y axis."""
        cos, sin = math.cos(yaw), math.sin(yaw)
        turn = np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]])
        positions = (self.positions * np.asarray(scale) + np.asarray(offset)) @ turn
        return self._replace(positions=positions, normals=unit(self.normals / np.asarray(scale)) @ turn)

    @property
    def radius(self) -> float:
        return float(np.hypot(self.positions[:, 0], self.positions[:, 2]).max())

    @property
    def height(self) -> float:
        return float(self.positions[:, 1].max())


def joined(*meshes: Mesh) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes[:-1])])
    return Mesh(
        np.concatenate([mesh.positions for mesh in meshes]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.turns for mesh in meshes]),
        np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)]),
    )


def smoothed(points: ArrayLike, steps: int) -> Floats:
    """A Catmull-Rom curve through the rows of `points`, with `steps` segments between each two.

    With 0, it is the two ends and every other point between them.
    """
    knots = np.asarray(points, dtype=float)
    if steps == 0:
        return np.vstack([knots[:-1:2], knots[-1:]])
    if len(knots) < 3 or steps == 1:
        return knots
    slopes = np.gradient(knots, axis=0)
    t = np.linspace(0, 1, steps, endpoint=False)[None, :, None]
    start, end, out_of, into = knots[:-1, None], knots[1:, None], slopes[:-1, None], slopes[1:, None]
    curve = start + t * t * (3 - 2 * t) * (end - start) + t * (1 - t) * ((1 - t) * out_of - t * into)
    return np.vstack([curve.reshape(-1, knots.shape[1]), knots[-1:]])


def turned(strokes: Sequence[Stroke], sides: int, steps: int = 1) -> Mesh:
    """What a lathe makes of an outline that is given from the bottom up."""
    turns = np.linspace(0, 1, sides + 1)
    cos, sin = np.cos(turns * math.tau), -np.sin(turns * math.tau)

    def swept(outline: Floats) -> Floats:
        radius, height = outline[:, :1], outline[:, 1:]
        return np.stack([radius * cos, height.repeat(sides + 1, axis=1), radius * sin], axis=-1)

    parts = []
    for stroke in strokes:
        outline = smoothed(stroke, steps)
        along = np.gradient(outline, axis=0)
        outward = unit(np.column_stack([along[:, 1], -along[:, 0]]))
        parts.append(sheet(swept(outline), swept(outward), np.tile(turns, len(outline))))
    return joined(*parts)


def lofted(sections: ArrayLike, sides: int, steps: int) -> Mesh:
    """A skin over ribs. Each is (x, y) of one end, (x, y) of the other, and half its width along z."""
    ribs = smoothed(sections, steps)[:, None, :]
    angles = np.linspace(0, math.tau, sides + 1)[None, :, None]
    across, aside = (np.sign(wave) * np.abs(wave) ** 0.8 for wave in (np.cos(angles), -np.sin(angles)))
    flat = ribs[..., 0:2] + (ribs[..., 2:4] - ribs[..., 0:2]) * (1 + across) / 2
    grid = np.concatenate([flat, ribs[..., 4:5] * aside], axis=-1)
    ring = grid[:, :-1]
    around = np.roll(ring, -1, axis=1) - np.roll(ring, 1, axis=1)
    normals = unit(np.cross(np.concatenate([around, around[:, :1]], axis=1), np.gradient(grid, axis=0)))
    return sheet(grid, normals, np.full(grid.shape[0] * grid.shape[1], -1.0))


def ball(sides: int) -> Mesh:
    """Of radius 1, round the origin."""
    angles = np.linspace(0, math.pi, max(4, sides // 2 + 1))
    mesh = turned([list(zip(np.sin(angles), -np.cos(angles), strict=True))], sides)
    return mesh._replace(normals=mesh.positions)


def cylinder(sides: int) -> Mesh:
    """Of radius 1, from y = 0 to y = 1."""
    return turned([[(0, 0), (1, 0)], [(1, 0), (1, 1)], [(1, 1), (0, 1)]], sides)


def square() -> Mesh:
    """From -1 to 1 along x and z, facing up."""
    grid = np.array([[(-1.0, 0, 1), (1, 0, 1)], [(-1, 0, -1), (1, 0, -1)]])
    return sheet(grid, np.broadcast_to([0.0, 1, 0], grid.shape), np.full(4, -1.0))


def box() -> Mesh:
    """1 by 1 round the y axis, from y = 0 to y = 1."""
    top = square().placed((0, 0.5, 0), 0.5)
    faces = []
    for shift in range(3):  # rolling the axes, and half a turn, both keep the winding
        for flip in ((1, 1, 1), (1, -1, -1)):
            positions, normals = (
                np.roll(each * flip, shift, axis=1) for each in (top.positions, top.normals)
            )
            faces.append(top._replace(positions=positions, normals=normals))
    return joined(*faces).placed((0, 0.5, 0))


def sleeve() -> Mesh:
    """The box's four upright sides."""
    whole = box()
    return whole._replace(triangles=whole.triangles[whole.normals[whole.triangles[:, 0], 1] == 0])


def sheet(grid: Floats, normals: Floats, turns: Floats) -> Mesh:
    rows, columns, _ = grid.shape
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    triangles = (corner + np.array([0, 1, columns + 1, 0, columns + 1, columns])).reshape(-1, 3)
    positions = grid.reshape(-1, 3)
    corners = positions[triangles]
    has_area = (np.abs(corners - np.roll(corners, 1, axis=1)).max(axis=2) > 1e-9).all(
        axis=1
    )  # not so on the axis
    return Mesh(positions, normals.reshape(-1, 3), turns, triangles[has_area])


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return vectors / lengths
