"""A room as the referee runs it, from hosting to closing. Its games come and go."""

import itertools
import random
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.duels.stretches import Stretches
from fpschess.match.game.game import LiveGame
from fpschess.match.happenings import Happening
from fpschess.match.options import COLORS, Color, Options
from fpschess.match.party.state import Party
from fpschess.match.protocol import features
from fpschess.match.refusals import RefusedError, only_watching
from fpschess.match.room import lobby, members
from fpschess.match.state import HOST, AbsenceCause, Game, Lineup, Member, MemberId, Room


class News(NamedTuple):
    has_room_changed: bool
    games: list[tuple[LiveGame, list[Happening]]]
    """Also those that have just been cleared away."""
    has_party_changed: bool = False


class OpenRoom:
    """For two friends, with rematches. `PartyRoom` overrides what a party does otherwise."""

    party: Party | None = None

    def __init__(
        self,
        state: Room,
        stretches: Stretches,
        new_id: Callable[[], str],
        seed: int,
        games: Sequence[Game] = (),
    ) -> None:
        self._stretches, self._new_id = stretches, new_id
        self._chance = random.Random(seed)
        self.games = {
            game.id: LiveGame(game, stretches, self._chance.getrandbits(32), self._has_tactics, state.company)
            for game in games
        }
        """Those on the boards. One that is over stays until a rematch, or until the lobby."""
        self._cleared: list[LiveGame] = []
        self._briefed: set[tuple[MemberId, str]] = set()  # each with the kind of duel that it has fought
        self._last_id = max([HOST, *(each.id for each in state.members)])
        self._state, self._has_changed = state, True
        self._become(state)

    @property
    def state(self) -> Room:
        return self._state

    @property
    def is_playing(self) -> bool:
        return any(each.state.phase == "playing" for each in self.games.values())

    @property
    def has_news(self) -> bool:
        return self._has_changed or any(each.has_happenings for each in self.games.values())

    def followed_by(self, member: MemberId) -> LiveGame | None:
        return self.games.get(self._state.member(member).follows)

    def played_by(self, member: MemberId) -> tuple[LiveGame, Color] | None:
        live = self.followed_by(member)
        return (live, color) if live and (color := live.state.color_of(member)) else None

    def go_on(self, now: float) -> None:
        """Does what follows from its games' changes: counts the score, and begins an agreed rematch."""
        for live in list(self.games.values()):
            old = live.state
            if live.has_changed:
                self._note(old)
            if handicap := live.rematch_handicap:
                self._clear([old.id])
                options = replace(old.options, handicap=handicap[::-1])  # it stays with its player
                self._begin_for_all(options, (old.members("black"), old.members("white")))

    def take_news(self) -> News:
        games = [(live, live.take_happenings()) for live in (*self._cleared, *self.games.values())]
        has_changed, self._has_changed, self._cleared = self._has_changed, False, []
        return News(has_changed, games)

    def admit(self, member: Member, is_host: bool, watches: bool) -> MemberId:
        """The id in `member` means nothing yet."""
        self._last_id += not is_host
        member_id, games = HOST if is_host else self._last_id, sorted(self.games.values(), key=_is_over)
        newcomer = replace(member, id=member_id, follows=games[0].state.id if games else "")
        self._become(
            members.introduced(self._state.with_member(newcomer), member_id, member.name, member.avatar)
        )
        if self._seats_host if is_host else not watches:
            self._seat(member_id)
        return member_id

    def readmit(self, member: Member) -> None:
        """With what its new link says of it. A name is changed only in the lobby."""
        old = self._state.member(member.id)
        kept = {name: getattr(old, name) for name in ("name", "avatar", "is_seated", "points", "follows")}
        room = self._state.with_member(replace(member, is_present=False, **kept))
        self._become(
            members.introduced(room, member.id, member.name, member.avatar)
            if self._may_rename(member.id)
            else room
        )

    def lose(self, member: MemberId, is_excused: bool, now: float) -> None:
        """A spectator is forgotten. So is, in time, a player: see `members.replaceable`."""
        lost = self._state.member(member)
        if played := self.played_by(member):
            cause: AbsenceCause = "excused" if is_excused else "by invite" if lost.by_invite else "dropped"
            played[0].lose(played[1], cause, now)
        absent = replace(lost, is_present=False, is_ready=False)
        self._become(self._state.with_member(absent) if lost.is_seated else self._state.without(member))

    def unfollow(self, member: MemberId) -> None:
        """One who leaves a game that is over, knowing that it is, would come back to the lobby."""
        played = self._state.find(member) and self.played_by(member)
        if played and played[0].state.outcome and played[1] not in played[0].state.owed:
            self._become(self._state.with_member(replace(self._state.member(member), follows="")))

    def regain(self, member: MemberId, now: float) -> None:
        self._become(self._state.with_member(replace(self._state.member(member), is_present=True)))
        if played := self.played_by(member):
            live, color = played
            if all(self._is_present(each) for each in live.state.members(color)):
                live.regain(color, now)

    def request(self, member: MemberId, request: m.RoomRequest) -> None:  # noqa: C901 (a plain table)
        """Raises RefusedError for one that changes nothing."""
        room = self._state
        if member != HOST and not (room.member(member).is_seated or isinstance(request, m.Sit | m.Introduce)):
            raise only_watching()
        match request:
            case m.Configure(options):
                self._require_host_in_lobby(member, "change the settings")
                self._configure(lobby.checked(options, self._stretches.arenas))
            case m.Admit(admits):
                self._require_host_in_lobby(member, "allow spectators")
                self._become(replace(room if admits else self._without_onlookers(), admits_spectators=admits))
            case m.Lock(password):
                self._require_host_in_lobby(member, "set a password")
                self._become(
                    replace(self._without_onlookers() if password else room, is_locked=bool(password))
                )
            case m.Remove(other):
                self._remove(member, other)
            case m.Start():
                self._start(member)
            case m.Ready(revision):
                self._become(lobby.with_readiness(room, member, revision))
            case m.Introduce(name, avatar):
                if not self._may_rename(member):
                    raise RefusedError("phase", "The game has already started.")
                self._become(members.introduced(room, member, name, avatar))
            case m.Assist(is_on):
                self._become(room.with_member(replace(room.member(member), has_aim_assist=is_on)))
            case m.Sit():
                self._sit(member)
            case m.Lobby():
                self._to_lobby(member)

    def request_of_party(self, member: MemberId, request: m.PartyRequest, now: float) -> None:
        raise RefusedError("phase", "This room holds no party.")

    def withdraw(self, member: MemberId) -> None:
        """One whom the host is about to remove. Two friends have no game on then."""

    def note_stored(self, member: MemberId, stored: str) -> None:
        """That member's program has the ending of the game, or the party, with that id."""
        if played := self.played_by(member):
            played[0].note_stored(played[1], stored)

    @property
    def _seats(self) -> int:
        return 2

    @property
    def _seats_host(self) -> bool:
        return True

    @property
    def _is_in_lobby(self) -> bool:
        return not self.games

    def _replaceable(self, room: Room) -> list[MemberId]:
        return members.replaceable(room, (each.state for each in self.games.values()))

    def _may_rename(self, member: MemberId) -> bool:
        return not self._state.member(member).follows

    def _become(self, room: Room) -> None:
        taken = sum(each.is_seated for each in room.members) - len(self._replaceable(room))
        room = replace(room, free_seats=max(0, self._seats - taken))
        self._state, self._has_changed = room, self._has_changed or room != self._state

    def _is_present(self, member: MemberId) -> bool:
        return any(each.id == member for each in self._state.players)

    def _has_tactics(self, game: Game) -> bool:
        return not features.lacking(self._state, features.TACTICS, game.fighters)

    def _without_onlookers(self) -> Room:
        """Only the host and the players who are here."""
        room = self._state
        return room.without(
            *(each.id for each in room.members if each.id != HOST and each not in room.players)
        )

    def _note_briefed(self, game: Game) -> None:
        fought = zip((ply for ply in game.plies if ply.duel), game.options.kinds_drawn(), strict=False)
        self._briefed |= {(fighter, kind.name) for _, kind in fought for fighter in game.fighters}

    def _note(self, game: Game) -> None:
        self._note_briefed(game)
        has_same_players = all(self._state.find(each) for color in COLORS for each in game.members(color))
        self._become(members.with_scores(self._state, game) if has_same_players else self._state)

    def _require_host_in_lobby(self, member: MemberId, action: str) -> None:
        if member != HOST:
            raise RefusedError("host", f"Only the host can {action}.")
        if not self._is_in_lobby:
            raise RefusedError("phase", "The game has already started.")

    def _configure(self, options: Options) -> None:
        """A player who cannot play that prevents it. Anyone else who could not follow it must go."""
        room = self._state
        for feature in features.needed_to_play(options):
            if reason := features.obstacle(room, feature, (each.id for each in room.players)):
                raise RefusedError("feature", reason)
            room = room.without(*(each.id for each in room.members if feature not in each.features))
        self._become(lobby.configured(room, options))

    def _remove(self, member: MemberId, other: MemberId) -> None:
        self._require_host_in_lobby(member, "remove a player")
        self._become(self._state if other == HOST else self._state.without(other))

    def _sit(self, member: MemberId) -> None:
        if self._state.member(member).is_seated:
            raise RefusedError("stale", "You already have a seat.")
        if not self._state.free_seats:
            raise RefusedError("full", "No seat is free.")
        self._seat(member)

    def _seat(self, member: MemberId) -> None:
        room = self._state
        if sum(each.is_seated for each in room.members) >= self._seats:
            room = room.without(self._replaceable(room)[0])
        self._become(members.seated(room, member))

    def _start(self, member: MemberId) -> None:
        self._require_host_in_lobby(member, "start the game")
        if not lobby.may_start(self._state):
            raise RefusedError("unready", "The other player is not ready yet.")
        self._begin_for_all(self._state.options, lobby.first_lineups(self._state, self._chance))

    def _begin_for_all(self, options: Options, lineups: tuple[Lineup, Lineup]) -> None:
        live = self._begin(lobby.new_game(self._state, self._new_id(), options, lineups))
        self._become(members.all_following(lobby.with_nobody_ready(self._state), live.state.id))

    def _begin(self, game: Game) -> LiveGame:
        if game.options.duel == "mixed":
            game = replace(game, options=replace(game.options, mix_seed=self._chance.getrandbits(32)))
        unbriefed = [
            (color, kind.name)
            for color, kind in itertools.product(COLORS, game.options.kinds)
            if self._needs_briefing(game.team(color).fighter, kind.name)
        ]
        seed, company = self._chance.getrandbits(32), self._state.company
        self.games[game.id] = LiveGame(game, self._stretches, seed, self._has_tactics, company, unbriefed)
        return self.games[game.id]

    def _needs_briefing(self, member: MemberId, kind: str) -> bool:
        return self._state.member(member).wants_briefing and (member, kind) not in self._briefed

    def _to_lobby(self, member: MemberId) -> None:
        if not all(map(_is_over, self.games.values())):
            raise RefusedError("phase", "The lobby comes after the game.")
        self._clear(list(self.games))
        self._become(members.all_following(self._state, ""))

    def _clear(self, games: Iterable[str]) -> None:
        self._cleared += map(self.games.pop, games)


def _is_over(live: LiveGame) -> bool:
    return live.state.outcome is not None
