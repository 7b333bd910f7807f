"""Turns a typed line into a request."""

from chess_rules.notation import NotationError, parse_move
from fpschess.match import messages as m
from fpschess.match.game import moves
from fpschess.match.room.spectators import ONLY_WATCHING
from fpschess.match.seat.mirror import Mirror
from fpschess.match.state import RefusedError
from fpschess.match.text import MAX_CHAT, clean

HELP = (
    "Type a move such as e4 or g1f3, or /resign, /draw, /takeback, /accept, /decline, /abort, /say TEXT, "
    "/mute, /unmute."
)

_COMMANDS: dict[str, m.Request] = {
    "/resign": m.Resign(),
    "/abort": m.Abort(),
    "/draw": m.Propose("draw"),
    "/takeback": m.Propose("takeback"),
    "/rematch": m.Propose("rematch"),
}


def request_for(line: str, mirror: Mirror) -> m.Request:
    line, state = clean(line, len("/say ") + MAX_CHAT), mirror.state
    word, _, rest = line.partition(" ")
    word = word.lower()
    if word == "/say":
        return m.Say(rest)
    if mirror.is_watching:
        raise RefusedError(ONLY_WATCHING)
    if word in ("/accept", "/decline"):
        if state.offer is None:
            raise RefusedError("There is no offer to answer.")
        return m.Reply(state.offer.number, word == "/accept")
    if word in _COMMANDS:
        return _COMMANDS[word]
    if word.startswith("/"):
        raise RefusedError(f"There is no command {word[:20]}. {HELP}")
    moves.require_turn(state, mirror.sheet.board, mirror.role)
    try:
        return m.Move(len(state.plies) + 1, parse_move(mirror.sheet.board, line[:20]).uci())
    except NotationError as error:
        raise RefusedError(str(error)) from None
