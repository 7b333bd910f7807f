"""Turns presses and releases on squares into moves: by two clicks or by dragging, now or as a premove."""

from collections import defaultdict

import chess

from fpschess.render.things.board import MarkKind

_HOME_SQUARES = (chess.E1, chess.E8)


class Hand:
    def __init__(self, color: chess.Color, board: chess.Board) -> None:
        self.color = color
        self.selected: chess.Square | None = None
        self.premove: chess.Move | None = None
        self.promoting: chess.Move | None = None
        """A move that waits for its pawn's new rank."""
        self.is_holding = False
        self._board, self._may_move = board, False
        self._targets: dict[chess.Square, list[chess.Move]] = {}
        self._puts_down = False

    def look(self, board: chess.Board, may_move: bool) -> chess.Move | None:
        """Follows the game. Returns the premove, when its time has come and it is legal."""
        if board is self._board and may_move == self._may_move:
            return None
        self._board, self._may_move, self.promoting = board, may_move, None
        self._select(self.selected)
        if not may_move:
            return None
        premove, self.premove = self.premove, None
        return premove if premove and board.is_legal(premove) else None

    def let_go(self) -> None:
        self.premove = self.promoting = None
        self._select(None)

    def move_to(self, square: chess.Square | None) -> chess.Move | None:
        """What the selected piece would do there."""
        return self._targets[square][0] if square in self._targets else None

    def press(self, square: chess.Square | None) -> chess.Move | None:
        """Returns the move to make, if this completes one."""
        is_own = square is not None and self._board.color_at(square) == self.color
        if square in self._targets and (self._may_move or not is_own):
            return self._complete(square)
        self.premove, self._puts_down = None, square == self.selected
        self._select(square)
        self.is_holding = is_own
        return None

    def release(self, square: chess.Square | None) -> chess.Move | None:
        was_holding, self.is_holding = self.is_holding, False
        if was_holding and square in self._targets:
            return self._complete(square)
        if was_holding and square == self.selected and self._puts_down:
            self._select(None)
        return None

    def marks(self) -> list[tuple[MarkKind, chess.Square]]:
        marks: list[tuple[MarkKind, chess.Square]] = []
        if self.premove:
            marks += [("premove", self.premove.from_square), ("premove", self.premove.to_square)]
        if self.selected is not None:
            marks.append(("selected", self.selected))
        if self._may_move:
            moves = (moves[0] for square, moves in self._targets.items() if moves[0].to_square == square)
            marks += [
                ("capture" if self._board.is_capture(move) else "move", move.to_square) for move in moves
            ]
        return marks

    def _complete(self, square: chess.Square) -> chess.Move | None:
        moves = self._targets[square]
        self._select(None)
        if not self._may_move:
            self.premove = moves[0]
        elif len(moves) > 1:
            self.promoting = moves[0]
        else:
            return moves[0]
        return None

    def _select(self, square: chess.Square | None) -> None:
        board, targets = self._board, defaultdict(list)
        if square is None or board.color_at(square) != self.color:
            self.selected, self._targets, self.is_holding = None, {}, False
            return
        legal = (
            board.generate_legal_moves(chess.BB_SQUARES[square])
            if self._may_move
            else _premoves(board, square)
        )
        for move in legal:
            targets[move.to_square].append(move)
            if board.is_castling(move):  # it can also be made by taking the king to its rook
                targets[chess.square(7 * board.is_kingside_castling(move), chess.square_rank(square))].append(
                    move
                )
        self.selected, self._targets = square, dict(targets)


def _premoves(board: chess.Board, square: chess.Square) -> list[chess.Move]:
    """Wherever the piece could go if the other side's move made way. A pawn becomes a queen."""
    alone = chess.Board(None)
    alone.turn = bool(board.color_at(square))
    alone.set_piece_at(square, board.piece_at(square))
    reach = set(alone.attacks(square)) | {move.to_square for move in alone.pseudo_legal_moves}
    if square == board.king(alone.turn) and square in _HOME_SQUARES and board.has_castling_rights(alone.turn):
        reach |= {square - 2, square + 2}
    is_pawn = board.piece_type_at(square) == chess.PAWN
    return [
        chess.Move(square, to, chess.QUEEN if is_pawn and chess.square_rank(to) in (0, 7) else None)
        for to in reach
    ]
