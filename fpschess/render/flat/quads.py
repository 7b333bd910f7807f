"""A frame's flat rectangles, in pixels, drawn in the order in which they were added."""

import math
import struct
from typing import NamedTuple

import moderngl

from fpschess.render.batches import bound
from fpschess.render.flat.atlas import SOLID
from fpschess.render.gpu import Gpu, set_uniforms

Four = tuple[float, float, float, float]

_FIELDS = (("i_box", 4), ("i_atlas", 4), ("i_color", 4), ("i_part", 4), ("i_shape", 4))
_QUAD = struct.Struct("20f")
_LARGE_PX = 12_000  # from here on, a simpler brush saves more in software than a draw of its own costs
_HAZY_PX = 32  # a box whose edge is this soft looks the same at a fraction of the window's pixels


class _Brush(NamedTuple):
    is_shaped: bool
    is_textured: bool


_ANYTHING, _SHAPE, _FILL = _Brush(True, True), _Brush(True, False), _Brush(False, False)


class _Run(NamedTuple):
    brush: _Brush
    quads: list[bytes]


class Quads:
    def __init__(self, gpu: Gpu) -> None:
        self._context = context = gpu.context
        self._buffer = context.buffer(reserve=4, dynamic=True)
        self._arrays: dict[_Brush, moderngl.VertexArray] = {}
        for brush in (_ANYTHING, _SHAPE, _FILL):
            program = gpu.program("canvas", "canvas", SHAPED=brush.is_shaped, TEXTURED=brush.is_textured)
            content = [(gpu.corners, "2f", "a_corner"), bound(program, self._buffer, _FIELDS, "/i")]
            self._arrays[brush] = context.vertex_array(program, content)
        self._haze: list[bytes] = []
        self._runs: list[_Run] = []
        self._shown: object = None

    def begin(self) -> None:
        self._haze, self._runs = [], []

    @property
    def has_haze(self) -> bool:
        return bool(self._haze)

    def add(self, box: Four, patch: Four, color: Four, shape: Four) -> None:
        """`box` is a centre and half a size. `shape` is corner radius, outline, angle and softness."""
        fringe = (shape[3] + 1) / 2
        half_x, half_y = box[2] + fringe, box[3] + fringe
        brush = _SHAPE if patch is SOLID and 4 * half_x * half_y > _LARGE_PX else _ANYTHING
        quad = _QUAD.pack(*box, *patch, *color, 0, 0, half_x, half_y, *shape)
        if shape[3] >= _HAZY_PX and not self._has_any_within(box[0], box[1], half_x, half_y):
            self._haze.append(quad)
        else:
            self._put(brush, quad)

    def add_box(self, box: Four, color: Four, shape: Four) -> None:
        """Only the border of a large one is shaped: in software that costs far more than a flat fill."""
        (_, _, half_x, half_y), (radius, outline, _, soft) = box, shape
        border = math.ceil(max(radius, outline) + soft)
        inner_x, inner_y = half_x - border, half_y - border
        if min(inner_x, inner_y) <= 0 or 4 * inner_x * inner_y < 3 * _LARGE_PX:
            self.add(box, SOLID, color, shape)
            return
        half = (border + soft) / 2
        for side in (-1, 1):
            for part in (
                (0, side * (inner_y + half), half_x + soft, half),
                (side * (inner_x + half), 0, half, inner_y),
            ):
                self._put(_SHAPE, _QUAD.pack(*box, *SOLID, *color, *part, *shape))
        if not outline:
            self._put(_FILL, _QUAD.pack(*box, *SOLID, *color, 0, 0, inner_x, inner_y, *shape))

    def finish(self, atlas_version: int) -> bool:
        frame = atlas_version, self._haze, self._runs
        has_changed, self._shown = frame != self._shown, frame
        return has_changed

    def draw_haze(self, size: tuple[int, int]) -> None:
        """The soft boxes that have nothing but the scene under them. They come before the rest."""
        self._draw([_Run(_SHAPE, self._haze)] if self._haze else [], size)

    def draw(self, size: tuple[int, int]) -> None:
        self._draw(self._runs, size)

    def _draw(self, runs: list[_Run], size: tuple[int, int]) -> None:
        self._context.enable_only(moderngl.BLEND)
        for brush, quads in runs:
            self._buffer.orphan(len(quads) * _QUAD.size)
            self._buffer.write(b"".join(quads))
            set_uniforms(self._arrays[brush].program, {"u_size": size})
            self._arrays[brush].render(moderngl.TRIANGLE_STRIP, instances=len(quads))

    def _has_any_within(self, x: float, y: float, half_x: float, half_y: float) -> bool:
        for quad in (_QUAD.unpack(each) for run in self._runs for each in run.quads):
            (other_x, other_y, wide, high), (angle, soft) = quad[:4], quad[-2:]
            if angle:
                wide = high = math.hypot(wide, high)
            if abs(other_x - x) < half_x + wide + soft and abs(other_y - y) < half_y + high + soft:
                return True
        return False

    def _put(self, brush: _Brush, quad: bytes) -> None:
        if self._runs and self._runs[-1].brush is brush:
            self._runs[-1].quads.append(quad)
        else:
            self._runs.append(_Run(brush, [quad]))
