"""What a game says has happened, so that nobody has to find it out by comparing states."""

from typing import NamedTuple, TypeAlias

from fpschess.match import messages as m
from fpschess.match.options import Color, Handicap


class Changed(NamedTuple):
    """In some way that only the whole game tells."""


class Packet(NamedTuple):
    """For the fighter of that colour."""

    color: Color
    data: bytes


class RematchAgreed(NamedTuple):
    handicap: Handicap
    """By the colours of the game that has ended."""


Happening: TypeAlias = Changed | Packet | RematchAgreed | m.Moved | m.Fired | m.Decided | m.Declined
