"""What travels on the `battle-updates` channel. The first byte says which packet it is.

Angles and ticks are whole numbers on the wire, so no packet can hold a NaN or a huge angle.
"""

import math
import struct
from typing import Any, NamedTuple

from battle.duel import ANGLE_STEPS_PER_RAD, Command, Duel
from netcode.link import PeerError

PULSE, COMMANDS, SNAPSHOT = b"\x00", b"\x01", b"\x02"
WIDE_COMMANDS = b"\x03"
"""With two bytes of buttons. Sent only while one of the commands needs the second."""
MAX_COMMANDS = 24
OWN_STEPS_PER_TICK = 32
FRACTION_STEPS = 4096

_PULSE = struct.Struct("<cHdd")
_COMMANDS = struct.Struct("<cHH")
_COMMAND_BY_KIND = {COMMANDS: struct.Struct("<Bhh"), WIDE_COMMANDS: struct.Struct("<Hhh")}
_SIGHT = struct.Struct("<BHBH")
_SNAPSHOT = struct.Struct("<cHHH")
_HAS_SIGHT = 0x80
_MAX_TIME_S = 1e11


class Pulse(NamedTuple):
    number: int
    sent_at: float
    transit_s: float | None
    """For the last pulse that its sender received: arrival on its clock, less sending on ours."""


class Sight(NamedTuple):
    """What a frame showed: its own fighter at one tick, and the other between two updates."""

    own_tick: float
    earlier: int
    later: int
    fraction: float

    @property
    def other_tick(self) -> float:
        return self.earlier + (self.later - self.earlier) * self.fraction


class Order(NamedTuple):
    """A command and, if it holds an act, what its player saw."""

    command: Command
    sight: Sight | None = None


class Commands(NamedTuple):
    serial: int
    first_tick: int
    orders: tuple[Order, ...]


class Snapshot(NamedTuple):
    """For one seat. `own_tick` acknowledges its commands; the world is as of the earlier tick."""

    serial: int
    own_tick: int
    other_tick: int
    own: Any
    other: Any
    world: Any


def pack_pulse(pulse: Pulse) -> bytes:
    transit_s = math.nan if pulse.transit_s is None else pulse.transit_s
    return _PULSE.pack(PULSE, pulse.number, pulse.sent_at, transit_s)


def unpack_pulse(data: bytes) -> Pulse:
    if len(data) != _PULSE.size:
        raise PeerError("a pulse of the wrong length")
    _, number, sent_at, transit_s = _PULSE.unpack(data)
    if not abs(sent_at) < _MAX_TIME_S or abs(transit_s) > _MAX_TIME_S:
        raise PeerError("a pulse with an impossible time")
    return Pulse(number, sent_at, None if math.isnan(transit_s) else transit_s)


def holds_commands(data: bytes) -> bool:
    return data[:1] in _COMMAND_BY_KIND


def pack_commands(commands: Commands) -> bytes:
    kind = WIDE_COMMANDS if any(order.command.buttons > 0xFF for order in commands.orders) else COMMANDS
    layout, parts = _COMMAND_BY_KIND[kind], [_COMMANDS.pack(kind, commands.serial, commands.first_tick)]
    for tick, ((buttons, yaw, pitch), sight) in enumerate(commands.orders, commands.first_tick):
        flags = buttons | _HAS_SIGHT if sight else buttons
        parts.append(layout.pack(flags, round(yaw * ANGLE_STEPS_PER_RAD), round(pitch * ANGLE_STEPS_PER_RAD)))
        if sight:
            own_lag = max(0, min(255, round((tick - sight.own_tick) * OWN_STEPS_PER_TICK)))
            span, fraction = sight.later - sight.earlier, round(sight.fraction * FRACTION_STEPS)
            parts.append(_SIGHT.pack(own_lag, sight.earlier, span, fraction))
    return b"".join(parts)


def unpack_commands(data: bytes) -> Commands:
    orders: list[Order] = []
    try:
        kind, serial, first_tick = _COMMANDS.unpack_from(data)
        if kind not in _COMMAND_BY_KIND:
            raise PeerError("another packet in place of commands")
        offset = _COMMANDS.size
        while offset < len(data):
            if len(orders) == MAX_COMMANDS:
                raise PeerError("too many commands in one packet")
            order, offset = _unpack_order(_COMMAND_BY_KIND[kind], data, offset, first_tick + len(orders))
            orders.append(order)
    except struct.error:
        raise PeerError("a packet of commands that is cut short") from None
    return Commands(serial, first_tick, tuple(orders))


def _unpack_order(layout: struct.Struct, data: bytes, offset: int, tick: int) -> tuple[Order, int]:
    flags, yaw, pitch = layout.unpack_from(data, offset)
    command = Command.of(flags & ~_HAS_SIGHT, yaw / ANGLE_STEPS_PER_RAD, pitch / ANGLE_STEPS_PER_RAD)
    offset += layout.size
    if not flags & _HAS_SIGHT:
        return Order(command), offset
    own_lag, earlier, span, fraction = _SIGHT.unpack_from(data, offset)
    sight = Sight(tick - own_lag / OWN_STEPS_PER_TICK, earlier, earlier + span, fraction / FRACTION_STEPS)
    return Order(command, sight), offset + _SIGHT.size


def pack_snapshot(duel: Duel[Any, Any], snapshot: Snapshot) -> bytes:
    return (
        _SNAPSHOT.pack(SNAPSHOT, snapshot.serial, snapshot.own_tick, snapshot.other_tick)
        + duel.fighter_layout.pack(snapshot.own)
        + duel.fighter_layout.pack(snapshot.other)
        + duel.world_layout.pack(snapshot.world)
    )


def serial_of_snapshot(data: bytes) -> int:
    """Read first: a late one of an earlier duel may be of another kind, and so of another length."""
    if len(data) < _SNAPSHOT.size:
        raise PeerError("a snapshot of the wrong length")
    return int(_SNAPSHOT.unpack_from(data)[1])


def unpack_snapshot(duel: Duel[Any, Any], data: bytes) -> Snapshot:
    try:
        _, serial, own_tick, other_tick = _SNAPSHOT.unpack_from(data)
        own, offset = duel.fighter_layout.unpack(data, _SNAPSHOT.size)
        other, offset = duel.fighter_layout.unpack(data, offset)
        world, offset = duel.world_layout.unpack(data, offset)
    except struct.error:
        offset = -1
    if offset != len(data):
        raise PeerError("a snapshot of the wrong length")
    return Snapshot(serial, own_tick, other_tick, own, other, world)
