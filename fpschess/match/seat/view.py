"""All that a player may know. A view is immutable, so the window reads it from another thread."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from fpschess.match.game.scoresheet import Entry
from fpschess.match.options import Color, opposite
from fpschess.match.state import MatchState, Player, Role, other_role
from netcode.samples import Samples


class Aftermath(NamedTuple):
    """The last duel, as it ended."""

    samples: Samples[Any, Any]
    winner: int
    at: float


@dataclass(frozen=True, slots=True)
class View:
    """Times in `state` and `duel` are on the referee's clock; the others are on this program's."""

    role: Role
    state: MatchState
    entries: tuple[Entry, ...]
    fen: str
    duel: Samples[Any, Any] | None = None
    """Also while a duel is frozen, once this seat has seen it."""
    aftermath: Aftermath | None = None
    offset_s: float = 0.0
    host_lost_at: float | None = None
    is_awaiting_answer: bool = False
    """This seat has asked for what changes whose turn it is, and the referee has not yet answered."""
    is_watching: bool = False
    """A spectator's. It has a guest's role and White's side of the board, and no seat."""
    spectators: int = 0
    is_muted: bool = False

    @property
    def color(self) -> Color:
        return "white" if self.is_watching else self.state.color(self.role)

    @property
    def opponent_color(self) -> Color:
        return opposite(self.color)

    @property
    def opponent(self) -> Player | None:
        return self.state.player(other_role(self.role))

    @property
    def turn(self) -> Color:
        return "white" if " w " in self.fen else "black"

    @property
    def is_paused(self) -> bool:
        return self.state.phase == "playing" and (
            self.state.pause is not None or self.host_lost_at is not None
        )

    @property
    def is_settling(self) -> bool:
        """Both seats are in this program, and the second takes a moment to sit down."""
        return bool(self.state.company) and (self.state.phase == "lobby" or self.is_paused)

    @property
    def may_move(self) -> bool:
        is_free = not (self.is_watching or self.is_paused or self.state.duel or self.is_awaiting_answer)
        return self.state.phase == "playing" and self.turn == self.color and is_free

    def referee_time(self, now: float) -> float:
        return now + self.offset_s
