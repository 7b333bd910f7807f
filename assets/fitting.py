"""Fits upright cylinders to the pieces' meshes. After changing a piece, run `python -m assets.fitting`.

It takes seconds, so its result is kept in colliders.json, and a test holds that against the meshes.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from assets.pieces import FINE, PIECE_NAMES, piece_parts
from assets.shapes import Floats, Mesh

Disc = tuple[float, float, float, float, float]
"""x, z, radius, bottom and top."""

_TOLERANCE = 0.011
_SLICE = 0.005
_FOOT_TOP = 0.115  # low enough to step on
_STEM_BOTTOM = 0.24
_KNIGHT_JAW = 0.6


def _section(mesh: Mesh, height: float) -> Floats:
    """Where the surface crosses that height, as segments with two ends of x and z."""
    starts = mesh.positions[mesh.triangles]
    ends = np.roll(starts, 1, axis=1)
    crosses = (starts[..., 1] < height) != (ends[..., 1] < height)
    start, end = starts[crosses], ends[crosses]
    share = (height - start[:, 1:2]) / (end[:, 1:2] - start[:, 1:2])
    return np.asarray((start + share * (end - start))[:, ::2].reshape(-1, 2, 2))


def _outline(segments: Floats) -> Floats:
    share = np.linspace(0, 1, 5)[:, None, None]
    return np.asarray((segments[:, 0] * (1 - share) + segments[:, 1] * share).reshape(-1, 2))


def _circles(segments: Floats) -> Floats:
    """Rows of x, z and radius along the section's long axis, as few as cover it."""
    points = _outline(segments)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    reach = np.linalg.norm(points - middle, axis=1)
    is_round = reach.max() - reach.min() < 2 * _TOLERANCE
    if is_round or np.ptp(points, axis=0).min() > 1.98 * reach.max():  # a bowl counts as filled
        return np.array([[*middle, reach.mean() if is_round else reach.max()]])
    axis = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)[2][0]
    along = (points - middle) @ axis
    offsets = np.linspace(along.min(), along.max(), 61)
    centres = middle + offsets[:, None] * axis
    apart = np.linalg.norm(centres[:, None] - points, axis=2)
    radii = apart.min(axis=1) + _TOLERANCE / 2
    ends = np.sort((segments - middle) @ axis, axis=1)  # between a neck and a muzzle there is only air
    is_inside = ((ends[:, 0] <= offsets[:, None]) & (offsets[:, None] <= ends[:, 1])).any(axis=1)
    covers, chosen = (apart < radii[:, None] + 1.5 * _TOLERANCE) & np.vstack([is_inside]).T, []
    while covers.sum(axis=1).max() > 0.03 * len(points):
        chosen.append(best := int(covers.sum(axis=1).argmax()))
        covers &= ~covers[best]
    return np.column_stack([centres[chosen], radii[chosen]])


def _misfit(circles: Floats, segments: Floats) -> float:
    """How much further in or out most of a section's outline lies than those circles."""
    apart = np.linalg.norm(_outline(segments)[:, None] - circles[:, :2], axis=2) - circles[:, 2]
    outside = apart.min(axis=1)
    return float(abs(outside.max()) if len(circles) == 1 else np.percentile(abs(outside), 85) / 1.6)


def _stacked(part: Mesh) -> Iterator[Disc]:
    """Each layer is as thick as its middle's circles stay true."""
    heights = np.arange(part.positions[:, 1].min() + _SLICE / 2, part.height, _SLICE)
    sections, first = [_section(part, height) for height in heights], 0
    while first < len(sections):
        last, circles = first, _circles(sections[first])
        for end in range(first + 1, len(sections)):
            tried = _circles(sections[(first + end) // 2])
            if (
                max(_misfit(tried, each) for each in sections[first : end + 1]) > _TOLERANCE
                and end > first + 2
            ):
                break
            last, circles = end, tried
        for x, z, radius in circles:
            yield x, z, radius, heights[first] - _SLICE / 2, heights[last] + _SLICE / 2
        first = last + 1


def _is_within(disc: Disc, discs: list[Disc]) -> bool:
    def is_covered(height: float) -> bool:
        level = (each for each in discs if each is not disc and each[3] <= height <= each[4])
        return any(np.hypot(disc[0] - x, disc[1] - z) + disc[2] <= radius for x, z, radius, *_ in level)

    return all(map(is_covered, np.linspace(disc[3], disc[4], 5)))


def _hull(name: str, discs: list[Disc]) -> list[Disc]:
    """A foot to step on, and a column as wide as all above it. A knight's muzzle overhangs its own."""
    top, foot = max(disc[4] for disc in discs), (0.0, 0.0, discs[0][2] - _TOLERANCE, 0.0, _FOOT_TOP)
    if name == "knight":
        neck = [(0.0, z, 0.16, 0.0, height) for z, height in ((-0.07, top - 0.1), (0.14, top - 0.2))]
        return [foot, *neck, (0.0, -0.28, 0.1, _KNIGHT_JAW, top - 0.3)]
    radius = max(np.hypot(x, z) + radius for x, z, radius, bottom, _ in discs if bottom > _STEM_BOTTOM)
    return [foot, (0.0, 0.0, radius, 0.0, max(disc[4] for disc in discs if disc[2] > 0.09))]


def fitted(name: str) -> dict[str, list[list[float]]]:
    discs = [disc for part in piece_parts(name, FINE) for disc in _stacked(part)]
    discs = [disc for disc in discs if not _is_within(disc, discs)]
    return {
        purpose: [[round(float(value), 3) + 0.0 for value in disc] for disc in each]
        for purpose, each in (("for_bodies", _hull(name, discs)), ("for_shots", discs))
    }


if __name__ == "__main__":
    lines = ",\n".join(f'"{name}": {json.dumps(fitted(name))}' for name in PIECE_NAMES)
    Path(__file__).with_name("colliders.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
