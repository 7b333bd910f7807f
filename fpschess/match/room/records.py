"""The host's copy of a game or a party, and the room that such a copy brings back."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from fpschess.match.duels.stretches import Stretches
from fpschess.match.options import COLORS
from fpschess.match.party.fixtures import shown_games
from fpschess.match.party.state import Party, Ratings
from fpschess.match.record import PartyRecord, Record
from fpschess.match.room.admission import Admission
from fpschess.match.room.party_room import PartyRoom
from fpschess.match.room.room import OpenRoom
from fpschess.match.state import HOST, Absence, Game, Member, Pause, Room


class Opening(NamedTuple):
    """What a referee starts from."""

    room: Room
    admission: Admission
    games: tuple[Game, ...] = ()
    party: Party | None = None
    ratings: Mapping[str, Ratings] = {}
    """Of earlier evenings."""

    def opened(self, stretches: Stretches, new_id: Callable[[], str], seed: int) -> OpenRoom:
        if self.party:
            return PartyRoom(self.room, stretches, new_id, seed, self.games, self.party, self.ratings)
        return OpenRoom(self.room, stretches, new_id, seed, self.games)


def record_of(game: Game, room: Room, admission: Admission) -> Record:
    white, black = (admission.secrets.get(game.team(color).mover, "") for color in COLORS)
    return Record(
        game,
        room.code,
        "host",
        game.color_of(HOST),
        (white, black),
        admission.key,
        any(each.by_invite for each in room.members if game.color_of(each.id)),
        room.company,
        "" if game.outcome else admission.password,
        room.admits_spectators and not (game.outcome and room.is_locked),
    )


def reopened(record: Record, new_secret: Callable[[], str]) -> Opening:
    """Everyone is away, and with no countdown: it was the host who left."""
    game, members, secrets = record.game, [], {}
    for number, (color, secret) in enumerate(zip(COLORS, record.secrets, strict=True), HOST + 1):
        member = HOST if color == record.color else number
        team = replace(game.team(color), mover=member, fighter=member)
        game, secrets[member] = game.with_team(color, team), secret
        members.append(
            Member(
                member,
                team.name,
                team.avatar,
                by_invite=record.by_invite and member != HOST,
                is_seated=True,
                is_present=False,
                points=team.points,
                follows=game.id,
            )
        )
    room = Room(
        record.code,
        game.options,
        members=tuple(sorted(members, key=lambda each: each.id)),
        is_locked=bool(record.password),
        admits_spectators=record.admits_spectators,
        company=record.company,
    )
    return Opening(room, Admission(new_secret, record.password, secrets, record.seal), (_deserted(game),))


def party_record_of(party: Party, room: Room, admission: Admission) -> PartyRecord:
    """Spectators come back as new ones."""
    room = room.without(*(each.id for each in room.spectators))
    secrets = {each.id: admission.secrets.get(each.id, "") for each in room.members}
    password = admission.password if party.stage == "running" or party.owed else ""
    return PartyRecord(party.at_rest(), room, "host", HOST, secrets, admission.key, password)


def games_needed(record: PartyRecord) -> set[str]:
    """Those on the boards, and those whose end someone has yet to see. Only a fixture says who played."""
    followed = {each.follows for each in record.room.members} & {each.game for each in record.party.fixtures}
    return {*shown_games(record.party).values(), *followed} - {""}


def party_reopened(record: PartyRecord, stored: Iterable[Game], new_secret: Callable[[], str]) -> Opening:
    """A fixture whose game cannot be read is called again.

    Programs come back by themselves, and people may not have: so a game with one at a window is paused.
    """
    party, games = record.party, {game.id: game for game in stored}
    attended = {each.id for each in record.room.members if each.wants_briefing}
    for fixture in (each for each in party.fixtures if each.game):
        if game := games.get(fixture.game):
            white, black = (
                replace(game.team(color), mover=lineup.mover, fighter=lineup.fighter)
                for color, lineup in zip(COLORS, fixture.lineups, strict=True)
            )
            pause = Pause() if attended & fixture.members and not game.outcome else None
            games[game.id] = _deserted(replace(game, white=white, black=black, pause=pause))
        elif not fixture.score:
            party = party.on_board(replace(fixture, game=""))
    members = (
        replace(each, is_present=False, follows=each.follows if each.follows in games else "")
        for each in record.room.members
    )
    room = replace(record.room, members=tuple(members), is_locked=bool(record.password))
    return Opening(
        room, Admission(new_secret, record.password, record.secrets, record.key), tuple(games.values()), party
    )


def _deserted(game: Game) -> Game:
    return replace(game, absences=() if game.outcome else tuple(Absence(each, "excused") for each in COLORS))
