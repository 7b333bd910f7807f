"""A scene is a plain value. Two that are equal look the same, so a still one is never drawn twice."""

import enum
import math
import struct
from typing import NamedTuple

from pyglm import glm

from battle.arena.geometry import Point
from fpschess.render.camera import Camera

Rgb = tuple[float, float, float]
Rgba = tuple[float, float, float, float]

_LOOK = struct.Struct("8f")
_UP = glm.vec3(0, 1, 0)


class Material(NamedTuple):
    color: Rgb
    """In linear light, like every colour that is lit."""
    gloss: float = 0.0
    texture: str = ""
    texture_size: float = 1.0
    rim: Rgb = (0.0, 0.0, 0.0)
    """Light of its own along its outline."""


class Pattern(enum.IntEnum):
    FILL = 0
    DISC = 1
    HOOP = 2
    HAZE = 3
    FRAME = 4
    CURTAIN = 5
    ALARM = 6
    BRICKS = 7


class Thing(NamedTuple):
    mesh: str
    texture: str
    instance: bytes
    """Its placement and look, as the shaders read them."""


class Lighting(NamedTuple):
    to_key: Point
    key: Rgb
    sky: Rgb
    ground: Rgb
    fog: Rgb
    fog_distance: float
    """Where the fog hides half of a thing."""
    reach: float
    """How far from the origin shadows fall."""
    pool: float
    """The radius of the key light's pool."""
    floor_shade: float
    """Up to which height sides darken near the floor."""
    zenith: Rgb | None = None
    """None indoors, where there is no sky to draw."""


class Viewport(NamedTuple):
    """A part of the window: its edges, as shares of the width and the height from the top left."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    def within(self, size: tuple[int, int]) -> tuple[int, int, int, int]:
        """In pixels from the bottom left, as OpenGL takes it. Neighbours leave no gap."""
        x, y = round(self.left * size[0]), round((1 - self.bottom) * size[1])
        return x, y, max(1, round(self.right * size[0]) - x), max(1, round((1 - self.top) * size[1]) - y)

    def aspect(self, size: tuple[int, int]) -> float:
        _, _, width, height = self.within(size)
        return width / height


WHOLE = Viewport()


class Scene(NamedTuple):
    camera: Camera
    lighting: Lighting
    scenery: tuple[Thing, ...]
    """Casts no shadow. If the first is a square at y = 0, what lies hidden under it is not drawn."""
    casters: tuple[Thing, ...]
    """The shadows are drawn again whenever these change."""
    sparse_scenery: tuple[Thing, ...] = ()
    """If there is any, it stands in for the scenery at a quality that is not fine."""
    actors: tuple[Thing, ...] = ()
    glows: tuple[Thing, ...] = ()
    silhouettes: tuple[Thing, ...] = ()
    """Glows that show through the scenery and the casters."""
    is_moving: bool = False
    covered: float = 0.0
    """The share of the width, on the right, that an opaque panel hides."""
    viewport: Viewport = WHOLE
    beside: "tuple[Scene, ...]" = ()
    """The frame's other viewports. They have the same lighting and casters, and so share the shadows."""

    @property
    def parts(self) -> "tuple[Scene, ...]":
        return self._replace(beside=()), *self.beside


def placement(position: Point, scale: Point | float = 1.0, yaw: float = 0.0) -> glm.mat4x4:
    return glm.scale(glm.rotate(glm.translate(glm.vec3(position)), yaw, _UP), glm.vec3(scale))


def stretched(start: Point, end: Point, radius: float) -> glm.mat4x4:
    """Lays the cylinder, or the box, from one point to another."""
    along = glm.vec3(end) - glm.vec3(start)
    length = max(glm.length(along), 1e-6)
    axis = glm.cross(_UP, along)
    turn = glm.rotate(
        math.atan2(glm.length(axis), along.y), axis if glm.length(axis) > 1e-9 else glm.vec3(1, 0, 0)
    )
    return glm.scale(glm.mat4(glm.translate(glm.vec3(start)) @ turn), glm.vec3(radius, length, radius))


def solid(mesh: str, where: glm.mat4x4, material: Material) -> Thing:
    look = _LOOK.pack(*material.color, material.gloss, *material.rim, 1 / material.texture_size)
    return Thing(mesh, material.texture, where.to_bytes() + look)


def placement_of(thing: Thing) -> glm.mat4x4:
    return glm.mat4.from_bytes(thing.instance[: -_LOOK.size])


def enlarged(thing: Thing, scale: float, lift: float = 0.0) -> Thing:
    """A solid, about the origin, with its texture."""
    where = placement((0, lift, 0), scale) @ placement_of(thing)
    *look, repeats = _LOOK.unpack(thing.instance[-_LOOK.size :])
    return thing._replace(instance=glm.mat4(where).to_bytes() + _LOOK.pack(*look, repeats / scale))


def outline(mesh: str, where: glm.mat4x4, color: Rgb, width: float) -> Thing:
    """A swollen copy of a mesh that is alike left and right. Mirrored, it shows only its far side."""
    mirrored = glm.scale(where, glm.vec3(-1, 1, 1))
    return Thing(mesh, "", mirrored.to_bytes() + _LOOK.pack(0, 0, 0, 0, *color, -width))


def glow(mesh: str, where: glm.mat4x4, color: Rgba, pattern: Pattern = Pattern.FILL) -> Thing:
    """`color` is as shown, with its opacity."""
    return Thing(mesh, "", where.to_bytes() + _LOOK.pack(*color, pattern, 0, 0, 0))
