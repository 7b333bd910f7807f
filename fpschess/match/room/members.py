"""Who has a seat in a room, and under which name."""

from collections.abc import Iterable

from msgspec.structs import replace

from fpschess.match.options import COLORS
from fpschess.match.party.formats.registry import format_of
from fpschess.match.party.state import Party
from fpschess.match.state import Game, MemberId, Room
from fpschess.match.text import MAX_NAME, clean_name

FULL = "That game already has two players."


def why_full(party: Party | None) -> str:
    return f"That party is full: it takes {format_of(party).seats} players." if party else FULL


def replaceable(room: Room, games: Iterable[Game]) -> list[MemberId]:
    """Players who are away, and for whom no game waits. Each keeps seat and score until another sits."""
    awaited = {
        member
        for game in games
        for color in (game.owed if game.outcome else COLORS)
        for member in game.members(color)
    }
    return [
        each.id for each in room.members if each.is_seated and not each.is_present and each.id not in awaited
    ]


def seated(room: Room, member: MemberId) -> Room:
    """A score is between the same players, so it starts again."""
    room = replace(room, members=tuple(replace(each, points=0.0) for each in room.members))
    player = replace(room.member(member), is_seated=True, follows="")
    return introduced(room.with_member(player), member, player.name, player.avatar)


def introduced(room: Room, member: MemberId, name: str, avatar: int) -> Room:
    """Two players of one name could not be told apart in a result, so the second gets a number."""
    own, name = room.member(member), clean_name(name)
    taken = {each.name for each in room.members if each.is_seated and own.is_seated and each.id != member}
    numbered = (f"{name[: MAX_NAME - 2]} {number}" for number in range(2, len(taken) + 2))
    return room.with_member(
        replace(own, name=next(each for each in (name, *numbered) if each not in taken), avatar=avatar)
    )


def all_following(room: Room, game_id: str) -> Room:
    return replace(room, members=tuple(replace(each, follows=game_id) for each in room.members))


def with_scores(room: Room, game: Game) -> Room:
    for team in (game.white, game.black):
        for member in filter(None, map(room.find, (team.mover, team.fighter))):
            room = room.with_member(replace(member, points=team.points))
    return room
