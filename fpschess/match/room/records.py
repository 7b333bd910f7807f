"""The host's copy of a game, and the room that such a copy brings back."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from fpschess.match.options import COLORS
from fpschess.match.record import Record
from fpschess.match.room.admission import Admission
from fpschess.match.state import HOST, Absence, Game, Member, Room


class Opening(NamedTuple):
    """What a referee starts from."""

    room: Room
    admission: Admission
    games: tuple[Game, ...] = ()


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
    away = () if game.outcome else tuple(Absence(each, "excused") for each in COLORS)
    return Opening(
        room, Admission(new_secret, record.password, secrets, record.seal), (replace(game, absences=away),)
    )
