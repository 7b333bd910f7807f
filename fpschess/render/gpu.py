"""What the graphics card keeps as long as the window: programs, meshes and textures, each made once."""

import contextlib
import ctypes
import sys
from collections.abc import Callable, Mapping
from typing import NamedTuple

import moderngl
import numpy as np

from assets import shapes
from assets.files import shader_source
from assets.pieces import PIECE_NAMES, Detail, piece_mesh
from assets.textures import texture_pixels
from fpschess.render.coordinates import with_coordinates
from fpschess.render.culling import Singles, corners_of
from fpschess.render.quality import is_software

Uniforms = Mapping[str, bytes | float | tuple[float, ...]]


class StoredMesh(NamedTuple):
    vertices: moderngl.Buffer
    indices: moderngl.Buffer
    corners: Singles
    """Of the box round it."""


def mesh_named(name: str, detail: Detail) -> shapes.Mesh:
    if name in PIECE_NAMES:
        return piece_mesh(name, detail)
    makers: dict[str, Callable[[], shapes.Mesh]] = {
        "ball": lambda: shapes.ball(detail.sides),
        "box": shapes.box,
        "cylinder": lambda: shapes.cylinder(max(14, detail.sides)),
        "disc": lambda: shapes.turned([[(1, 0), (0, 0)]], max(10, detail.sides)),
        "sleeve": shapes.sleeve,
        "square": shapes.square,
        "tube": lambda: shapes.turned([[(1, 0), (1, 1)]], 72),
    }
    return makers[name]()


class Gpu:
    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self.is_software = is_software(context.info["GL_RENDERER"])
        self._programs: dict[tuple[object, ...], moderngl.Program] = {}
        self._meshes: dict[tuple[str, Detail], StoredMesh] = {}
        self._textures: dict[tuple[str, bool], moderngl.Texture] = {}
        self.corners = context.buffer(np.array([-1, -1, 1, -1, -1, 1, 1, 1], dtype="f4").tobytes())
        """Of a rectangle, as a strip of triangles."""

    def program(self, vertex: str, fragment: str, **defines: int) -> moderngl.Program:
        key = vertex, fragment, *defines.values()
        if key not in self._programs:
            self._programs[key] = self.context.program(
                vertex_shader=shader_source(f"{vertex}.vert", **defines),
                fragment_shader=shader_source(f"{fragment}.frag", **defines),
            )
        return self._programs[key]

    def screen_pass(self, name: str) -> moderngl.VertexArray:
        return self.context.vertex_array(
            self.program(name, name), [(self.corners, "2f", "a_corner")], mode=moderngl.TRIANGLE_STRIP
        )

    def picture(self, size: tuple[int, int]) -> moderngl.Texture:
        """A texture to draw a scene in."""
        texture = self.context.texture(size, 4)
        if self.is_software and sys.platform == "linux":
            _store_blue_first(texture)
        return texture

    def mesh(self, name: str, detail: Detail) -> StoredMesh:
        if (name, detail) not in self._meshes:
            mesh = mesh_named(name, detail)
            vertices = np.column_stack([mesh.positions, mesh.normals, mesh.turns]).astype("f4")
            buffer = self.context.buffer
            self._meshes[name, detail] = StoredMesh(
                buffer(vertices.tobytes()), buffer(mesh.triangles.astype("u4").tobytes()), corners_of(mesh)
            )
        return self._meshes[name, detail]

    def texture(self, name: str, is_fine: bool) -> moderngl.Texture:
        if (name, is_fine) not in self._textures:
            pixels = with_coordinates(texture_pixels(name)) if name == "board" else texture_pixels(name)
            texture = self.context.texture((pixels.shape[1], pixels.shape[0]), 3, pixels.tobytes())
            texture.build_mipmaps()
            texture.filter = (
                moderngl.LINEAR_MIPMAP_LINEAR if is_fine else moderngl.NEAREST_MIPMAP_NEAREST,
                moderngl.LINEAR if is_fine else moderngl.NEAREST,
            )
            texture.anisotropy = 8.0 if is_fine and not self.is_software else 1.0
            self._textures[name, is_fine] = texture
        return self._textures[name, is_fine]


def _store_blue_first(texture: moderngl.Texture) -> None:
    """Mesa stretches a picture twice as fast if its bytes are in the window's order. moderngl cannot ask."""
    texture_2d, rgba, bgra, unsigned_byte = 0x0DE1, 0x1908, 0x80E1, 0x1401
    texture.use(0)
    with contextlib.suppress(OSError):
        define = ctypes.CDLL("libGL.so.1").glTexImage2D
        define(texture_2d, 0, rgba, *texture.size, 0, bgra, unsigned_byte, None)


def set_uniforms(program: moderngl.Program, uniforms: Uniforms) -> None:
    """Sets those that have changed, and that the program has: its compiler drops the unused ones."""
    before, program.extra = program.extra or {}, uniforms
    for name, value in uniforms.items():
        if value != before.get(name) and isinstance(uniform := program.get(name, None), moderngl.Uniform):
            if isinstance(value, bytes):
                uniform.write(value)
            else:
                uniform.value = value
