"""All that is known of release 0.1.0's shapes. It has no room: one match, between a host and a guest.

Each end here stands where a `Wire` would, so that neither the referee nor a seat knows whom it speaks to.
"""

from collections.abc import Callable, Iterable
from typing import Literal, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from battle.arena.setup import ArenaSetup
from chess_rules.clocks import Clocks
from chess_rules.outcome import Outcome
from fpschess.match import messages as m
from fpschess.match import state as s
from fpschess.match.kinds.registry import Setup
from fpschess.match.options import COLORS, Color, Handicap, Options, opposite
from fpschess.match.protocol.features import may_send
from fpschess.match.protocol.wire import Reader, framed
from netcode.link import Frame, PeerError, Route
from netcode.schedule import Schedule

Role = Literal["host", "guest"]
DuelT = TypeVar("DuelT")

_IDS: dict[Role | None, s.MemberId] = {"host": s.HOST, "guest": 1, None: -1}
_FIRST_SPECTATOR, _MOST_SPECTATORS = 2, 8


class Player(Struct, frozen=True):
    name: str
    avatar: s.Avatar = 0
    is_ready: bool = False
    is_present: bool = True
    points: float = 0.0


class Duel(Struct, frozen=True):
    uci: s.Uci
    setup: Setup
    checkpoint: s.Checkpoint
    schedule: Schedule | None
    tallies: tuple[s.Tally, s.Tally]
    freezes: s.Count
    unready: tuple[Role, ...]


class Offer(Struct, frozen=True):
    number: int
    kind: s.OfferKind
    by: Role
    handicap: Handicap | None = None


class Pause(Struct, frozen=True):
    """The guest is away."""

    until: float | None


class Match(Struct, frozen=True):
    code: s.Token
    options: Options
    id: s.Token = ""
    phase: s.Phase | Literal["lobby"] = "lobby"
    host: Player | None = None
    guest: Player | None = None
    host_color: Color = "white"
    route: Route = "direct"
    by_invite: bool = False
    is_locked: bool = False
    admits_spectators: bool = False
    plies: tuple[s.Ply, ...] = ()
    clocks: Clocks | None = None
    duel: Duel | None = None
    offer: Offer | None = None
    pause: Pause | None = None
    outcome: Outcome | None = None

    def color(self, role: Role) -> Color:
        return self.host_color if role == "host" else opposite(self.host_color)

    def role(self, color: Color) -> Role:
        return "host" if color == self.host_color else "guest"


class Ready(m.Message, frozen=True):
    options: Options | None


class Welcome(m.Message, frozen=True):
    role: Literal["guest", "spectator"]
    secret: s.Token


class State(m.Message, frozen=True):
    match: Match


class Declined(m.Message, frozen=True):
    kind: s.OfferKind
    by: Role


class Said(m.Message, frozen=True):
    role: Role | None
    name: str
    text: str


class Watched(m.Message, frozen=True):
    spectators: s.Count


_SameRequest: TypeAlias = (
    m.Hello
    | m.Introduce
    | m.Brace
    | m.Move
    | m.Resign
    | m.Abort
    | m.Propose
    | m.Reply
    | m.Say
    | m.Sync
    | m.Leave
)
_SameAnnouncement: TypeAlias = m.Moved | m.Fired | m.Decided | m.Refused | m.Notice | m.Farewell
_Announcement: TypeAlias = _SameAnnouncement | State | Declined | Said | Watched

_REQUESTS = Reader[_SameRequest | Ready](_SameRequest | Ready)
_ANNOUNCEMENTS = Reader[_Announcement](_Announcement)


class OldSeat:
    """The referee's end of a link to a seat of that release."""

    def __init__(self, hello: m.Hello) -> None:
        self._watches, self._member = hello.watches, s.HOST
        self._room = s.Room("", Options())
        self._game: s.Game | None = None
        self._match = Match("", Options())
        self._spectators: int | None = None

    def read(self, data: bytes) -> m.Request | m.Unknown:
        request = _REQUESTS.read(data)
        if isinstance(request, Ready):
            known = replace(self._room.options, aim_assist=Options().aim_assist)  # it echoes no more
            return m.Ready(self._room.revision if request.options == known else None)
        return request

    def write(self, message: m.Announcement) -> list[Frame]:
        return list(map(framed, self._translated(message))) if may_send(message, ()) else []

    def _translated(self, message: m.Announcement) -> list[m.Message]:
        match message:
            case m.Welcome(secret, member):
                self._member = member
                return [Welcome("spectator", "") if self._watches else Welcome("guest", secret)]
            case m.Update():
                return self._updated(message)
            case m.Moved() if self._game:
                self._game = message.applied_to(self._game)
                self._match = _match_of(self._room, self._game, self._member)
                return [replace(message, seal="")]
            case m.Declined(kind, by):
                return [Declined(kind, self._match.role(by))]
            case m.Said(member, name, text, is_spectator):
                is_guest = member == self._member or (self._watches and member != s.HOST)
                return [Said(None if is_spectator else "guest" if is_guest else "host", name, text)]
            case m.Refused(reason):
                return [m.Refused(reason)]
        return [message]

    def _updated(self, update: m.Update) -> list[m.Message]:
        """A spectator who comes or goes must not send a whole duel again."""
        room = self._room = update.room or self._room
        self._game = (update.game or self._game) if room.member(self._member).follows else None
        told, self._match = self._match, _match_of(room, self._game, self._member)
        count, self._spectators = self._spectators, len(room.spectators)
        is_news = update.game or not self._game or self._match != told
        is_recounted = self._spectators != count and (room.admits_spectators or bool(count))
        return [*[State(self._match)] * bool(is_news), *[Watched(self._spectators)] * is_recounted]


def _match_of(room: s.Room, game: s.Game | None, member: s.MemberId) -> Match:
    """A player of that release is always the guest."""
    own = room.member(member)
    guest = own if own.is_seated else next((each for each in room.players if each.id != s.HOST), None)
    host = room.find(s.HOST)
    lobby = Match(
        room.code,
        room.options,
        host=Player(host.name, host.avatar, points=host.points) if host else None,
        guest=Player(guest.name, guest.avatar, guest.is_ready, points=guest.points) if guest else None,
        route=own.route,
        by_invite=own.by_invite,
        is_locked=room.is_locked,
        admits_spectators=room.admits_spectators,
    )
    return _with_game(lobby, room, game, member) if game else lobby


def _with_game(lobby: Match, room: s.Room, game: s.Game, member: s.MemberId) -> Match:
    def player(color: Color) -> Player:
        team, there = game.team(color), room.find(game.team(color).mover)
        return Player(team.name, team.avatar, True, bool(there and there.is_present), team.points)

    own = game.color_of(member)
    match = replace(lobby, host_color=opposite(own) if own else game.color_of(s.HOST) or "white")
    duel, offer = game.duel, game.offer if game.offer and game.offer.kind != "pause" else None
    return replace(
        match,
        id=game.id,
        options=game.options,
        phase=game.phase,
        host=player(match.color("host")),
        guest=player(match.color("guest")),
        plies=game.plies,
        clocks=game.clocks,
        duel=_recast(duel, Duel, map(match.role, duel.unready)) if duel else None,
        offer=Offer(offer.number, offer.kind, match.role(offer.by), offer.handicap) if offer else None,
        pause=Pause(game.absences[0].until if game.absences else None) if game.is_halted else None,
        outcome=game.outcome,
    )


class OldReferee:
    """A seat's end of a link to a referee of that release."""

    def __init__(self, hello: m.Hello, known: s.Room | None) -> None:
        """`known` is the room as an earlier link left it, whose spectators stand until they are counted."""
        self.member = _FIRST_SPECTATOR if hello.watches else _IDS["guest"]
        self._hello = hello
        # That referee does not count them.
        self._takebacks = hello.progress.takebacks if hello.progress else 0
        self._match: Match | None = None
        self._health = [0, 0]
        self._revision, self._spectators = 0, len(known.spectators) if known else int(hello.watches)

    def write(self, request: m.Request) -> list[Frame]:
        if isinstance(request, m.Ready):
            is_agreed = request.revision == self._revision
            return [framed(Ready(self._match.options if self._match and is_agreed else None))]
        if isinstance(request, m.Move):
            return [framed(replace(request, thought_ms=None))]
        return [framed(request)] if isinstance(request, _SameRequest) and may_send(request, ()) else []

    def read(self, data: bytes) -> m.Announcement | m.Unknown:
        message, match = _ANNOUNCEMENTS.read(data), self._match
        if isinstance(message, State):
            self._follow(message.match)
            return m.Update(self._room(message.match), self._game(message.match))
        if isinstance(message, m.Moved) and match:
            self._match = replace(match, plies=(*match.plies, message.played))
        if isinstance(message, m.Fired) and match and match.duel:
            return self._with_damage(message, match.duel.setup)
        if isinstance(message, _SameAnnouncement | m.Unknown):
            return message
        if match is None:
            raise PeerError("news of a game before its state")
        return self._translated(message, match)

    def _translated(self, message: Declined | Said | Watched, match: Match) -> m.Announcement:
        match message:
            case Declined(kind, by):
                return m.Declined(kind, match.color(by))
            case Said(role, name, text):
                is_own = self._hello.watches and (role, name) == (None, self._hello.name)
                return m.Said(self.member if is_own else _IDS[role], name, text, role is None)
        self._spectators = min(max(message.spectators, self._hello.watches), _MOST_SPECTATORS)
        return m.Update(self._room(match))

    def _with_damage(self, fired: m.Fired, setup: Setup) -> m.Fired:
        """That referee tells only what is left, and the ring may have had a part since the last shot."""
        if fired.health_left is None or not isinstance(setup, ArenaSetup):
            return fired
        lost, self._health[1 - fired.side] = (
            self._health[1 - fired.side] - fired.health_left,
            fired.health_left,
        )
        return replace(fired, damage=max(0, min(lost, setup.kits[fired.side].weapon.full_damage)))

    def _follow(self, match: Match) -> None:
        known = self._match and self._match.duel
        if match.duel and not (known and known.schedule == match.duel.schedule):
            world = match.duel.checkpoint.world
            self._health = [int(world.get(name, 0)) for name in ("attacker_health", "defender_health")]
        if old := self._match:
            self._revision += old.options != match.options
            is_shorter = match.plies[: len(old.plies)] != old.plies
            self._takebacks = self._takebacks + is_shorter if old.id == match.id else 0
        self._match, self._spectators = match, self._spectators if match.admits_spectators else 0

    def _room(self, match: Match) -> s.Room:
        """That release counts its spectators, and does not name them."""
        hello = self._hello
        members = [
            s.Member(
                _IDS[role],
                player.name,
                player.avatar,
                route=match.route,
                by_invite=match.by_invite,
                is_seated=True,
                is_present=player.is_present,
                is_ready=player.is_ready,
                points=player.points,
                follows=match.id,
            )
            for role, player in _players(match).items()
        ] + [s.Member(_FIRST_SPECTATOR + each, "", follows=match.id) for each in range(self._spectators)]
        room = s.Room(
            match.code,
            match.options,
            self._revision,
            tuple(members),
            int(match.guest is None),
            match.is_locked,
            match.admits_spectators,
        )
        if (own := room.find(self.member)) is None:
            raise PeerError("a game without our seat")
        return room.with_member(replace(own, name=own.name or hello.name, features=hello.features))

    def _game(self, match: Match) -> s.Game | None:
        if match.phase == "lobby":
            return None
        teams = {
            match.color(role): s.Team(_IDS[role], _IDS[role], player.name, player.avatar, player.points)
            for role, player in _players(match).items()
        }
        if len(teams) < len(COLORS):
            raise PeerError("a game without two players")
        duel, offer = match.duel, match.offer
        return s.Game(
            match.id,
            match.options,
            teams["white"],
            teams["black"],
            match.plies,
            self._takebacks,
            match.clocks,
            _recast(duel, s.PendingDuel, map(match.color, duel.unready)) if duel else None,
            s.Offer(offer.number, offer.kind, match.color(offer.by), offer.handicap) if offer else None,
            (s.Absence(match.color("guest"), "dropped", until=match.pause.until),) if match.pause else (),
            outcome=match.outcome,
            is_suspended=match.phase == "suspended",
        )


def _recast(duel: Duel | s.PendingDuel, shape: Callable[..., DuelT], unready: Iterable[str]) -> DuelT:
    """The two shapes differ in whether roles or colours are unready."""
    return shape(
        duel.uci, duel.setup, duel.checkpoint, duel.schedule, duel.tallies, duel.freezes, tuple(unready)
    )


def _players(match: Match) -> dict[Role, Player]:
    players: dict[Role, Player | None] = {"host": match.host, "guest": match.guest}
    return {role: player for role, player in players.items() if player}
