"""What a player can ask of its seat."""

from typing import NamedTuple, TypeAlias

from fpschess.match.messages import Request
from netcode.replica import Control


class Typed(NamedTuple):
    """A line from the command box or the terminal: a move in any notation, or a /command."""

    line: str


Intent: TypeAlias = Request | Typed | Control
