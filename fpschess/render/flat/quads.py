"""A frame's flat rectangles, in pixels, drawn in the order in which they were added."""

import math
from array import array

import moderngl

from fpschess.render.batches import bound
from fpschess.render.flat.atlas import SOLID
from fpschess.render.gpu import Gpu, set_uniforms

Four = tuple[float, float, float, float]

_FIELDS = (("i_box", 4), ("i_atlas", 4), ("i_color", 4), ("i_part", 4), ("i_shape", 4))
_FLOATS_PER_QUAD = 20
_LARGE_PX = 30_000


class Quads:
    def __init__(self, gpu: Gpu) -> None:
        self._context = context = gpu.context
        self._buffer = context.buffer(reserve=4, dynamic=True)
        corners = (gpu.corners, "2f", "a_corner")
        programs = (gpu.program("canvas", "canvas", FLAT=is_flat) for is_flat in (False, True))
        self._arrays = [
            context.vertex_array(each, [corners, bound(each, self._buffer, _FIELDS, "/i")])
            for each in programs
        ]
        self._runs: list[list[float]] = [[]]  # shaped and flat, by turns
        self._shown: tuple[int, list[list[float]]] = (0, [])

    def begin(self) -> None:
        self._runs = [[]]

    def add(self, box: Four, patch: Four, color: Four, shape: Four) -> None:
        """`box` is a centre and half a size. `shape` is corner radius, outline, angle and softness."""
        fringe = (shape[3] + 1) / 2
        self._runs[-1] += (*box, *patch, *color, 0, 0, box[2] + fringe, box[3] + fringe, *shape)

    def add_box(self, box: Four, color: Four, shape: Four) -> None:
        """Only the border of a large one is shaped: in software that costs far more than a flat fill."""
        (_, _, half_x, half_y), (radius, outline, _, soft) = box, shape
        border = math.ceil(max(radius, outline) + soft)
        inner_x, inner_y = half_x - border, half_y - border
        if min(inner_x, inner_y) <= 0 or 4 * inner_x * inner_y < _LARGE_PX:
            self.add(box, SOLID, color, shape)
            return
        half = (border + soft) / 2
        for side in (-1, 1):
            for part in (
                (0, side * (inner_y + half), half_x + soft, half),
                (side * (inner_x + half), 0, half, inner_y),
            ):
                self._runs[-1] += (*box, *SOLID, *color, *part, *shape)
        if not outline:
            self._runs += [[*box, *SOLID, *color, 0, 0, inner_x, inner_y, *shape], []]

    def finish(self, atlas_version: int) -> bool:
        frame = atlas_version, self._runs
        has_changed, self._shown = frame != self._shown, frame
        return has_changed

    def draw(self, size: tuple[int, int]) -> None:
        self._context.enable_only(moderngl.BLEND)
        for each in self._arrays:
            set_uniforms(each.program, {"u_size": size})
        for index, run in enumerate(self._runs):
            if run:
                data = array("f", run).tobytes()
                self._buffer.orphan(len(data))
                self._buffer.write(data)
                self._arrays[index % 2].render(
                    moderngl.TRIANGLE_STRIP, instances=len(run) // _FLOATS_PER_QUAD
                )
