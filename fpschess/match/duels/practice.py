"""A position in which any piece can attack any other, with as much support on both sides."""

import chess

from chess_rules.board import DuelBoard

_SCENERY = "r5k1/pb3ppp/3p4/8/1n3P2/7B/PP4PP/R5K1 w - - 0 1"
_ATTACKS_FROM = dict(
    zip(chess.PIECE_TYPES, (chess.D4, chess.F3, chess.C3, chess.E2, chess.E2, chess.D4), strict=True)
)


def practice_capture(attacker: chess.PieceType, defender: chess.PieceType) -> tuple[str, chess.Move]:
    """The FEN, and White's capture in it. Two kings can meet only under regicide's rules."""
    board, capture = DuelBoard(_SCENERY), chess.Move(_ATTACKS_FROM[attacker], chess.E5)
    for kind, color, square in ((attacker, True, capture.from_square), (defender, False, capture.to_square)):
        if kind == chess.KING:
            board.remove_piece_at(chess.G1 if color else chess.G8)
        board.set_piece_at(square, chess.Piece(kind, color))
    return board.fen(), capture
