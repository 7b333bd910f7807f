"""Makes a mesh the way a fretsaw and a file would: a flat outline, given a thickness and rounded edges."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from assets.shapes import Floats, Mesh, joined, sheet, unit

Outline = Sequence[tuple[float, float]]
"""Points (x, y) once round a shape, either way. It must not cross itself."""

_CREASE = math.cos(math.radians(50))  # an outline that turns by more than this has an edge there
_DOME = 0.3  # a face is flat, but lit as if it were not quite


def plate(outline: ArrayLike, half_width: float, bevel: float = 0.0) -> Mesh:
    """From z = -half_width to z = half_width."""
    points = np.asarray(outline, dtype=float)
    if _cross(points, np.roll(points, -1, axis=0)).sum() < 0:
        points = points[::-1]
    after = unit(np.roll(points, -1, axis=0) - points)[:, ::-1] * (1, -1)
    before = np.roll(after, 1, axis=0)
    outward = unit(before + after)
    inset = points - outward * bevel / np.maximum(0.5, (outward * after).sum(axis=1, keepdims=True))
    is_crease = (before * after).sum(axis=1) < _CREASE
    # A crease is two columns in one place, each with the normal of its own side.
    columns = [
        (index, normal)
        for index in range(len(points))
        for normal in ((before[index], after[index]) if is_crease[index] else (outward[index],))
    ]
    order, normals = (np.array(each) for each in zip(*columns, columns[0], strict=True))
    rings = [
        (inset, -half_width),
        (points, bevel - half_width),
        (points, half_width - bevel),
        (inset, half_width),
    ]
    grid = np.array([_at_depth(ring[order], z) for ring, z in rings])
    lean = 1 / _DOME if bevel else 0.0
    leaning = unit(np.array([_at_depth(normals, z) for z in (-lean, 0, 0, lean)]))
    faces = (_face(inset, outward * _DOME * bool(bevel), half_width * side) for side in (-1, 1))
    return joined(sheet(grid, leaning, np.full(4 * len(order), -1.0)), *faces)


def eased(outline: ArrayLike) -> Floats:
    """With its gentle corners cut off, which makes curves of them. Its creases stay."""
    points = np.asarray(outline, dtype=float)
    back, on = np.roll(points, 1, axis=0) - points, np.roll(points, -1, axis=0) - points
    is_gentle = -(unit(back) * unit(on)).sum(axis=1) >= _CREASE
    cut = np.stack([points + is_gentle[:, None] * way / 4 for way in (back, on)], axis=1)
    return np.asarray(cut[np.column_stack([is_gentle, np.ones_like(is_gentle)])])


def strip(path: Outline, width: float) -> Floats:
    """The outline of a band that is bent along a path."""
    points = np.asarray(path, dtype=float)
    aside = unit(np.gradient(points, axis=0))[:, ::-1] * (width / 2, -width / 2)
    return np.vstack([points + aside, (points - aside)[::-1]])


def _face(points: Floats, slopes: Floats, z: float) -> Mesh:
    triangles, side = _triangles_in(points), math.copysign(1, z)
    return Mesh(
        _at_depth(points, z),
        unit(_at_depth(slopes, side)),
        np.full(len(points), -1.0),
        triangles if z > 0 else triangles[:, ::-1],
    )


def _triangles_in(outline: Floats) -> NDArray[np.int64]:
    """Cuts ears off an anticlockwise outline, the shortest cut first, which leaves few slivers."""
    points = [complex(x, y) for x, y in outline.tolist()]
    left, triangles = list(range(len(points))), []

    def turn(first: int, second: int, third: int) -> float:
        return ((points[second] - points[first]).conjugate() * (points[third] - points[first])).imag

    def is_ear(a: int, b: int, c: int) -> bool:
        others = (each for each in left if each not in (a, b, c))
        return turn(a, b, c) > 0 and all(
            min(turn(a, b, each), turn(b, c, each), turn(c, a, each)) < 0 for each in others
        )

    while len(left) > 2:
        corners = [(left[index - 2], left[index - 1], each) for index, each in enumerate(left)]
        corners.sort(key=lambda corner: abs(points[corner[0]] - points[corner[2]]))
        ear = next((corner for corner in corners if is_ear(*corner)), None)
        if ear is None:
            raise ValueError("The outline crosses itself, or its bevel is too wide for it")
        triangles.append(ear)
        left.remove(ear[1])
    return np.array(triangles)


def _at_depth(points: Floats, z: float) -> Floats:
    return np.column_stack([points, np.full(len(points), z)])


def _cross(first: Floats, second: Floats) -> Floats:
    return first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]
