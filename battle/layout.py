"""Packs a flat struct of numbers into a few bytes."""

import struct
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import msgspec

StateT = TypeVar("StateT")
Field = tuple[str, float]
"""A `struct` code for a whole number, and the steps that make one unit of it."""

_MORE = 0x80


def quantised(value: float, steps_per_unit: float) -> float:
    """Exactly what `value` is after a trip through a layout with that scale."""
    return round(value * steps_per_unit) / steps_per_unit


class _Group:
    def __init__(self, fields: Mapping[str, Field], names: Sequence[str]) -> None:
        self.places = [names.index(name) for name in fields]
        self.struct = struct.Struct("<" + "".join(code for code, _ in fields.values()))
        self._scales = [scale for _, scale in fields.values()]

    def pack(self, values: Iterable[float]) -> bytes:
        pairs = zip(values, self._scales, strict=True)
        return self.struct.pack(*[round(value * scale) for value, scale in pairs])

    def unpack_into(self, values: list[float], data: bytes, offset: int) -> None:
        packed = self.struct.unpack_from(data, offset)
        for place, steps, scale in zip(self.places, packed, self._scales, strict=True):
            values[place] = steps if scale == 1 else steps / scale


class Layout(Generic[StateT]):
    """A bit for each group of fields, then the groups. One that is all zeros is left out.

    The first seven groups share a byte. Any others take a second, which is sent only when one of them is.
    """

    def __init__(
        self, state_type: type[StateT], *groups: Mapping[str, Field], unsent: Iterable[str] = ()
    ) -> None:
        """The `unsent` fields arrive as zeros."""
        names: tuple[str, ...] = getattr(state_type, "__struct_fields__", ())
        if sorted([*(name for group in groups for name in group), *unsent]) != sorted(names):
            raise TypeError(f"a layout must name every field of {state_type.__name__} once")
        self.state_type = state_type
        self.fields = {name: field for group in groups for name, field in group.items()}
        self._groups, self._size = [_Group(group, names) for group in groups], len(names)

    def pack(self, state: Any) -> bytes:
        values, present, data = msgspec.structs.astuple(state), 0, b""
        for bit, group in enumerate(self._groups):
            if any(members := [values[place] for place in group.places]):
                present, data = present | 1 << bit, data + group.pack(members)
        return bytes([present] if present < _MORE else [present & 0xFF | _MORE, present >> 7]) + data

    def unpack(self, data: bytes, offset: int = 0) -> tuple[StateT, int]:
        """The state, and where it ends. Raises struct.error if the data is cut short."""
        (present,), offset = struct.unpack_from("B", data, offset), offset + 1
        if present & _MORE:
            (more,), offset = struct.unpack_from("B", data, offset), offset + 1
            present = present - _MORE | more << 7
        values: list[float] = [0] * self._size
        for bit, group in enumerate(self._groups):
            if present >> bit & 1:
                group.unpack_into(values, data, offset)
                offset += group.struct.size
        return self.state_type(*values), offset
