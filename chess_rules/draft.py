"""A position that is being set up. It may pass through states that cannot be played."""

import chess

from chess_rules.board import Variant
from chess_rules.notation.positions import read_pasted


class Draft:
    def __init__(self, variant: Variant, fen: str) -> None:
        self.board = variant.board(fen)
        self._rules = variant.rules

    @property
    def text(self) -> str:
        """Chess960's names its rooks' files, so that it is known for what it is when pasted."""
        return self.board.fen(shredder=self.board.chess960)

    def paste(self, text: str) -> None:
        """Raises NotationError, and then stays as it was."""
        self.board = read_pasted(text, Variant(self._rules))

    def reset(self) -> None:
        self.board = Variant(self._rules).board(chess.STARTING_FEN)

    def put(self, square: chess.Square, piece: chess.Piece | None) -> None:
        """A second king takes the first one's place in the game."""
        if piece and piece.piece_type == chess.KING:
            for other in self.board.pieces(chess.KING, piece.color):
                self.board.remove_piece_at(other)
        self.board.set_piece_at(square, piece)
        self._forget_history()

    def give_turn(self, color: chess.Color) -> None:
        if color != self.board.turn:
            self.board.turn = color
            self._forget_history()

    def castling_rook(self, color: chess.Color, is_kingside: bool) -> chess.Bitboard:
        """The rook with which that castling could be allowed. Empty if the pieces stand elsewhere."""
        trial = self.board.copy()
        trial.set_castling_fen(chess.Piece(chess.KING if is_kingside else chess.QUEEN, color).symbol())
        return trial.clean_castling_rights()

    def may_castle(self, color: chess.Color, is_kingside: bool) -> bool:
        board = self.board
        return (board.has_kingside_castling_rights if is_kingside else board.has_queenside_castling_rights)(
            color
        )

    def allow_castling(self, color: chess.Color, is_kingside: bool, is_allowed: bool) -> None:
        wings = [
            each
            for each in (True, False)
            if (is_allowed if each == is_kingside else self.may_castle(color, each))
        ]
        self.board.castling_rights &= chess.BB_RANK_8 if color == chess.WHITE else chess.BB_RANK_1
        for wing in wings:
            self.board.castling_rights |= self.castling_rook(color, wing)

    def _forget_history(self) -> None:
        self.board.ep_square, self.board.halfmove_clock = None, 0
