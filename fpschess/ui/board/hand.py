"""Turns presses and releases on squares into moves: by two clicks or by dragging, now or as a premove."""

from collections import defaultdict
from collections.abc import Container, Iterable

import chess

from fpschess.render.things.board import Mark, MarkKind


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
        self.premove = None
        self.put_down()

    def put_down(self) -> None:
        """A premove stays."""
        self.promoting = None
        self._select(None)

    @property
    def targets(self) -> Container[chess.Square]:
        """Where a click completes a move. Out of turn, one on a piece of one's own selects that."""
        return {each for each in self._targets if self._may_move or self._board.color_at(each) != self.color}

    def move_to(self, square: chess.Square | None) -> chess.Move | None:
        """What the selected piece would do there."""
        return self._targets[square][0] if square in self._targets else None

    def press(self, square: chess.Square | None) -> chess.Move | None:
        """Returns the move to make, if this completes one."""
        is_own = square is not None and self._board.color_at(square) == self.color
        if square is not None and square in self.targets:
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

    def marks(self) -> list[Mark]:
        marks: list[Mark] = []
        if self.premove:
            marks += [("premove", self.premove.from_square), ("premove", self.premove.to_square)]
        if self.selected is not None:
            marks.append(("selected", self.selected))
        if self._may_move:
            marks += [(self._kind_of(square), square) for square in self._targets]
        return marks

    def _kind_of(self, target: chess.Square) -> MarkKind:
        """A dot would be hidden under the rook."""
        if self._board.color_at(target) == self.color:
            return "castle"
        return "capture" if self._board.is_capture(self._targets[target][0]) else "move"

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
        for move in [moves[0] for moves in targets.values() if _is_castling(board, moves[0])]:
            for gesture in _castling_gestures(board, move):
                targets.setdefault(gesture, [move])
        self.selected, self._targets = square, dict(targets)


def _is_castling(board: chess.Board, move: chess.Move) -> bool:
    """Also out of turn, which python-chess's own test does not allow for."""
    if board.piece_type_at(move.from_square) != chess.KING:
        return False
    is_to_rook = bool(board.clean_castling_rights() & chess.BB_SQUARES[move.to_square])
    is_own = board.color_at(move.to_square) == board.color_at(move.from_square)
    return (is_to_rook and is_own) or chess.square_distance(move.from_square, move.to_square) > 1


def _castling_gestures(board: chess.Board, castling: chess.Move) -> Iterable[chess.Square]:
    """The king goes to its rook, or to where it will stand. In Chess960 that may be where it is."""
    rank, is_kingside = chess.square_rank(castling.from_square), castling.to_square > castling.from_square
    rook = castling.to_square if board.chess960 else chess.square(7 * is_kingside, rank)
    return {rook, chess.square(6 if is_kingside else 2, rank)} - {castling.from_square}


def _premoves(board: chess.Board, square: chess.Square) -> list[chess.Move]:
    """Wherever the piece could go if the other side's move made way. A pawn becomes a queen."""
    alone = chess.Board(None)
    alone.turn = bool(board.color_at(square))
    alone.set_piece_at(square, board.piece_at(square))
    reach = set(alone.attacks(square)) | {move.to_square for move in alone.pseudo_legal_moves}
    if square == board.king(alone.turn):
        rooks = chess.SquareSet(board.clean_castling_rights() & board.occupied_co[alone.turn])
        reach |= {rook if board.chess960 else square + (2 if rook > square else -2) for rook in rooks}
    is_pawn = board.piece_type_at(square) == chess.PAWN
    return [
        chess.Move(square, to, chess.QUEEN if is_pawn and chess.square_rank(to) in (0, 7) else None)
        for to in reach
    ]
