"""The host's program is trusted with the game, but not with our terminal. These raise PeerError."""

import chess
from msgspec.structs import replace

from chess_rules.outcome import Outcome
from fpschess.match.options import COLORS
from fpschess.match.party.state import Glance, Party
from fpschess.match.state import Game, Room
from fpschess.match.text import MAX_CHAT, MAX_NAME, MAX_TEAM_NAME, clean, clean_name
from netcode.link import PeerError


def cleaned_room(room: Room) -> Room:
    members = (
        replace(
            each,
            name=clean_name(each.name) if each.is_seated else clean(each.name, MAX_NAME),
            version=clean(each.version, 20),
        )
        for each in room.members
    )
    return replace(room, members=tuple(members))


def cleaned_game(game: Game) -> Game:
    white, black = (
        replace(team, name=clean_name(team.name, MAX_TEAM_NAME)) for team in map(game.team, COLORS)
    )
    return replace(game, white=white, black=black, outcome=_cleaned(game.outcome))


def cleaned_party(party: Party) -> Party:
    try:
        party.check()
    except ValueError as error:
        raise PeerError(f"a party that cannot be followed ({error})") from None
    return replace(
        party, contestants=tuple(replace(each, name=clean_name(each.name)) for each in party.contestants)
    )


def cleaned_glance(glance: Glance) -> Glance:
    try:
        chess.BaseBoard(glance.fen.partition(" ")[0])
    except ValueError:
        raise PeerError("a board that cannot be shown") from None
    white, black = (clean_name(each, MAX_TEAM_NAME) for each in glance.names)
    return replace(glance, names=(white, black), outcome=_cleaned(glance.outcome))


def _cleaned(outcome: Outcome | None) -> Outcome | None:
    return outcome and outcome._replace(reason=clean(outcome.reason, MAX_CHAT))
