"""Keeps a group of things on the graphics card, as one instanced draw for each mesh and texture."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

import moderngl
import numpy as np
from numpy.typing import NDArray

from assets.pieces import Detail
from fpschess.render.culling import Boxes, Frustum, Singles, placed_boxes
from fpschess.render.gpu import Gpu
from fpschess.render.scene import Thing

_VERTEX = (("a_position", 3), ("a_normal", 3), ("a_turn", 1))
_INSTANCE = (("i_model", 16), ("i_color", 4), ("i_rim", 4))


class Batch:
    def __init__(self, gpu: Gpu, mesh: str, texture: str, detail: Detail) -> None:
        self.texture = texture
        self._context = gpu.context
        self._vertices, self._indices, self.box = gpu.mesh(mesh, detail)
        self._instances = gpu.context.buffer(reserve=4, dynamic=True)
        self._arrays: dict[int, moderngl.VertexArray] = {}
        self._all = self._kept = b""
        self._count = 0

    def fill(self, instances: list[bytes]) -> None:
        self._all, self._kept = b"".join(instances), b"\1" * len(instances)
        self._upload(self._all, len(instances))

    def keep(self, is_kept: NDArray[np.bool_]) -> None:
        """Only these of its instances are drawn from now on."""
        if (kept := is_kept.tobytes()) != self._kept:
            self._kept = kept
            self._upload(self.rows()[is_kept].tobytes(), kept.count(1))

    def draw(self, program: moderngl.Program) -> None:
        if not self._count:
            return
        if program.glo not in self._arrays:
            content = [
                bound(program, self._vertices, _VERTEX, ""),
                bound(program, self._instances, _INSTANCE, "/i"),
            ]
            self._arrays[program.glo] = self._context.vertex_array(program, content, self._indices)
        self._arrays[program.glo].render(instances=self._count)

    def rows(self) -> Singles:
        """One for each instance, kept or not."""
        return np.frombuffer(self._all, np.float32).reshape(len(self._kept), -1)

    def _upload(self, data: bytes, count: int) -> None:
        self._count = count
        if count:
            self._instances.orphan(len(data))
            self._instances.write(data)


def bound(
    program: moderngl.Program, buffer: moderngl.Buffer, fields: tuple[tuple[str, int], ...], usage: str
) -> tuple[object, ...]:
    """A buffer's layout, stepping over the fields that this program does not read."""
    used = [name for name, _ in fields if program.get(name, None) is not None]
    layout = " ".join(f"{count}f" if name in used else f"{count}x4" for name, count in fields)
    return buffer, layout + usage, *used


class Group:
    def __init__(self, gpu: Gpu, detail: Detail) -> None:
        self._gpu, self._detail = gpu, detail
        self._things: tuple[Thing, ...] = ()
        self._batches: dict[tuple[str, str], Batch] = {}
        self._filled: list[Batch] = []
        self._spans: list[slice] = []
        self._boxes: Boxes | None = None
        self._sight: Frustum | None = None

    def __iter__(self) -> Iterator[Batch]:
        return iter(self._filled)

    def update(self, things: tuple[Thing, ...]) -> bool:
        """Says whether anything changed."""
        if things is self._things or things == self._things:
            return False
        self._things = things
        instances = defaultdict(list)
        for mesh, texture, instance in things:
            instances[mesh, texture].append(instance)
        for key, each in instances.items():
            if key not in self._batches:
                self._batches[key] = Batch(self._gpu, *key, self._detail)
            self._batches[key].fill(each)
        self._filled = [self._batches[key] for key in instances]
        self._boxes = self._sight = None
        return True

    def cull(self, sight: Frustum, distant: "Group | None" = None) -> None:
        """Leaves out what cannot be seen, until the next cull or change.

        `distant` is a plainer copy of this group, which then draws those of its things that are far off.
        """
        if distant:
            distant.update(self._things)
        if sight is self._sight or not self._filled:
            return
        if self._boxes is None:
            rows = [batch.rows() for batch in self._filled]
            counts = [len(each) for each in rows]
            boxes = np.repeat([batch.box for batch in self._filled], counts, axis=0)
            self._boxes = placed_boxes(boxes, np.vstack(rows))
            self._spans = [
                slice(*ends) for ends in itertools.pairwise(itertools.accumulate(counts, initial=0))
            ]
        self._sight, is_seen = sight, sight.may_see(self._boxes)
        if distant:
            is_far = is_seen & sight.is_distant(self._boxes)
            is_seen &= ~is_far
            for batch, span in zip(distant, self._spans, strict=True):
                batch.keep(is_far[span])
        for batch, span in zip(self._filled, self._spans, strict=True):
            batch.keep(is_seen[span])

    def restore(self) -> None:
        """Takes back all that was culled."""
        if self._sight:
            self._sight = None
            for batch in self._filled:
                batch.keep(np.ones(len(batch.rows()), np.bool_))
