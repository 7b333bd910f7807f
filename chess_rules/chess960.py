"""Chess960's starting positions, by their usual numbers. python-chess knows its castling."""

import functools

import chess

POSITIONS = 960


def start_fen(number: int) -> str:
    return chess.Board.from_chess960_pos(number).fen()


@functools.lru_cache(maxsize=8)
def start_number(fen: str) -> int | None:
    """None for a position that is not one of them."""
    return chess.Board(fen, chess960=True).chess960_pos()


def shows_chess960(fen: str) -> bool:
    """Whether a valid FEN can only be meant as Chess960.

    `KQkq` with a king off its square is more often a slip, so it counts only in a starting position.
    """
    board = chess.Board(fen)
    names_files = bool(set("".join(fen.split()[2:3])) - set("KQkq-"))
    return board.has_chess960_castling_rights() and (names_files or start_number(fen) is not None)
