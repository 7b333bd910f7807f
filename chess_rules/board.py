"""The rule sets, as python-chess variants.

A capture is legal if it would be legal when won. One that was lost is pushed as a `LostAttack`, so
undoing, copying and counting repetitions work as on any other board.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import chess

Rules = Literal["standard", "regicide"]


class LostAttack(chess.Move):
    """A capture whose attacker lost the duel."""

    @classmethod
    def of(cls, move: chess.Move) -> "LostAttack":
        return cls(move.from_square, move.to_square, move.promotion)


class DuelBoard(chess.Board):
    """Standard chess, except that a lost duel can leave a king open to attack."""

    def push(self, move: chess.Move) -> None:
        if not isinstance(move, LostAttack):
            super().push(move)
            return
        # A null move saves the position for pop(), passes the turn and ends the en passant chance.
        # The public remove_piece_at() would clear the move stack.
        super().push(chess.Move.null())
        self.move_stack[-1] = move
        if self._remove_piece_at(move.from_square) == chess.KING:
            self.castling_rights &= ~(chess.BB_RANK_8 if self.turn == chess.WHITE else chess.BB_RANK_1)
        self.castling_rights &= ~chess.BB_SQUARES[move.from_square]
        self.halfmove_clock = 0

    def san(self, move: chess.Move) -> str:
        san = self.san_and_push(move)
        self.pop()
        return san

    def san_and_push(self, move: chess.Move) -> str:
        """python-chess marks any move that ends a variant's game as mate, also that of a king who fell."""
        san = super().san_and_push(move)
        return san.removesuffix("#") if self.is_variant_win() else san

    def defender_square(self, capture: chess.Move) -> chess.Square:
        """Where the attacked piece stands: beside the attacker, for en passant."""
        if self.is_en_passant(capture):
            return chess.square(chess.square_file(capture.to_square), chess.square_rank(capture.from_square))
        return capture.to_square

    def exposed_king_mask(self) -> chess.Bitboard:
        """The other side's king, if the side to move attacks it."""
        king = self.king(not self.turn)
        if king is None or not self.is_attacked_by(self.turn, king):
            return chess.BB_EMPTY
        return chess.BB_SQUARES[king]

    def generate_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        if self.is_variant_end():
            return
        exposed = self.exposed_king_mask()
        if exposed:
            yield from self.generate_pseudo_legal_moves(from_mask, to_mask & exposed)
        yield from super().generate_legal_moves(from_mask, to_mask & ~exposed)

    def is_into_check(self, move: chess.Move) -> bool:
        return move.to_square != self.king(not self.turn) and super().is_into_check(move)

    def is_variant_end(self) -> bool:
        return not (self.kings & self.occupied_co[chess.WHITE] and self.kings & self.occupied_co[chess.BLACK])

    def is_variant_loss(self) -> bool:
        return self.king(self.turn) is None

    def is_variant_win(self) -> bool:
        return self.king(not self.turn) is None

    def has_insufficient_material(self, color: chess.Color) -> bool:
        if color == self.turn and self.exposed_king_mask():
            return False
        return super().has_insufficient_material(color)


class RegicideBoard(DuelBoard):
    """Check is only a warning, and the game ends when a king falls."""

    def generate_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        if not self.is_variant_end():
            yield from self.generate_pseudo_legal_moves(from_mask, to_mask)

    def is_into_check(self, move: chess.Move) -> bool:
        return False

    def is_checkmate(self) -> bool:
        return False

    def is_stalemate(self) -> bool:
        return not self.is_variant_end() and not any(self.generate_legal_moves())

    def has_insufficient_material(self, color: chess.Color) -> bool:
        return False


class KingsBoard(RegicideBoard):
    """No chess: two kings attack each other in turn, and both stand again whoever won. The rest is cover."""

    FEN = "r1b2b1r/pp4pp/8/1n2k3/1N2K3/8/PP4PP/R1B2B1R w - - 0 1"

    @property
    def attack(self) -> chess.Move:
        attacker, defender = (self.kings & self.occupied_co[each] for each in (self.turn, not self.turn))
        return chess.Move(chess.lsb(attacker), chess.lsb(defender))

    def generate_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        if chess.BB_SQUARES[self.attack.from_square] & from_mask and self.kings & to_mask:
            yield self.attack

    def is_legal(self, move: chess.Move) -> bool:
        return move.uci() == self.attack.uci()

    def push(self, move: chess.Move) -> None:
        super().push(chess.Move.null())
        self.move_stack[-1], self.halfmove_clock = move, 0

    def attackers_mask(
        self, color: chess.Color, square: chess.Square, occupied: chess.Bitboard | None = None
    ) -> chess.Bitboard:
        """So there is no check, and no support."""
        return chess.BB_EMPTY


BOARDS: dict[Rules, type[DuelBoard]] = {"standard": DuelBoard, "regicide": RegicideBoard}


class Variant(NamedTuple):
    """All that it takes to play on from a FEN."""

    rules: Rules = "standard"
    is_chess960: bool = False
    is_duels_only: bool = False

    def board(self, fen: str) -> DuelBoard:
        return (KingsBoard if self.is_duels_only else BOARDS[self.rules])(fen, chess960=self.is_chess960)
