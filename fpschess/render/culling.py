"""Tells which things lie wholly outside a camera's view. Each is judged by a ball that holds it."""

import itertools

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from assets.shapes import Mesh

Singles = NDArray[np.float32]


def corners_of(mesh: Mesh) -> Singles:
    """Those of the box round it, as rows of (x, y, z, 1)."""
    ends = zip(mesh.positions.min(axis=0), mesh.positions.max(axis=0), strict=True)
    return np.array(list(itertools.product(*ends, [1])), dtype=np.float32)


def balls_round(corners: Singles, instances: Singles) -> Singles:
    """A column of (x, y, z, 1, radius) for each row of `instances`, which is laid out as a thing's is."""
    placed = corners @ instances[:, :16].reshape(-1, 4, 4)
    middles = (placed[:, 0] + placed[:, -1]) / 2
    swelling = np.maximum(0, -instances[:, -1])
    radii = np.sqrt(np.square(placed - middles[:, None]).sum(axis=2).max(axis=1)) + swelling
    return np.vstack([middles.T, radii])


def sides_of(view_projection: glm.mat4x4) -> Singles:
    """The view's four sides. A row, times a ball, says how far the ball reaches in past that side."""
    x, y, _, w = glm.transpose(view_projection)
    planes = (glm.vec4(plane) for plane in (w + x, w - x, w + y, w - y))
    return np.array([(*plane, glm.length(glm.vec3(plane))) for plane in planes], dtype=np.float32)


def may_be_seen(balls: Singles, sides: Singles) -> NDArray[np.bool_]:
    return np.asarray((sides @ balls).min(axis=0) >= 0)
