"""Who plays whom next. A format is a pure function of the room and the results so far."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fpschess.match.options import COLORS
from fpschess.match.state import Game, MemberId, Room


class Lineup(NamedTuple):
    mover: MemberId
    fighter: MemberId


class Pairing(NamedTuple):
    white: Lineup
    black: Lineup


class Format(NamedTuple):
    seats: int
    pair: Callable[[Room, Sequence[Game], random.Random], list[Pairing]]
    seats_host: bool = True


def _two_friends(room: Room, results: Sequence[Game], chance: random.Random) -> list[Pairing]:
    """The options give the host its colour, and a rematch swaps the last game's."""
    if results:
        return [Pairing(Lineup(*results[-1].members("black")), Lineup(*results[-1].members("white")))]
    host, other = (Lineup(each.id, each.id) for each in room.players)
    color = chance.choice(COLORS) if room.options.color == "random" else room.options.color
    return [Pairing(host, other) if color == "white" else Pairing(other, host)]


TWO_FRIENDS = Format(2, _two_friends)
