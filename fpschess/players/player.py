"""What the wiring asks of anything that plays a seat by itself."""

from collections.abc import Iterable
from typing import Protocol

from fpschess.match.seat.intents import Intent
from fpschess.match.seat.view import View


class Player(Protocol):
    def play(self, view: View, now: float) -> Iterable[Intent]:
        """Called before every tick of a duel, and 20 times a second otherwise. Must not block."""
