"""Tells which things cannot be seen: they lie outside the view, or wholly under the ground.

Each is judged by a box that holds it, so some that cannot be seen are kept, but none that can is dropped.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from assets.shapes import Mesh
from battle.duel import wrapped
from fpschess.render.camera import Camera
from fpschess.render.scene import Thing, placement_of

Singles = NDArray[np.float32]

# Culling each frame would cost a fifth of our time, so a sight allows for this much movement, and is kept.
_STEP, _TURN_RAD, _RISE_SHARE = 1.0, 0.14, 0.03
_DISTANT_RADII = 3
_GROUND_THICKNESS = 0.01  # so that rounding never has the ground hide itself, or what lies on it
_LOWEST_EYE = 0.25  # from lower, the camera may cut into the ground and see through it


class Boxes(NamedTuple):
    frames: Singles
    """Three half edges and a middle, each as rows of x, y, z and w, with a column for each box."""
    swellings: Singles
    radii: Singles


def box_round(mesh: Mesh) -> Singles:
    """Three half edges and a middle, as rows."""
    low, high = mesh.positions.min(axis=0), mesh.positions.max(axis=0)
    box = np.diag([*(high - low) / 2, 1]).astype(np.float32)
    box[3, :3] = (high + low) / 2
    return box


def placed_boxes(boxes: Singles, instances: Singles) -> Boxes:
    """For each mesh's box, there is a row of `instances` that is laid out as a thing's is."""
    frames = boxes @ instances[:, :16].reshape(-1, 4, 4)
    swellings = np.maximum(0, -instances[:, -1])
    radii = np.linalg.norm(np.abs(frames[:, :3]).sum(axis=1), axis=1) + swellings
    return Boxes(np.ascontiguousarray(frames.transpose(1, 2, 0)), swellings, radii)


class Frustum:
    """What may be seen by a camera, and by those that are nearly the same."""

    def __init__(self, camera: Camera, aspect: float, ground: Thing | None) -> None:
        self._camera, self._aspect, self._ground = camera, aspect, ground
        x, y, _, w = (glm.vec4(row) for row in glm.transpose(camera.matrix(aspect)))
        sides = [w + x, w - x, w + y, w - y]
        shadow = _round_shadow(glm.vec3(camera.position), ground) if ground else []
        self._most_rise = _RISE_SHARE * camera.position[1] if shadow else math.inf
        self._planes = np.array(
            [(each / glm.length(glm.vec3(each))).to_tuple() for each in sides + shadow], np.float32
        )

    def holds_for(self, camera: Camera, aspect: float, ground: Thing | None) -> bool:
        own = self._camera
        return (
            (camera.fov, camera.shift, aspect, ground) == (own.fov, own.shift, self._aspect, self._ground)
            and math.dist(camera.position, own.position) <= _STEP
            and abs(camera.position[1] - own.position[1]) <= self._most_rise
            and abs(wrapped(camera.yaw - own.yaw)) + abs(camera.pitch - own.pitch) <= _TURN_RAD
        )

    def is_distant(self, boxes: Boxes) -> NDArray[np.bool_]:
        return np.asarray(self._distances(boxes) > _DISTANT_RADII * boxes.radii)

    def may_see(self, boxes: Boxes) -> NDArray[np.bool_]:
        """That which reaches in past all four sides of the view, and out of the ground's shadow anywhere."""
        *edges, middles = self._planes @ boxes.frames
        reaches = middles + sum(map(np.abs, edges), boxes.swellings)
        farthest = self._distances(boxes) + boxes.radii
        is_seen = reaches[:4].min(axis=0) + _TURN_RAD * farthest + _STEP >= 0
        return np.asarray(is_seen & (reaches[4:].max(axis=0) >= 0) if len(reaches) > 4 else is_seen)

    def _distances(self, boxes: Boxes) -> Singles:
        from_eye = boxes.frames[3, :3] - np.array(self._camera.position, np.float32)[:, None]
        return np.asarray(np.sqrt(np.square(from_eye).sum(axis=0)))


def _round_shadow(eye: glm.vec3, ground: Thing) -> list[glm.vec4]:
    """The planes that close in what the ground hides, facing out. None unless it is a square at y = 0."""
    across, _, along, middle = (glm.vec3(column) for column in placement_of(ground))
    if ground.mesh != "square" or across.y or along.y or middle.y or eye.y < _LOWEST_EYE:
        return []
    # As the eye moves, a line of sight crosses the ground at most this far from where it did.
    margin = _STEP + _RISE_SHARE * (glm.distance(eye, middle) + glm.length(across + along))
    if min(glm.length(across), glm.length(along)) <= margin:
        return []
    across, along = (half - glm.normalize(half) * margin for half in (across, along))
    corners = [middle + across * x + along * z - eye for x, z in ((-1, 1), (1, 1), (1, -1), (-1, -1))]
    sides = (glm.cross(corners[index - 1], corners[index]) for index in range(4))
    return [glm.vec4(0, 1, 0, _GROUND_THICKNESS), *(glm.vec4(side, -glm.dot(side, eye)) for side in sides)]
