"""A room that holds a party. It changes who may sit and which games begin; the rest is any room's."""

import random
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from chess_rules.outcome import ABORTED
from fpschess.match import messages as m
from fpschess.match.duels.stretches import Stretches
from fpschess.match.game.game import LiveGame
from fpschess.match.party import calls, fixtures, ratings, requests, roster
from fpschess.match.party.formats.registry import FORMATS, format_of
from fpschess.match.party.state import MAX_CONTESTANTS, Fixture, Party, PartyRules, Ratings
from fpschess.match.refusals import RefusedError
from fpschess.match.room import lobby
from fpschess.match.room.room import News, OpenRoom
from fpschess.match.state import HOST, Game, MemberId, Room

_LOOK_S = 0.25  # what only time changes is seen to this often


class PartyRoom(OpenRoom):
    party: Party

    def __init__(
        self,
        state: Room,
        stretches: Stretches,
        new_id: Callable[[], str],
        seed: int,
        games: tuple[Game, ...],
        party: Party,
        known: Mapping[str, Ratings],
    ) -> None:
        """`known` holds the ratings of earlier evenings."""
        self.party, self._known, self._lots = party, dict(known), random.Random(seed)
        self._told: Party | None = None
        self._look_at = 0.0
        super().__init__(state, stretches, new_id, seed, games)
        self._last_id = max([self._last_id, *(each.id for each in party.contestants)])

    def go_on(self, now: float) -> None:
        is_stirred = self._has_changed or self.party is not self._told
        if is_stirred or now >= self._look_at or any(each.has_changed for each in self.games.values()):
            self._look_at = now + _LOOK_S
            self._run_boards(now)
        super().go_on(now)

    def take_news(self) -> News:
        has_party_changed, self._told = self.party is not self._told and self.party != self._told, self.party
        return super().take_news()._replace(has_party_changed=has_party_changed)

    def regain(self, member: MemberId, now: float) -> None:
        super().regain(member, now)
        if (contestant := self.party.find(member)) and contestant.presence == "passed":
            self.party = self.party.with_presence(member, "in")

    def request_of_party(self, member: MemberId, request: m.PartyRequest, now: float) -> None:
        if isinstance(request, m.Arrange | m.Rule | m.Finish) and member != HOST:
            raise RefusedError("host", "Only the host decides that.")
        match request:
            case m.Arrange(rules):
                self._arrange(rules)
            case m.Begin(number, gives_handicap):
                self.party = requests.with_ready(self.party, member, number, gives_handicap)
            case m.Rest(rests):
                self.party = requests.with_rest(self.party, member, rests)
            case m.Swap(one, other):
                self.party = requests.with_swap(self.party, member, one, other)
            case m.Pass(number):
                self._pass_over(member, requests.fixture_numbered(self.party, number), now)
            case m.Rule(number):
                self._rule(requests.fixture_numbered(self.party, number, is_on_board=False), request, now)
            case m.Finish():
                self._finish(now)
            case m.Follow(game):
                self._follow(member, game)

    def withdraw(self, member: MemberId) -> None:
        if self.party.stage == "running" and self.party.find(member):
            self.party = roster.removed(self.party, member)

    def note_stored(self, member: MemberId, stored: str) -> None:
        super().note_stored(member, stored)
        if stored == self.party.id:
            self.party = replace(self.party, owed=tuple(each for each in self.party.owed if each != member))

    # What a party does otherwise than two friends.

    @property
    def _seats(self) -> int:
        removed = sum(each.presence == "removed" for each in self.party.contestants)
        return min(format_of(self.party).seats, MAX_CONTESTANTS - removed)

    @property
    def _seats_host(self) -> bool:
        return self.party.rules.host_plays

    @property
    def _is_in_lobby(self) -> bool:
        return self.party.stage == "gathering"

    def _replaceable(self, room: Room) -> list[MemberId]:
        is_running = self.party.stage == "running"
        return [each for each in super()._replaceable(room) if not (is_running and self.party.find(each))]

    def _may_rename(self, member: MemberId) -> bool:
        return self._is_in_lobby or self.party.find(member) is None

    def _note(self, game: Game) -> None:
        self._note_briefed(game)

    def _remove(self, member: MemberId, other: MemberId) -> None:
        if member != HOST:
            raise RefusedError("host", "Only the host can remove a player.")
        if (bot := self.state.find(other)) and bot.bot_level:  # it has no store, so no ending is owed to it
            self.note_stored(other, bot.follows)
        self._become(self.state if other == HOST else self.state.without(other))

    def _start(self, member: MemberId) -> None:
        self._require_host_in_lobby(member, "start the party")
        if len(self.party.entrants) < 2:
            raise RefusedError("unready", "A party needs at least two sides.")
        self.party = roster.started(self.party, self.state, self._lots)

    def _to_lobby(self, member: MemberId) -> None:
        """Another party begins to gather, with the same code."""
        if member != HOST or self.party.stage != "over":
            raise RefusedError("phase", "The host can begin another party once this one is over.")
        self._known |= ratings.to_keep(self.party)
        self.party = Party(
            self._new_id(), replace(self.party.rules, host_plays=self.state.member(HOST).is_seated)
        )
        super()._to_lobby(member)

    # The party's own.

    def _arrange(self, rules: PartyRules) -> None:
        self._require_host_in_lobby(HOST, "change the rules")
        guests = [each for each in self.state.players if each.id != HOST]
        if len(guests) + rules.host_plays > FORMATS[rules.format].seats:
            raise RefusedError("full", f"That has room for only {FORMATS[rules.format].seats} players.")
        old, self.party = self.party.rules, replace(self.party, rules=rules)
        self.party = roster.drawn(self.party) if rules.is_in_teams != old.is_in_teams else self.party
        room = self.state.without(*self._replaceable(self.state))
        self._become(room.with_member(replace(room.member(HOST), is_seated=False)))
        if rules.host_plays:
            self._seat(HOST)

    def _follow(self, member: MemberId, game: str) -> None:
        fixture = self.party.fixture_of(member)
        if fixture and fixture.game:
            raise RefusedError("phase", "Your own game comes first.")
        if game and not (game in self.games and self.games[game].state.phase == "playing"):
            raise RefusedError("stale", "That game is over.")
        self._become(self.state.with_member(replace(self.state.member(member), follows=game)))

    def _pass_over(self, member: MemberId, fixture: Fixture, now: float) -> None:
        if not fixture.game:
            self.party = requests.with_unready_passed(self.party, member, fixture, now)
            return
        live = self.games[fixture.game]
        if member != HOST or not live.state.absences:
            raise RefusedError("absent", "Only the host ends a game, and only for someone who is away.")
        for each in fixture.members - {each.id for each in self.state.players}:
            self.party = self.party.with_presence(each, "passed")
        fixtures.abandon(live, [each.color for each in live.state.absences], now)

    def _rule(self, fixture: Fixture, ruling: m.Rule, now: float) -> None:
        if fixture.game and not fixture.score:
            live = self.games[fixture.game]
            live.end(fixtures.ruled_outcome(ruling.score), now)
            self.party = fixtures.concluded(self.party, fixture, live, now)
            fixture = self.party.results[-1]
        self.party = requests.with_ruling(self.party, fixture, ruling.score)

    def _finish(self, now: float) -> None:
        """Games that are still on count for nobody."""
        if self.party.stage != "running":
            raise RefusedError("phase", "The party is not running.")
        for fixture in (each for each in self.party.boards if each.game):
            live = self.games[fixture.game]
            if live.state.outcome:
                self.party = fixtures.concluded(self.party, fixture, live, now)
            live.end(ABORTED, now)
        self._end(replace(self.party, boards=(), stage="over"))

    def _end(self, party: Party) -> None:
        here = (each.id for each in self.state.players if each.id != HOST and not each.bot_level)
        self.party = replace(party, owed=tuple(here))

    def _run_boards(self, now: float) -> None:
        """Takes results, opens the games of those who are ready, and calls the next pairings."""
        party = roster.following(self.party, self.state, self._known)
        present = {each.id for each in self.state.players}
        if party.stage != "running":
            self.party = party
            return
        for fixture in party.boards:
            if fixture.game:
                party = fixtures.in_play(party, fixture, self.games[fixture.game], present, now)
            else:
                party = fixtures.awaited(party, fixture, present, now)
        for fixture in party.boards:
            if not (fixture.game or fixture.unready):
                party = party.on_board(replace(fixture, game=self._open(fixture).state.id, due_at=None))
        self.party = party = calls.with_calls(party, present, now)
        if party.stage == "over":
            self._end(party)
        self._clear_unseen()
        self._become(self.state)  # whose seat is free depends on the party too

    def _open(self, fixture: Fixture) -> LiveGame:
        """Its players follow it, and so does each spectator who has no game to watch."""
        options = fixtures.options_for(fixture, self.state.options)
        live = self._begin(lobby.new_game(self.state, self._new_id(), options, fixture.lineups))
        for each in self.state.members:
            followed = self.games.get(each.follows)
            is_idle = not each.is_seated and (followed is None or followed.state.outcome is not None)
            if each.id in fixture.members or is_idle:
                self._become(self.state.with_member(replace(each, follows=live.state.id)))
        return live

    def _clear_unseen(self) -> None:
        """A game stays while it is its board's last or anyone follows it: one who was away gets its end."""
        kept = {each.follows for each in self.state.members} | set(fixtures.shown_games(self.party).values())
        self._clear([key for key in self.games if key not in kept])
