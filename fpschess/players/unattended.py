"""Does the formalities for a seat that nobody attends: says ready, starts, and claims an abandoned game."""

from collections.abc import Iterator

from fpschess.match import messages as m
from fpschess.match.game import absence
from fpschess.match.seat.view import View
from fpschess.match.state import MatchState


class Unattended:
    def __init__(self, claims: bool) -> None:
        self._claims = claims
        self._answered: MatchState | None = None

    def play(self, view: View, now: float) -> Iterator[m.Request]:
        if view.state is not self._answered and (request := self._next(view, now)):
            self._answered = view.state
            yield request

    def _next(self, view: View, now: float) -> m.Request | None:
        state = view.state
        if view.is_watching:
            return None
        if state.phase == "lobby" and state.guest:
            if view.role == "guest":
                return None if state.guest.is_ready else m.Ready(state.options)
            return m.Start() if state.guest.is_ready else None
        if self._claims and view.role == "host" and absence.may_claim(state, view.referee_time(now)):
            return m.Decide("claim")
        return None
