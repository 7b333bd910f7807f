"""Keeps a group of things on the graphics card, as one instanced draw for each mesh and texture."""

from collections import defaultdict
from collections.abc import Iterator

import moderngl

from assets.pieces import Detail
from fpschess.render.gpu import Gpu
from fpschess.render.scene import Thing

_VERTEX = (("a_position", 3), ("a_normal", 3), ("a_turn", 1))
_INSTANCE = (("i_model", 16), ("i_color", 4), ("i_rim", 4))


class Batch:
    def __init__(self, gpu: Gpu, mesh: str, texture: str, detail: Detail) -> None:
        self.texture = texture
        self._context = gpu.context
        self._vertices, self._indices = gpu.mesh(mesh, detail)
        self._instances = gpu.context.buffer(reserve=4, dynamic=True)
        self._arrays: dict[int, moderngl.VertexArray] = {}
        self._count = 0

    def fill(self, instances: list[bytes]) -> None:
        data = b"".join(instances)
        self._instances.orphan(len(data))
        self._instances.write(data)
        self._count = len(instances)

    def draw(self, program: moderngl.Program) -> None:
        if program.glo not in self._arrays:
            content = [
                bound(program, self._vertices, _VERTEX, ""),
                bound(program, self._instances, _INSTANCE, "/i"),
            ]
            self._arrays[program.glo] = self._context.vertex_array(program, content, self._indices)
        self._arrays[program.glo].render(instances=self._count)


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
        return True
