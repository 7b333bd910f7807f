"""What a game says has happened, so that nobody has to find it out by comparing states."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from fpschess.match import messages as m
from fpschess.match.kinds.registry import Setup
from fpschess.match.options import Color
from fpschess.match.recording.packed import Tick


class Changed(NamedTuple):
    """In some way that only the whole game tells."""


class Packet(NamedTuple):
    """For the fighter of that colour."""

    color: Color
    data: bytes


class Turned(NamedTuple):
    """For the fighter of that colour or, with none, for all who only watch."""

    color: Color | None
    turn: m.Turn


class Fought(NamedTuple):
    """More ticks of the duel over that ply."""

    ply: int
    setup: Setup
    ticks: Sequence[Tick]


Happening: TypeAlias = Changed | Packet | Turned | Fought | m.Moved | m.Fired | m.Decided | m.Declined
