"""Makes positions in which White has exactly one mate in one, among other checks. None is stored anywhere."""

import functools
import random

import chess

from chess_rules.board import DuelBoard
from chess_rules.notation.diagram import diagram
from chess_rules.notation.moves import parse_move

LEAST_LURES = 2

_MOST_ATTEMPTS = 5000  # about one in forty will do
_OFFICERS = chess.QUEEN, chess.ROOK, chess.ROOK, chess.BISHOP, chess.KNIGHT, chess.KNIGHT
_RANKS = {
    # Each colour's king, pawns and other pieces, as in a game in which White has the attack.
    chess.WHITE: ((0, 0, 1), (1, 1, 1, 2, 2, 3, 4, 5), (0, 1, 2, 3, 3, 4, 4, 5, 5, 6)),
    chess.BLACK: ((7, 7, 7, 6, 5), (6, 6, 6, 5, 5, 4), (7, 7, 7, 6, 6, 5, 4, 3)),
}


def deal(chance: random.Random) -> str:
    """A FEN."""
    for _ in range(_MOST_ATTEMPTS):
        board = _scattered(chance)
        if not board.was_into_check() and not board.is_check():
            mates, lures = _checks(board)
            if len(mates) == 1 and len(lures) >= LEAST_LURES:
                return board.fen()
    raise RuntimeError("no position with one mate came up")


def read(position: str, text: str) -> str:
    """Raises NotationError."""
    return parse_move(board_of(position), text).uci()


@functools.lru_cache(maxsize=8)  # a screen asks in every frame once the race is over
def answer(position: str) -> str:
    return next((move.uci() for move in _checks(board_of(position))[0]), "")


def lures(position: str) -> list[str]:
    return [move.uci() for move in _checks(board_of(position))[1]]


def picture(position: str) -> tuple[str, ...]:
    return diagram(board_of(position))


def board_of(position: str) -> DuelBoard:
    """Empty for what is no position, as before a race has begun."""
    return _read_board(position).copy()


@functools.lru_cache(maxsize=8)
def _read_board(position: str) -> DuelBoard:
    try:
        return DuelBoard(position)
    except ValueError:
        return DuelBoard(None)


def _checks(board: chess.Board) -> tuple[list[chess.Move], list[chess.Move]]:
    """Those that mate, and those that do not."""
    found: tuple[list[chess.Move], list[chess.Move]] = [], []
    for move in list(board.legal_moves):
        board.push(move)
        if board.is_check():
            found[not board.is_checkmate()].append(move)
        board.pop()
    return found


def _scattered(chance: random.Random) -> chess.Board:
    """No pawn stands where it could be promoted, so a move is always two squares and no more."""
    board = chess.Board(None)

    def put(kind: chess.PieceType, color: chess.Color, file: int, ranks: tuple[int, ...]) -> None:
        if board.piece_type_at(square := chess.square(file, chance.choice(ranks))) is None:
            board.set_piece_at(square, chess.Piece(kind, color))

    for color, (king_ranks, _, _) in _RANKS.items():
        put(chess.KING, color, chance.randrange(8), king_ranks)
    for color, (_, pawn_ranks, other_ranks) in _RANKS.items():
        for file in chance.sample(range(8), chance.randint(4, 6)):
            put(chess.PAWN, color, file, pawn_ranks)
        for kind in chance.sample(_OFFICERS, chance.randint(4, 5) if color else chance.randint(3, 5)):
            put(kind, color, chance.randrange(8), other_ranks)
    return board
