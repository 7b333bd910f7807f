"""Turns a line that is typed in a party into a request."""

from typing import get_args

from fpschess.match import messages as m
from fpschess.match.party.state import Fixture, Party, Score
from fpschess.match.refusals import RefusedError
from fpschess.match.seat.view import View

PARTY_WORDS = ("/team", "/swap", "/rest", "/back", "/watch", "/pass", "/result", "/remove", "/start", "/end")
PARTY_HELP = (
    "In a party: /team TEXT, /swap, /rest, /back, /watch BOARD, /pass BOARD. "
    "For its host: /start, /result BOARD 1-0, /remove NAME, /end."
)

_PLAIN: dict[str, m.Request] = {
    "/rest": m.Rest(True),
    "/back": m.Rest(False),
    "/start": m.Start(),
    "/end": m.Finish(),
}


def party_request(word: str, rest: str, view: View, party: Party) -> m.Request:
    match word:
        case "/team":
            return m.Whisper(rest)
        case "/swap":
            if (partner := party.partner_of(view.me)) is None:
                raise RefusedError("phase", "You have no partner.")
            return m.Swap(view.me, partner)
        case "/watch":
            return m.Follow(_at_board(party.boards, rest).game)
        case "/pass":
            return m.Pass(_at_board(party.boards, rest).number)
        case "/result":
            return _ruling(party, *rest.partition(" ")[::2])
        case "/remove":
            return _removal(view, rest)
    return _PLAIN[word]


def _at_board(fixtures: tuple[Fixture, ...], board: str) -> Fixture:
    if found := [each for each in fixtures if each.board and str(each.board) == board]:
        return found[-1]
    raise RefusedError("stale", "Name a board that has a game, by its number.")


def _ruling(party: Party, board: str, text: str) -> m.Rule:
    """For the game that is on that board, or was last."""
    fixture = _at_board(tuple(each for each in party.fixtures if each.game), board)
    for score in get_args(Score):
        if text.replace("½", "1/2").replace(" ", "").replace("–", "-") == score:
            return m.Rule(fixture.number, score)
    raise RefusedError("illegal", "A result is 1-0, 0-1, 1/2-1/2 or 0-0.")


def _removal(view: View, name: str) -> m.Remove:
    named = [each.id for each in view.room.members if each.name == name and each.id != view.me]
    if len(named) != 1:
        raise RefusedError("stale", f"{'More than one' if named else 'Nobody'} here has exactly that name.")
    return m.Remove(named[0])
