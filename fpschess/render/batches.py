"""Keeps a group of things on the graphics card, as one instanced draw for each mesh and texture."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

import moderngl
import numpy as np
from numpy.typing import NDArray

from assets.pieces import Detail
from fpschess.render.culling import Singles, balls_round, may_be_seen
from fpschess.render.gpu import Gpu
from fpschess.render.scene import Thing

_VERTEX = (("a_position", 3), ("a_normal", 3), ("a_turn", 1))
_INSTANCE = (("i_model", 16), ("i_color", 4), ("i_rim", 4))


class Batch:
    def __init__(self, gpu: Gpu, mesh: str, texture: str, detail: Detail) -> None:
        self.texture = texture
        self._context = gpu.context
        self._vertices, self._indices, self._corners = gpu.mesh(mesh, detail)
        self._instances = gpu.context.buffer(reserve=4, dynamic=True)
        self._arrays: dict[int, moderngl.VertexArray] = {}
        self._all = self._kept = b""
        self._count = 0

    def fill(self, instances: list[bytes]) -> None:
        self._all, self._kept = b"".join(instances), b"\1" * len(instances)
        self._upload(self._all, len(instances))

    def balls(self) -> Singles:
        return balls_round(self._corners, self._rows())

    def keep(self, is_kept: NDArray[np.bool_]) -> None:
        """Only these of its instances are drawn from now on."""
        if (kept := is_kept.tobytes()) != self._kept:
            self._kept = kept
            self._upload(self._rows()[is_kept].tobytes(), kept.count(1))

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

    def _rows(self) -> Singles:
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
        self._balls: Singles | None = None
        self._seen = b""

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
        self._balls, self._seen = None, b""
        return True

    def cull(self, sides: Singles) -> None:
        """Leaves out what is beyond those sides of a view, until the next cull or change."""
        if not self._filled:
            return
        if self._balls is None:
            balls = [batch.balls() for batch in self._filled]
            starts = itertools.accumulate((each.shape[1] for each in balls), initial=0)
            self._balls, self._spans = np.hstack(balls), [slice(*ends) for ends in itertools.pairwise(starts)]
        is_seen = may_be_seen(self._balls, sides)
        if (seen := is_seen.tobytes()) != self._seen:
            self._seen = seen
            for batch, span in zip(self._filled, self._spans, strict=True):
                batch.keep(is_seen[span])

    def restore(self) -> None:
        """Takes back all that was culled."""
        if self._seen:
            things, self._things = self._things, ()
            self.update(things)
