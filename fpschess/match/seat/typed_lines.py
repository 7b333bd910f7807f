"""Turns a typed line into a request."""

import chess

from battle.turns import MOST_MS
from chess_rules.board import DuelBoard
from chess_rules.notation.errors import NotationError
from chess_rules.notation.moves import parse_move
from fpschess.match import messages as m
from fpschess.match.game import moves
from fpschess.match.refusals import RefusedError, no_turn_duel, not_started, only_watching
from fpschess.match.seat.party_lines import PARTY_WORDS, party_request
from fpschess.match.seat.view import View
from fpschess.match.text import MAX_CHAT, clean

HELP = (
    "Type a move such as e4 or g1f3, or /resign, /draw, /takeback, /accept, /decline, /abort, /pause, "
    "/continue, /say TEXT, /mute, /unmute. In a duel of turns, /play X acts."
)

_COMMANDS: dict[str, m.Request] = {
    "/resign": m.Resign(),
    "/abort": m.Abort(),
    "/draw": m.Propose("draw"),
    "/takeback": m.Propose("takeback"),
    "/pause": m.Propose("pause"),
    "/continue": m.Continue(),
    "/rematch": m.Propose("rematch"),
    "/lobby": m.Lobby(),
}


def request_for(line: str, view: View, board: DuelBoard, now: float) -> m.Request:
    line, game = clean(line, len("/team ") + MAX_CHAT), view.followed
    word, _, rest = line.partition(" ")
    word = word.lower()
    if word in ("/say", "/sit"):
        return m.Say(rest) if word == "/say" else m.Sit()
    if view.party and word in PARTY_WORDS:
        return party_request(word, rest, view, view.party)
    if view.is_watching:
        raise only_watching()
    if word in ("/accept", "/decline"):
        if game is None or game.offer is None:
            raise RefusedError("stale", "There is no offer to answer.")
        return m.Reply(game.offer.number, word == "/accept")
    if word in ("/play", "/choose"):
        return _act(rest, view, now) if word == "/play" else _choice(rest.lower())
    if word in _COMMANDS:
        return _COMMANDS[word]
    if word.startswith("/"):
        raise RefusedError("unknown", f"There is no command {word[:20]}. {HELP}")
    return _move(line, view, board)


def _act(text: str, view: View, now: float) -> m.Act:
    if (samples := view.turn_duel) is None:
        raise no_turn_duel()
    if len(text) > m.MAX_ACTION:
        raise RefusedError("illegal", f"An action has at most {m.MAX_ACTION} characters.")
    return m.Act(text, samples.world.state.cue, min(MOST_MS, round(1000 * (now - samples.world.cued_at))))


def _choice(piece: str) -> m.Choose:
    names = [chess.piece_name(each) for each in chess.PIECE_TYPES]
    if piece not in names:
        raise RefusedError("illegal", f"Choose one of {', '.join(names)}.")
    return m.Choose(piece)


def _move(line: str, view: View, board: DuelBoard) -> m.Move:
    if (game := view.followed) is None:
        raise not_started()
    if view.turn_duel and not view.is_paused:
        raise RefusedError("turn", "The duel comes first. In it, type /play and your action.")
    moves.require_turn(game, board, view.color)
    try:
        return m.Move(len(game.plies) + 1, parse_move(board, line[:20]).uci())
    except NotationError as error:
        raise RefusedError("illegal", str(error)) from None
