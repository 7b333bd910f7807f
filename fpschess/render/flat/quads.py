"""A frame's flat rectangles, in pixels, drawn in the order in which they were added."""

import math
import struct
from collections.abc import Iterator
from typing import NamedTuple

import moderngl

from fpschess.render.batches import bound
from fpschess.render.flat.atlas import SOLID
from fpschess.render.gpu import Gpu, set_uniforms
from fpschess.render.scene import WHOLE, Viewport

Four = tuple[float, float, float, float]

_FIELDS = (("i_box", 4), ("i_atlas", 4), ("i_color", 4), ("i_part", 4), ("i_shape", 4))
_INSTANCE = struct.Struct("20f")
_LARGE_PX = 12_000  # from here on, a simpler brush saves more in software than a draw of its own costs
_HAZY_PX = 32  # a box whose edge is this soft looks the same at a fraction of the window's pixels


class _Brush(NamedTuple):
    is_shaped: bool
    is_textured: bool


_ANYTHING, _SHAPE, _FILL = _Brush(True, True), _Brush(True, False), _Brush(False, False)


class Quad(NamedTuple):
    brush: _Brush
    instance: bytes
    """As the shaders read it."""
    is_hazy: bool = False


class _Run(NamedTuple):
    brush: _Brush
    instances: list[bytes]


class _Layer(NamedTuple):
    viewport: Viewport
    """Its rectangles are placed from that one's corner, and end at its edges."""
    haze: list[bytes]
    runs: list[_Run]


def quad(box: Four, patch: Four, color: Four, shape: Four) -> Quad:
    """`box` is a centre and half a size. `shape` is corner radius, outline, angle and softness."""
    fringe = (shape[3] + 1) / 2
    half_x, half_y = box[2] + fringe, box[3] + fringe
    brush = _SHAPE if patch is SOLID and 4 * half_x * half_y > _LARGE_PX else _ANYTHING
    return Quad(
        brush, _INSTANCE.pack(*box, *patch, *color, 0, 0, half_x, half_y, *shape), shape[3] >= _HAZY_PX
    )


def box_quads(box: Four, color: Four, shape: Four) -> Iterator[Quad]:
    """Only the border of a large one is shaped: in software that costs far more than a flat fill."""
    (_, _, half_x, half_y), (radius, outline, _, soft) = box, shape
    border = math.ceil(max(radius, outline) + soft)
    inner_x, inner_y = half_x - border, half_y - border
    if min(inner_x, inner_y) <= 0 or 4 * inner_x * inner_y < 3 * _LARGE_PX:
        yield quad(box, SOLID, color, shape)
        return
    half = (border + soft) / 2
    for side in (-1, 1):
        for part in (
            (0, side * (inner_y + half), half_x + soft, half),
            (side * (inner_x + half), 0, half, inner_y),
        ):
            yield Quad(_SHAPE, _INSTANCE.pack(*box, *SOLID, *color, *part, *shape))
    if not outline:
        yield Quad(_FILL, _INSTANCE.pack(*box, *SOLID, *color, 0, 0, inner_x, inner_y, *shape))


def _extent(instance: bytes) -> Four:
    """The centre and half size of an upright box that holds all that it colours."""
    x, y, half_x, half_y, *_, angle, soft = _INSTANCE.unpack(instance)
    if angle:
        half_x = half_y = math.hypot(half_x, half_y)
    return x, y, half_x + soft / 2 + 1, half_y + soft / 2 + 1


class Quads:
    def __init__(self, gpu: Gpu) -> None:
        self._context = context = gpu.context
        self._buffer = context.buffer(reserve=4, dynamic=True)
        self._arrays: dict[_Brush, moderngl.VertexArray] = {}
        for brush in (_ANYTHING, _SHAPE, _FILL):
            program = gpu.program("canvas", "canvas", SHAPED=brush.is_shaped, TEXTURED=brush.is_textured)
            content = [(gpu.corners, "2f", "a_corner"), bound(program, self._buffer, _FIELDS, "/i")]
            self._arrays[brush] = context.vertex_array(program, content)
        self._layers = [_Layer(WHOLE, [], [])]
        self._shown: object = None
        self._size = (0, 0)

    def begin(self) -> None:
        self._layers = [_Layer(WHOLE, [], [])]

    def enter(self, viewport: Viewport) -> None:
        self._layers.append(_Layer(viewport, [], []))

    @property
    def has_haze(self) -> bool:
        return any(layer.haze for layer in self._layers)

    def add(self, added: Quad) -> None:
        (brush, instance, is_hazy), (_, haze, runs) = added, self._layers[-1]
        if is_hazy and not self._has_any_under(instance):
            haze.append(instance)
        elif runs and runs[-1].brush is brush:
            runs[-1].instances.append(instance)
        else:
            runs.append(_Run(brush, [instance]))

    def finish(self, atlas_version: int) -> bool:
        frame = atlas_version, self._layers
        has_changed, self._shown = frame != self._shown, frame
        return has_changed

    def draw_haze(self, size: tuple[int, int]) -> None:
        """The soft boxes that have nothing but the scene under them. They come before the rest."""
        for viewport, haze, _ in self._layers:
            self._draw([_Run(_SHAPE, haze)] if haze else [], viewport, size)

    def draw(self, size: tuple[int, int]) -> None:
        for viewport, _, runs in self._layers:
            self._draw(runs, viewport, size)

    def warm_up(self, size: tuple[int, int]) -> None:
        """Draws nothing to see with each brush. A driver may compile one at its first use on a target."""
        clear = quad((1, 1, 1, 1), SOLID, (0, 0, 0, 0), (0, 0, 0, 1)).instance
        self._draw([_Run(brush, [clear]) for brush in self._arrays], WHOLE, size)

    def _draw(self, runs: list[_Run], viewport: Viewport, window_size: tuple[int, int]) -> None:
        """Onto the target that is in use, which may have fewer pixels than the window."""
        if not runs:
            return
        if (size := viewport.within(window_size)[2:]) != self._size:
            self._size = size
            for each in self._arrays.values():
                set_uniforms(each.program, {"u_size": size})
        whole = self._context.viewport
        self._context.viewport = viewport.within(whole[2:])
        self._context.enable_only(moderngl.BLEND)
        for brush, instances in runs:
            self._buffer.orphan(len(instances) * _INSTANCE.size)
            self._buffer.write(b"".join(instances))
            self._arrays[brush].render(instances=len(instances))
        self._context.viewport = whole

    def _has_any_under(self, instance: bytes) -> bool:
        *earlier, layer = self._layers
        if layer.viewport == WHOLE and earlier:
            return True
        x, y, half_x, half_y = _extent(instance)
        others = (_extent(each) for run in layer.runs for each in run.instances)
        return any(
            abs(other_x - x) < half_x + wide and abs(other_y - y) < half_y + high
            for other_x, other_y, wide, high in others
        )
