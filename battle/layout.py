"""Packs a flat struct of numbers into a fixed number of bytes."""

import struct
from typing import Any, Generic, TypeVar

import msgspec

StateT = TypeVar("StateT")


def quantised(value: float, steps_per_unit: float) -> float:
    """Exactly what `value` is after a trip through a layout with that scale."""
    return round(value * steps_per_unit) / steps_per_unit


class Layout(Generic[StateT]):
    """Each field is a `struct` code for a whole number, and the steps that make one unit of it."""

    def __init__(self, state_type: type[StateT], **fields: tuple[str, float]) -> None:
        if tuple(fields) != getattr(state_type, "__struct_fields__", None):
            raise TypeError(f"a layout must name every field of {state_type.__name__}, in order")
        self.state_type = state_type
        self._struct = struct.Struct("<" + "".join(code for code, _ in fields.values()))
        self._scales = [scale for _, scale in fields.values()]
        self.size = self._struct.size

    def pack(self, state: Any) -> bytes:
        values = zip(msgspec.structs.astuple(state), self._scales, strict=True)
        return self._struct.pack(*[round(value * scale) for value, scale in values])

    def unpack(self, data: bytes, offset: int = 0) -> StateT:
        values = zip(self._struct.unpack_from(data, offset), self._scales, strict=True)
        return self.state_type(*[steps if scale == 1 else steps / scale for steps, scale in values])
