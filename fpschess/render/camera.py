"""A point of view, and the way between the world and the screen."""

import math
from typing import NamedTuple

from pyglm import glm

from battle.arena.geometry import Point, angles_to, direction
from battle.duel import wrapped

_NEAR, _FAR = 0.06, 320.0


class Camera(NamedTuple):
    position: Point
    yaw: float
    pitch: float
    fov: float = math.radians(40)
    """From the top of the screen to its bottom."""
    shift: float = 0.0
    """Moves the picture to the right, in half widths of the screen, to make room for a panel."""

    @classmethod
    def looking(cls, position: Point, target: Point, fov_degrees: float = 40, shift: float = 0.0) -> "Camera":
        return cls(position, *angles_to(position, target), math.radians(fov_degrees), shift)

    @property
    def forward(self) -> Point:
        return direction(self.yaw, self.pitch)

    def placement(self) -> glm.mat4x4:
        """From the camera's own space, in which it looks along -z, to the world."""
        turned = glm.rotate(glm.translate(glm.vec3(self.position)), self.yaw, glm.vec3(0, 1, 0))
        return glm.rotate(turned, self.pitch, glm.vec3(1, 0, 0))

    def matrix(self, aspect: float) -> glm.mat4x4:
        projection = glm.translate(glm.vec3(self.shift, 0, 0)) @ glm.perspective(
            self.fov, aspect, _NEAR, _FAR
        )
        return glm.mat4(projection @ glm.affineInverse(self.placement()))

    def project(self, point: Point, size: tuple[float, float]) -> tuple[float, float] | None:
        """Where on a screen of that size, from its top left. None if the point is behind."""
        clip = glm.vec4(self.matrix(size[0] / size[1]) @ glm.vec4(*point, 1))
        if clip.w <= 0:
            return None
        return (1 + clip.x / clip.w) * size[0] / 2, (1 - clip.y / clip.w) * size[1] / 2

    def ray(self, at: tuple[float, float], size: tuple[float, float]) -> Point:
        """The direction in which that point of the screen looks."""
        slope = math.tan(self.fov / 2)
        x = (2 * at[0] / size[0] - 1 - self.shift) * slope * size[0] / size[1]
        way = glm.normalize(
            glm.vec3(self.placement() @ glm.vec4(x, (1 - 2 * at[1] / size[1]) * slope, -1, 0))
        )
        return way.x, way.y, way.z

    def towards(self, other: "Camera", share: float) -> "Camera":
        x, y, z = (own + (far - own) * share for own, far in zip(self.position, other.position, strict=True))
        return Camera(
            (x, y, z),
            self.yaw + wrapped(other.yaw - self.yaw) * share,
            self.pitch + (other.pitch - self.pitch) * share,
            self.fov + (other.fov - self.fov) * share,
            self.shift + (other.shift - self.shift) * share,
        )


def eased(share: float) -> float:
    """From 0 to 1, slow at both ends."""
    share = max(0.0, min(1.0, share))
    return share * share * (3 - 2 * share)
