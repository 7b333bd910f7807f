"""Plays a PGN game's words out on a board."""

import re

import chess

from chess_rules.board import DuelBoard, LostAttack, Rules
from chess_rules.notation import NotationError, parse_fen, parse_move
from chess_rules.pgn_tokens import LOST, GameText
from chess_rules.pgn_writer import REGICIDE_VARIANT, VARIANT

MAX_PLIES = 3000

_RULES: dict[str, Rules] = {
    **dict.fromkeys(
        ("", "standard", "chess", "normal", "classical", "from position", VARIANT.lower()), "standard"
    ),
    REGICIDE_VARIANT.lower(): "regicide",
}
_NULL_MOVES = ("--", "Z0", "0000")
_SPELLING = str.maketrans("♔♕♖♗♘♚♛♜♝♞×:–‑", "KQRBNKQRBNxx--", "♙♟")
_REMARKS = re.compile(r"(?:e\.?p\.?)?[!?+#±∓⩲⩱∞,]*(?:[-+=/]{2,3})?$")
_ENDINGS = {"1-0": "1-0", "0-1": "0-1", "1/2-1/2": "1/2-1/2", "½-½": "1/2-1/2"}


def rules_of(game: GameText) -> Rules:
    variant = game.tags.get("Variant", "").strip()
    if variant.lower() not in _RULES:
        raise NotationError(f"It is a game of {variant[:40]}, a variant that FPS Chess does not play.")
    return _RULES[variant.lower()]


def result_of(game: GameText) -> str:
    return _ENDINGS.get(game.tags.get("Result", "").strip().replace("–", "-")) or game.ending or "*"


def play_out(game: GameText) -> DuelBoard:
    """To its last move, also past a draw by rule. Raises NotationError, naming the move."""
    board = parse_fen(game.tags.get("FEN") or chess.STARTING_FEN, rules_of(game))
    if game.flaw:
        raise NotationError(f"It cannot be read: {game.flaw}.")
    if len(game.words) - game.words.count(LOST) > MAX_PLIES:
        raise NotationError(f"It is longer than {MAX_PLIES // 2} moves.")
    for word in game.words:
        try:
            board.push(_lost(board) if word == LOST else _move(board, word))
        except NotationError as error:
            raise NotationError(
                f"Move {board.fullmove_number} for {chess.COLOR_NAMES[board.turn].title()}: {error}"
            ) from None
    return board


def _move(board: DuelBoard, word: str) -> chess.Move:
    if word in _NULL_MOVES:
        return chess.Move.null()
    try:
        return board.parse_san(word)  # nearly every word is plain SAN
    except ValueError:
        return parse_move(
            board, _REMARKS.sub("", word[:20].translate(_SPELLING)).removeprefix("P") or word[:20]
        )


def _lost(board: DuelBoard) -> LostAttack:
    move = board.pop()
    if not (move and board.is_capture(move)):
        raise NotationError(f"{board.san(move)} captures nothing, so it has no duel to lose.")
    return LostAttack.of(move)
