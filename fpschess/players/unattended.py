"""Does the formalities for a seat that nobody attends: says ready, starts, and claims an abandoned game."""

from collections.abc import Iterator

from fpschess.match import messages as m
from fpschess.match.game import absence
from fpschess.match.party.state import Party
from fpschess.match.room import lobby
from fpschess.match.seat.view import View
from fpschess.match.state import Game, Room


class Unattended:
    def __init__(self, claims: bool, players: int = 0) -> None:
        """A party's host starts it once that many players are there. With 0, someone else does."""
        self._claims, self._players = claims, players
        self._answered: tuple[m.Request, Room, Game | None, Party | None] | None = None
        self._has_played = False

    def play(self, view: View, now: float) -> Iterator[m.Request]:
        self._has_played |= view.party.stage != "gathering" if view.party else view.followed is not None
        request = None if view.host_lost_at is not None else self._next(view, view.referee_time(now))
        answered = self._answered
        self._answered = (request, view.room, view.followed, view.party) if request else None
        if request and self._answered != answered:
            yield request

    def _next(self, view: View, now: float) -> m.Request | None:
        """Whoever has gone back to the lobby wants to change something, so only the first game is started."""
        if (
            self._claims
            and view.followed
            and not view.is_watching
            and absence.may_claim(view.game, view.color, now)
        ):
            return m.Decide("claim")
        if view.party:
            return self._in_party(view, view.party, now)
        if view.followed:
            return None
        if view.is_host:
            return m.Start() if lobby.may_start(view.room) and not self._has_played else None
        return None if view.member.is_ready or view.is_watching else m.Ready(view.room.revision)

    def _in_party(self, view: View, party: Party, now: float) -> m.Request | None:
        if party.stage == "gathering":
            is_due = view.is_host and 0 < self._players <= len(party.contestants) and not self._has_played
            return m.Start() if is_due else None
        if (fixture := view.fixture) and not fixture.game and view.me not in fixture.ready:
            return m.Begin(fixture.number)
        if party.stage == "running" and (own := party.find(view.me)) and own.presence == "passed":
            return m.Rest(False)
        overdue = (each for each in party.boards if each.is_overdue(now))
        return (
            next((m.Pass(each.number) for each in overdue), None) if view.is_host and self._claims else None
        )
