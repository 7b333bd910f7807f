"""What a game says has happened, so that nobody has to find it out by comparing states."""

from typing import NamedTuple, TypeAlias

from battle.registry import Setup
from fpschess.match import messages as m
from fpschess.match.options import Color, Handicap
from netcode.authority import Resolved


class Changed(NamedTuple):
    """In some way that only the whole game tells."""


class Packet(NamedTuple):
    """For the fighter of that colour."""

    color: Color
    data: bytes


class Fought(NamedTuple):
    """More ticks of the duel over that ply."""

    ply: int
    setup: Setup
    ticks: list[Resolved]


class RematchAgreed(NamedTuple):
    handicap: Handicap
    """By the colours of the game that has ended."""


Happening: TypeAlias = Changed | Packet | Fought | RematchAgreed | m.Moved | m.Fired | m.Decided | m.Declined
