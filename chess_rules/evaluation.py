"""What a position is worth, in hundredths of a pawn, to the side to move."""

import chess

VALUES = {chess.PAWN: 100, chess.KNIGHT: 310, chess.BISHOP: 325, chess.ROOK: 500, chess.QUEEN: 900}
_ENDGAME_PIECES = 6  # kings included, pawns not
_WINNING_LEAD = 300


def _centrality(square: chess.Square) -> int:
    """From 0 in a corner to 6 in the middle."""
    return round(7 - abs(chess.square_file(square) - 3.5) - abs(chess.square_rank(square) - 3.5))


def _placement(kind: chess.PieceType, square: chess.Square, endgame: bool) -> int:
    """For a white piece."""
    rank, file, centre = chess.square_rank(square), chess.square_file(square), _centrality(square)
    if kind == chess.PAWN:
        return 3 * rank * rank if endgame else (rank - 1) * (0, 0, 5, 12, 12, 1, 0, 0)[file]
    if kind == chess.KING:
        return 8 * centre if endgame else -25 * rank + (20, 30, 20, 0, 0, 0, 30, 20)[file]
    if kind in (chess.KNIGHT, chess.BISHOP):
        return 7 * min(centre, 5) - 15 * (rank == 0)
    if kind == chess.ROOK:
        return 15 * (rank == 6) + 6 * (file in (3, 4))
    return 3 * centre if endgame else -3 * rank


_WORTH = {
    endgame: {
        kind: [VALUES.get(kind, 0) + _placement(kind, square, endgame) for square in chess.SQUARES]
        for kind in chess.PIECE_TYPES
    }
    for endgame in (False, True)
}


def evaluate(board: chess.Board) -> int:
    endgame = chess.popcount(board.occupied & ~board.pawns) <= _ENDGAME_PIECES
    score = 0
    for kind, worth in _WORTH[endgame].items():
        for square in chess.scan_forward(board.pieces_mask(kind, chess.WHITE)):
            score += worth[square]
        for square in chess.scan_forward(board.pieces_mask(kind, chess.BLACK)):
            score -= worth[chess.square_mirror(square)]
    if endgame and abs(score) > _WINNING_LEAD:
        score += _closing_in(board) if score > 0 else -_closing_in(board)
    return score if board.turn == chess.WHITE else -score


def _closing_in(board: chess.Board) -> int:
    """A mate needs the winning king beside the losing one, which a shallow search cannot see."""
    return 10 * (14 - chess.square_manhattan_distance(chess.lsb(board.kings), chess.msb(board.kings)))
