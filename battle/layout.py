"""Packs a flat struct of numbers into a few bytes."""

import struct
from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

import msgspec

StateT = TypeVar("StateT")
Field = tuple[str, float]
"""A `struct` code for a whole number, and the steps that make one unit of it."""


def quantised(value: float, steps_per_unit: float) -> float:
    """Exactly what `value` is after a trip through a layout with that scale."""
    return round(value * steps_per_unit) / steps_per_unit


class _Group:
    def __init__(self, fields: Mapping[str, Field], start: int) -> None:
        self.span = slice(start, start + len(fields))
        self.zeros = [0] * len(fields)
        self.struct = struct.Struct("<" + "".join(code for code, _ in fields.values()))
        self._scales = [scale for _, scale in fields.values()]

    def pack(self, values: Iterable[float]) -> bytes:
        pairs = zip(values, self._scales, strict=True)
        return self.struct.pack(*[round(value * scale) for value, scale in pairs])

    def unpack(self, data: bytes, offset: int) -> list[float]:
        pairs = zip(self.struct.unpack_from(data, offset), self._scales, strict=True)
        return [steps if scale == 1 else steps / scale for steps, scale in pairs]


class Layout(Generic[StateT]):
    """A byte with a bit for each group of fields, then the groups. One that is all zeros is left out."""

    def __init__(self, state_type: type[StateT], *groups: Mapping[str, Field]) -> None:
        names = tuple(name for group in groups for name in group)
        if names != getattr(state_type, "__struct_fields__", None):
            raise TypeError(f"a layout must name every field of {state_type.__name__}, in order")
        self.state_type = state_type
        self._groups = [_Group(group, names.index(next(iter(group)))) for group in groups]

    def pack(self, state: Any) -> bytes:
        values, present, data = msgspec.structs.astuple(state), 0, b""
        for bit, group in enumerate(self._groups):
            if any(values[group.span]):
                present, data = present | 1 << bit, data + group.pack(values[group.span])
        return bytes([present]) + data

    def unpack(self, data: bytes, offset: int = 0) -> tuple[StateT, int]:
        """The state, and where it ends. Raises struct.error if the data is cut short."""
        (present,), offset = struct.unpack_from("B", data, offset), offset + 1
        values: list[float] = []
        for bit, group in enumerate(self._groups):
            if present >> bit & 1:
                values += group.unpack(data, offset)
                offset += group.struct.size
            else:
                values += group.zeros
        return self.state_type(*values), offset
