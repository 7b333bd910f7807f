"""A room between its games: what will be played, and who is ready for it."""

import random
from collections.abc import Container

from msgspec.structs import replace

from chess_rules.board import KingsBoard
from chess_rules.clocks import Clocks
from chess_rules.notation.positions import parse_start
from fpschess.match.kinds.registry import KINDS
from fpschess.match.options import COLORS, Options
from fpschess.match.refusals import RefusedError
from fpschess.match.state import HOST, Game, Lineup, MemberId, Room, Team
from fpschess.match.text import team_name


def checked(options: Options, arenas: Container[str]) -> Options:
    """Raises RefusedError for options that cannot be played."""
    if options.arena not in arenas:
        raise RefusedError("options", f"There is no arena called {options.arena}.")
    if options.duels_only and options.duel == "off":
        raise RefusedError("options", "A game of duels only needs a kind of duel.")
    if options.duel == "mixed" and len(options.kinds) < 2:
        raise RefusedError("options", "A mix needs at least two kinds of duel.")
    # Spelt out, since another release has other kinds; and only when it counts, since 0.1.0 echoes options.
    mix = tuple(name for name, kind in KINDS.items() if options.duel == "mixed" and kind in options.kinds)
    try:
        if options.clock:
            options.clock.check()
        start = parse_start(options.fen, options.variant._replace(is_duels_only=False))
        return replace(options, fen=start.fen(), chess960=start.chess960, mix=mix, mix_seed=0)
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


def first_lineups(room: Room, chance: random.Random) -> tuple[Lineup, Lineup]:
    """White and Black, of two friends. The options give the host its colour."""
    host, other = (Lineup(each.id, each.id) for each in room.players)
    color = chance.choice(COLORS) if room.options.color == "random" else room.options.color
    return (host, other) if color == "white" else (other, host)


def new_game(room: Room, game_id: str, options: Options, lineups: tuple[Lineup, Lineup]) -> Game:
    def team(lineup: Lineup) -> Team:
        mover, name = (
            room.member(lineup.mover),
            team_name(room.member(each).name for each in dict.fromkeys(lineup)),
        )
        return Team(*lineup, name, mover.avatar, mover.points)

    if options.duels_only:
        options = replace(options, fen=KingsBoard.FEN, chess960=False, rules="regicide", clock=None)
    return Game(
        game_id,
        options,
        team(lineups[0]),
        team(lineups[1]),
        clocks=Clocks.full(options.clock) if options.clock else None,
    )
