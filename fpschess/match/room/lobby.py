"""A room between its games: what will be played, and who is ready for it."""

from collections.abc import Container

from msgspec.structs import replace

from chess_rules.clocks import Clocks
from chess_rules.notation.positions import parse_start
from fpschess.match.options import Options
from fpschess.match.refusals import RefusedError
from fpschess.match.room.formats import Lineup, Pairing
from fpschess.match.state import HOST, Game, MemberId, Room, Team


def checked(options: Options, arenas: Container[str]) -> Options:
    """Raises RefusedError for options that cannot be played."""
    if options.arena not in arenas:
        raise RefusedError("options", f"There is no arena called {options.arena}.")
    try:
        if options.clock:
            options.clock.check()
        start = parse_start(options.fen, options.variant)
        return replace(options, fen=start.fen(), chess960=start.chess960)
    except ValueError as error:
        raise RefusedError("options", str(error)) from None


def configured(room: Room, options: Options) -> Room:
    if options == room.options:
        return room
    return replace(with_nobody_ready(room), options=options, revision=room.revision + 1)


def with_nobody_ready(room: Room) -> Room:
    return replace(room, members=tuple(replace(each, is_ready=False) for each in room.members))


def with_readiness(room: Room, member: MemberId, revision: int | None) -> Room:
    player = room.member(member)
    return room.with_member(replace(player, is_ready=revision == room.revision and not player.follows))


def may_start(room: Room) -> bool:
    """The host says that it is ready by starting."""
    return len(room.players) > 1 and all(each.is_ready or each.id == HOST for each in room.players)


def new_game(room: Room, game_id: str, options: Options, pairing: Pairing) -> Game:
    def team(lineup: Lineup) -> Team:
        mover = room.member(lineup.mover)
        return Team(*lineup, mover.name, mover.avatar, mover.points)

    return Game(
        game_id,
        options,
        team(pairing.white),
        team(pairing.black),
        clocks=Clocks.full(options.clock) if options.clock else None,
    )
