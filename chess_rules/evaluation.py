"""What a position is worth, in hundredths of a pawn, to the side to move."""

import chess

from chess_rules.board import DuelBoard, LostAttack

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


def _worths(endgame: bool) -> dict[tuple[chess.Color, chess.PieceType], list[int]]:
    return {
        (color, kind): [
            VALUES.get(kind, 0) + _placement(kind, square if color else chess.square_mirror(square), endgame)
            for square in chess.SQUARES
        ]
        for color in chess.COLORS
        for kind in chess.PIECE_TYPES
    }


_WORTHS = {endgame: _worths(endgame) for endgame in (False, True)}
_CASTLING = 30  # for the rook's part in it, which is not counted by squares


class Evaluation:
    """For one search. The stage of the game is that of its first position, so moves can be summed."""

    def __init__(self, board: DuelBoard) -> None:
        endgame = chess.popcount(board.occupied & ~board.pawns) <= _ENDGAME_PIECES
        self._worths = _WORTHS[endgame]
        lead = self.material(board)
        self._leader = board.turn == (lead > 0)
        defenders = board.occupied_co[not self._leader] & ~board.pawns
        self.is_mopping_up = abs(lead) > _WINNING_LEAD and chess.popcount(defenders) <= 2

    def lead(self, board: DuelBoard) -> int:
        return self.material(board) + self.mopping_up(board)

    def material(self, board: DuelBoard) -> int:
        """The pieces, and where they stand."""
        return sum(
            self._worths[piece.color, piece.piece_type][square] * (1 if piece.color == board.turn else -1)
            for square, piece in board.piece_map().items()
        )

    def gain(self, board: DuelBoard, move: chess.Move) -> int:
        """What a move adds to `material`, for the side that makes it."""
        worths, color, kind = self._worths, board.turn, board.piece_type_at(move.from_square) or chess.PAWN
        gain = -worths[color, kind][move.from_square]
        if isinstance(move, LostAttack):
            return gain
        if kind == chess.KING and board.is_castling(move):  # in Chess960 it is written as taking the rook
            file = 6 if board.is_kingside_castling(move) else 2
            return (
                gain
                + worths[color, kind][chess.square(file, chess.square_rank(move.from_square))]
                + _CASTLING
            )
        gain += worths[color, move.promotion or kind][move.to_square]
        square = board.defender_square(move) if move.to_square == board.ep_square else move.to_square
        if victim := board.piece_type_at(square):
            return gain + worths[not color, victim][square]
        return gain

    def mopping_up(self, board: DuelBoard) -> int:
        """A mate needs the losing king at the edge and the other near it, which is far to see."""
        if not self.is_mopping_up:
            return 0
        hunted = chess.lsb(board.kings & board.occupied_co[not self._leader])
        apart = chess.square_manhattan_distance(chess.lsb(board.kings), chess.msb(board.kings))
        lead = 12 * (14 - apart) + 20 * (6 - _centrality(hunted))
        return lead if board.turn == self._leader else -lead

    @staticmethod
    def may_check(board: DuelBoard, move: chess.Move) -> bool:
        """Far quicker than `gives_check`: whether it lands in line with the other king."""
        king = chess.lsb(board.kings & board.occupied_co[not board.turn])
        if board.knights & chess.BB_SQUARES[move.from_square]:
            return bool(chess.BB_KNIGHT_ATTACKS[king] & chess.BB_SQUARES[move.to_square])
        return (
            bool(chess.ray(king, move.to_square)) and not chess.between(king, move.to_square) & board.occupied
        )
