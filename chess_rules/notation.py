"""Reads positions and moves as people type them, and says in plain words what is wrong with one."""

import chess

from chess_rules.board import BOARDS, DuelBoard, Rules
from chess_rules.outcome import outcome_on

# Only what would break the rules' code is refused. A king attacked out of turn, say, follows a lost duel.
_FLAWS = {
    chess.STATUS_MISSING_KING: "each side needs a king",
    chess.STATUS_TOO_MANY_KINGS: "each side has only one king",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.STATUS_INVALID_EP_SQUARE: "no pawn has just passed its en passant square",
}


class NotationError(ValueError):
    """Text that is not a position, or not a move that can be played."""


def parse_fen(fen: str, rules: Rules) -> DuelBoard:
    try:
        board = BOARDS[rules](fen.strip())
    except ValueError as error:
        cause = str(error).partition(": ")[0]
        raise NotationError(f"That is not a valid FEN: {cause}.") from None
    status = board.status()
    for flaw, cause in _FLAWS.items():
        if status & flaw:
            raise NotationError(f"That FEN cannot be played: {cause}.")
    board.castling_rights = board.clean_castling_rights()
    return board


def parse_start(fen: str, rules: Rules) -> DuelBoard:
    """A position from which a live game can begin."""
    board = parse_fen(fen, rules)
    if outcome := outcome_on(board):
        raise NotationError(f"That FEN cannot be played: the game is already over ({outcome.reason}).")
    return board


def parse_move(board: DuelBoard, text: str) -> chess.Move:
    """A legal move, from SAN (`Nf3`, `nf3`, `0-0`), long algebraic (`Ng1-f3`) or UCI (`g1f3`)."""
    text = text.strip()
    bare = text.rstrip("!?")
    illegal = False
    # As typed comes first: "bxc3" is a pawn's move wherever a pawn can make it.
    for spelling in (bare, bare.lower(), bare.capitalize(), bare.upper()):
        try:
            if move := _parse_exactly(board, spelling):
                return move
        except chess.AmbiguousMoveError:
            raise NotationError(f"{text} could be more than one move: name the piece's square.") from None
        except chess.IllegalMoveError:
            illegal = True
        except chess.InvalidMoveError:
            continue
    if illegal:
        raise NotationError(f"{text} is not a legal move here{_hint(board, bare)}.")
    raise NotationError(f"{text!r} is not a move. Write it like e4, Nf3 or e2e4.")


def _parse_exactly(board: DuelBoard, text: str) -> chess.Move:
    try:
        return board.parse_uci(text)
    except chess.InvalidMoveError:
        return board.parse_san(text)


def _hint(board: DuelBoard, text: str) -> str:
    try:
        _parse_exactly(board, f"{text}q")
    except ValueError:
        return ": your king is in check" if board.is_check() else ""
    return f": say what the pawn becomes, as in {text}q"
