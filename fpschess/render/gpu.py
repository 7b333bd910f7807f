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
from assets.guns.models import GUN_MESHES, gun_meshes
from assets.pieces import PIECE_NAMES, Detail, draughtsman, draughtsmans_face, piece_mesh
from assets.textures import texture_pixels
from fpschess.render.coordinates import BOARD, BOARD_TEXTURES, unlettered_board, with_coordinates
from fpschess.render.culling import Singles, box_round
from fpschess.render.quality import is_software

Uniforms = Mapping[str, bytes | float | tuple[float, ...]]


class _Format(NamedTuple):
    """In OpenGL's own constants."""

    stored: int
    layout: int
    number: int


_TEXTURE_2D = 0x0DE1
_BLUE_FIRST = _Format(0x1908, 0x80E1, 0x1401)  # the window's order of bytes, which stretches twice as fast
_FLOAT_DEPTH = _Format(0x8CAC, 0x1902, 0x1406)  # compared with no conversion


class StoredMesh(NamedTuple):
    vertices: moderngl.Buffer
    indices: moderngl.Buffer
    box: Singles


_SHAPES: dict[str, Callable[[Detail], shapes.Mesh]] = {
    "ball": lambda detail: shapes.ball(detail.sides),
    "box": lambda _: shapes.box(),
    "cylinder": lambda detail: shapes.cylinder(max(14, detail.sides)),
    "disc": lambda detail: shapes.turned([[(1, 0), (0, 0)]], max(10, detail.sides)),
    "draughtsman": draughtsman,
    "draughtsman's face": draughtsmans_face,
    "sleeve": lambda _: shapes.sleeve(),
    "square": lambda _: shapes.square(),
    "tube": lambda _: shapes.turned([[(1, 0), (1, 1)]], 72),
}


def mesh_named(name: str, detail: Detail) -> shapes.Mesh:
    if name in PIECE_NAMES:
        return piece_mesh(name, detail)
    if name in GUN_MESHES:
        gun, finish = GUN_MESHES[name]
        return gun_meshes(gun, detail)[finish]
    return _SHAPES[name](detail)


class Gpu:
    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self.is_software = is_software(context.info["GL_RENDERER"])
        self._programs: dict[tuple[object, ...], moderngl.Program] = {}
        self._meshes: dict[tuple[str, Detail], StoredMesh] = {}
        self._textures: dict[tuple[str, bool], moderngl.Texture] = {}
        self._letterings: dict[bool, str] = {}
        self.corners = context.buffer(
            np.array([-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1], dtype="f4").tobytes()
        )
        """Of a rectangle, as two triangles, which Mesa's software renderer fills faster than a strip."""

    def program(self, vertex: str, fragment: str, **defines: int) -> moderngl.Program:
        key = vertex, fragment, *defines.values()
        if key not in self._programs:
            self._programs[key] = self.context.program(
                vertex_shader=shader_source(f"{vertex}.vert", **defines),
                fragment_shader=shader_source(f"{fragment}.frag", **defines),
            )
        return self._programs[key]

    def screen_pass(self, name: str) -> moderngl.VertexArray:
        return self.context.vertex_array(self.program(name, name), [(self.corners, "2f", "a_corner")])

    def picture(self, size: tuple[int, int]) -> moderngl.Texture:
        """A texture to draw a scene in."""
        return self._in_format(self.context.texture(size, 4), _BLUE_FIRST)

    def depths(self, size: tuple[int, int]) -> moderngl.Texture:
        return self._in_format(self.context.depth_texture(size), _FLOAT_DEPTH)

    def mesh(self, name: str, detail: Detail) -> StoredMesh:
        if (name, detail) not in self._meshes:
            mesh = mesh_named(name, detail)
            vertices = np.column_stack([mesh.positions, mesh.normals, mesh.turns]).astype("f4")
            buffer = self.context.buffer
            self._meshes[name, detail] = StoredMesh(
                buffer(vertices.tobytes()), buffer(mesh.triangles.astype("u4").tobytes()), box_round(mesh)
            )
        return self._meshes[name, detail]

    def load_meshes(self, detail: Detail) -> None:
        """All that there are, so that none has to be made in the middle of a duel."""
        for name in (*PIECE_NAMES, *GUN_MESHES, *_SHAPES):
            self.mesh(name, detail)

    def texture(self, name: str, is_fine: bool) -> moderngl.Texture:
        """The board has one, which is lettered again as needed: four would take 30 MB more."""
        if name not in BOARD_TEXTURES:
            return self._texture(name, is_fine)
        texture = self._texture(BOARD, is_fine)
        if self._letterings.setdefault(is_fine, BOARD_TEXTURES[0]) != name:
            self._letterings[is_fine], filters = name, texture.filter
            texture.write(with_coordinates(unlettered_board(), name).data)
            texture.build_mipmaps()
            texture.filter = filters
        return texture

    def _texture(self, name: str, is_fine: bool) -> moderngl.Texture:
        if (name, is_fine) not in self._textures:
            pixels = (
                with_coordinates(unlettered_board(), BOARD_TEXTURES[0])
                if name == BOARD
                else texture_pixels(name)
            )
            texture = self.context.texture((pixels.shape[1], pixels.shape[0]), 3, pixels.tobytes())
            texture.build_mipmaps()
            texture.filter = (
                moderngl.LINEAR_MIPMAP_LINEAR if is_fine else moderngl.NEAREST_MIPMAP_NEAREST,
                moderngl.LINEAR if is_fine else moderngl.NEAREST,
            )
            texture.anisotropy = 8.0 if is_fine and not self.is_software else 1.0
            self._textures[name, is_fine] = texture
        return self._textures[name, is_fine]

    def _in_format(self, texture: moderngl.Texture, wanted: _Format) -> moderngl.Texture:
        """Only for Mesa's software renderer, and behind the back of moderngl, which cannot ask for these."""
        if self.is_software and sys.platform == "linux":
            texture.use(0)
            with contextlib.suppress(OSError):
                define = ctypes.CDLL("libGL.so.1").glTexImage2D
                define(_TEXTURE_2D, 0, wanted.stored, *texture.size, 0, wanted.layout, wanted.number, None)
        return texture


def set_uniforms(program: moderngl.Program, uniforms: Uniforms, lasting: Uniforms | None = None) -> None:
    """Sets those that the program has: its compiler drops unused ones. The same `lasting` is set once."""
    if lasting is not None and lasting is not program.extra:
        program.extra, uniforms = lasting, {**lasting, **uniforms}
    for name, value in uniforms.items():
        if isinstance(uniform := program.get(name, None), moderngl.Uniform):
            if isinstance(value, bytes):
                uniform.write(value)
            else:
                uniform.value = value
