"""Does the formalities for a seat that nobody attends: says ready, starts, and claims an abandoned game."""

from collections.abc import Iterator

from fpschess.match import messages as m
from fpschess.match.game import absence
from fpschess.match.room import lobby
from fpschess.match.seat.view import View
from fpschess.match.state import Game, Room


class Unattended:
    def __init__(self, claims: bool) -> None:
        self._claims = claims
        self._answered: tuple[Room, Game | None] | None = None
        self._has_played = False

    def play(self, view: View, now: float) -> Iterator[m.Request]:
        self._has_played |= view.followed is not None
        request = self._next(view, now)
        answered, self._answered = self._answered, (view.room, view.followed) if request else None
        if request and self._answered != answered:
            yield request

    def _next(self, view: View, now: float) -> m.Request | None:
        """Whoever has gone back to the lobby wants to change something, so only the first game is started."""
        if view.host_lost_at is not None:
            return None
        if view.followed:
            may_claim = self._claims and absence.may_claim(view.game, view.color, view.referee_time(now))
            return m.Decide("claim") if may_claim and not view.is_watching else None
        if view.is_host:
            return m.Start() if lobby.may_start(view.room) and not self._has_played else None
        return None if view.member.is_ready or view.is_watching else m.Ready(view.room.revision)
