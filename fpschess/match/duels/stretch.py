"""A duel between one countdown and its end or its next freeze, as the referee runs it."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from battle.duel import ATTACKER
from fpschess.match import messages as m
from fpschess.match.happenings import Happening
from fpschess.match.options import Color
from fpschess.match.refusals import no_turn_duel
from fpschess.match.state import PendingDuel, Ply
from netcode.schedule import Schedule

CHALLENGE_S = 1.2
"""Before a duel's countdown, the board shows which piece attacks which."""
COUNTDOWN_S = 3
BRIEFING_S = 15
CHOOSING_S, LAST_CHOICE_S = 2.0, 1.0
"""Where players choose their pieces: how much earlier a countdown starts, and how long before its end
a choice still counts for that duel."""


class Occasion(NamedTuple):
    ply: int
    """The number of the move that the duel is to settle."""
    colors: tuple[Color, Color]
    """The attacker's and the defender's."""
    schedule: Schedule


class Stretch(ABC):
    def __init__(self, pending: PendingDuel, occasion: Occasion) -> None:
        self.duel, self.occasion = pending, occasion
        """As the seats were told it."""
        self.tallies = list(pending.tallies)

    @property
    @abstractmethod
    def winner(self) -> int | None: ...

    @property
    def may_freeze(self) -> bool:
        """For a link's silence."""
        return True

    def countdown_s(self, now: float) -> float:
        schedule = self.occasion.schedule
        return schedule.time_of(schedule.countdown_ticks) - now

    @abstractmethod
    def advance(self, now: float, transit_s: float) -> list[Happening]:
        """`transit_s` says for how long a message to a fighter, and its answer, may be on their way."""

    @abstractmethod
    def settle(self, now: float) -> list[Happening]:
        """Before a freeze."""

    def receive(self, side: int, data: bytes, now: float, round_trip_s: float) -> list[Happening]:
        """A packet of commands."""
        return []

    def act(self, side: int, request: m.Act, now: float) -> list[Happening]:
        """Raises RefusedError."""
        raise no_turn_duel()

    @abstractmethod
    def frozen(self) -> PendingDuel:
        """The duel as it stands, to be gone on with."""

    @abstractmethod
    def current(self) -> PendingDuel:
        """For a seat that is told the whole game."""

    def ply(self) -> Ply:
        """The move that the finished duel makes."""
        attacker, defender = self.tallies
        return Ply(self.duel.uci, "won" if self.winner == ATTACKER else "lost", (attacker, defender))
