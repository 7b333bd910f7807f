"""The bot's choice of move: alpha-beta, deepened until a budget of positions is spent.

The budget counts positions, not seconds, so a seed gives the same move on every machine. Captures
are taken as won, except that a king, which stakes the game, is kept out of duels where it can be.
"""

import random
from collections.abc import Iterable
from typing import NamedTuple

import chess

from chess_rules.board import DuelBoard
from chess_rules.evaluation import VALUES, evaluate

_WIN = 100_000
_KING_DUEL_COST = 450
_CAPTURE_DEPTH = 4


class Strength(NamedTuple):
    depth: int
    positions: int
    whim: int
    """Up to this many hundredths of a pawn are added to each move at random."""


STRENGTHS = {
    1: Strength(depth=1, positions=2_000, whim=150),
    2: Strength(depth=2, positions=4_000, whim=60),
    3: Strength(depth=3, positions=10_000, whim=20),
    4: Strength(depth=4, positions=25_000, whim=10),
    5: Strength(depth=6, positions=60_000, whim=5),
}


class _BudgetSpentError(Exception):
    pass


def choose_move(board: DuelBoard, strength: Strength, duels: bool, seed: int) -> chess.Move:
    search = _Search(board.copy(), strength.positions)
    chance = random.Random(seed)
    bias = {move: chance.randint(0, strength.whim) for move in search.ordered(board.legal_moves)}
    for move in bias:
        if duels and board.is_capture(move) and move.from_square == board.king(board.turn):
            bias[move] -= _KING_DUEL_COST
    best = next(iter(bias))
    try:
        for depth in range(1, strength.depth + 1):
            best = search.best_move(bias, best, depth)
    except _BudgetSpentError:
        pass
    return best


class _Search:
    def __init__(self, board: DuelBoard, positions: int) -> None:
        self._board = board
        self._positions_left = positions

    def best_move(self, bias: dict[chess.Move, int], first: chess.Move, depth: int) -> chess.Move:
        best, best_score = first, -2 * _WIN
        for move in sorted(bias, key=lambda move: move != first):
            self._board.push(move)
            if self._board.is_repetition(2) or self._board.is_insufficient_material():
                score = 0
            else:
                score = -self._score(depth - 1, -2 * _WIN, bias[move] - best_score)
            self._board.pop()
            if score + bias[move] > best_score:
                best, best_score = move, score + bias[move]
        return best

    def ordered(self, moves: Iterable[chess.Move]) -> list[chess.Move]:
        """Rich victims and cheap attackers first, which lets alpha-beta cut the most."""
        kind_at = self._board.piece_type_at

        def promise(move: chess.Move) -> int:
            victim = kind_at(move.to_square)
            gain = 10 * victim - (kind_at(move.from_square) or 0) if victim else 0
            return gain + 10 * (move.promotion or 0)

        return sorted(moves, key=promise, reverse=True)

    def _score(self, depth: int, alpha: int, beta: int) -> int:
        self._positions_left -= 1
        if self._positions_left < 0:
            raise _BudgetSpentError
        board = self._board
        if board.is_variant_loss():
            return -_WIN - depth  # a win that comes sooner is worth more
        if depth > 0 or (depth > -_CAPTURE_DEPTH and board.is_check()):
            moves = list(board.legal_moves)
            if not moves:
                return -_WIN - depth if board.is_checkmate() else 0
        else:
            standing = evaluate(board)
            alpha = max(alpha, standing)
            moves = self._captures(alpha - standing) if alpha < beta and depth > -_CAPTURE_DEPTH else []
        for move in self.ordered(moves):
            board.push(move)
            alpha = max(alpha, -self._score(depth - 1, -beta, -alpha))
            board.pop()
            if alpha >= beta:
                break
        return alpha

    def _captures(self, needed: int) -> list[chess.Move]:
        """Those whose victim is worth enough to matter."""
        board = self._board
        victims = board.kings
        for kind, value in VALUES.items():
            if value + VALUES[chess.PAWN] > needed:
                victims |= board.pieces_mask(kind, not board.turn)
        return list(board.generate_legal_moves(to_mask=victims & board.occupied_co[not board.turn]))
