"""The bot's choice of move: alpha-beta, deepened until a budget of positions or the time is spent.

The budget makes a seed give the same move on every machine that is quick enough. With duels, a capture is
a chance: it is worth its two outcomes, weighed by their odds. That is why scores run from -1 to 1, like an
expected result. A king that may fall is then a loss weighed like any other, not an infinity.
"""

import contextlib
import random
from collections.abc import Callable, Iterable
from typing import NamedTuple

import chess

from chess_rules.board import DuelBoard, LostAttack
from chess_rules.evaluation import VALUES, Evaluation

Odds = Callable[[DuelBoard, chess.Move], float]
"""The chance, above 0, that a capture succeeds."""

_HALF_WON = 900  # the lead, in hundredths of a pawn, that scores 0.5
_SOONER = 0.001  # for each ply by which a win comes earlier
_BEYOND = 2.0
_CAPTURE_DEPTH = 4
_OPENING_PLIES, _OPENING_WHIM = 6, 30
_FULL_MOVES = 4  # quiet moves after this many are tried less deeply first
_GROWTH = 5  # about what one more ply multiplies a search by


class Strength(NamedTuple):
    depth: int
    positions: int
    whim: int
    """Up to this many hundredths of a pawn are added to each move at random."""
    sees_recaptures: bool = True


STRENGTHS = {
    1: Strength(depth=1, positions=500, whim=160, sees_recaptures=False),
    2: Strength(depth=1, positions=1_000, whim=70),
    3: Strength(depth=3, positions=1_500, whim=35),
    4: Strength(depth=5, positions=5_000, whim=12),
    5: Strength(depth=12, positions=24_000, whim=0),
}


class _BudgetSpentError(Exception):
    pass


def _score_of(lead: float) -> float:
    return lead / (abs(lead) + _HALF_WON)


class Scale(NamedTuple):
    """Gambles are averaged on it, so it decides which are worth taking."""

    score_of: Callable[[float], float] = _score_of
    """Of a lead in hundredths of a pawn."""
    win: float = 1.1


def choose_move(
    board: DuelBoard,
    strength: Strength,
    odds: Odds | None,
    seed: int,
    is_late: Callable[[], bool] = lambda: False,
) -> chess.Move:
    """With no odds every capture succeeds. The first ply is searched however late it is."""
    search, chance = _Search(board.copy(), strength, odds, Scale()), random.Random(seed)
    whim = max(strength.whim, _OPENING_WHIM if board.ply() < _OPENING_PLIES else 0)
    lead, depth = abs(search.evaluation.lead(board)), strength.depth
    if search.evaluation.is_mopping_up and strength.sees_recaptures:  # a mate takes a plan, and no whims
        whim, depth = 0, depth + 3
    bias = {
        move: _score_of(lead + chance.uniform(0, whim + 1)) - _score_of(lead)
        for move in search.ordered(board.legal_moves)
    }
    try:
        for each in range(1, depth + 1):
            if search.deepen(bias, each) > 1 or len(bias) == 1:
                break
            search.is_spent = lambda: search.positions > strength.positions or is_late()
    except _BudgetSpentError:
        pass
    return search.best


def appraise(
    board: DuelBoard, moves: Iterable[chess.Move], strength: Strength, odds: Odds | None, scale: Scale
) -> tuple[chess.Move, float]:
    """The best of those moves and its score, by the deepest search that the budget let finish."""
    search = _Search(board.copy(), strength, odds, scale)
    bias = dict.fromkeys(search.ordered(moves), 0.0)
    score, best = search.deepen(bias, 1), search.best
    search.is_spent = lambda: search.positions > strength.positions
    with contextlib.suppress(_BudgetSpentError):
        for depth in range(2, strength.depth + 1):
            if abs(score) > 1 or search.positions * _GROWTH > strength.positions:
                break
            score, best = search.deepen(bias, depth), search.best
    return best, score


class _Search:
    best: chess.Move

    def __init__(self, board: DuelBoard, strength: Strength, odds: Odds | None, scale: Scale) -> None:
        self.evaluation = Evaluation(board)
        self.positions = 0
        self.is_spent: Callable[[], bool] = lambda: False
        self._board, self._odds = board, odds
        self._score_of, self._win = scale
        self._last_depth = -_CAPTURE_DEPTH if strength.sees_recaptures else 0
        self._root_plies = len(board.move_stack)
        self._best_at: dict[tuple[int, ...], chess.Move] = {}
        self._merit: dict[tuple[int, int], int] = {}  # of quiet moves, by the cuts that they have made

    def deepen(self, bias: dict[chess.Move, float], depth: int) -> float:
        """The last best move is tried first, so a search that is cut short can only have improved on it."""
        board, best_score = self._board, -_BEYOND
        for move in sorted(bias, key=lambda move: depth > 1 and move != self.best):
            score = self._after(
                move, depth, best_score - bias[move], _BEYOND, self.evaluation.material(board)
            )
            if score + bias[move] > best_score + 1e-9:
                self.best, best_score = move, score + bias[move]
        return best_score - bias[self.best]

    def ordered(self, moves: Iterable[chess.Move], first: chess.Move | None = None) -> list[chess.Move]:
        """Rich victims and cheap attackers first, which lets alpha-beta cut the most."""
        kind_at, merit = self._board.piece_type_at, self._merit

        def promise(move: chess.Move) -> float:
            if victim := kind_at(move.to_square) or move.promotion:
                return 1e6 * (10 * victim - (kind_at(move.from_square) or 0))
            return merit.get((move.from_square, move.to_square), 0)

        ordered = sorted(moves, key=promise, reverse=True)
        if first and first in ordered:
            ordered.remove(first)
            ordered.insert(0, first)
        return ordered

    def _after(self, move: chess.Move, depth: int, alpha: float, beta: float, material: int) -> float:
        """A move's score for its maker. To keep the tree small, a lost duel is followed less deeply."""
        board = self._board
        if not (self._odds and board.is_capture(move)):
            return self._played(move, depth, alpha, beta, material)
        chance, loss = self._odds(board, move), LostAttack.of(move)
        if move.from_square == board.king(board.turn):
            lost = -1.0
        elif depth <= 0:
            lost = self._score_of(material + self.evaluation.gain(board, loss))
        else:
            lost = self._played(loss, max(1, depth - 2), -_BEYOND, _BEYOND, material)
        rest = (1 - chance) * lost
        return rest + chance * self._played(
            move, depth, (alpha - rest) / chance, (beta - rest) / chance, material
        )

    def _played(self, move: chess.Move, depth: int, alpha: float, beta: float, material: int) -> float:
        board = self._board
        material += self.evaluation.gain(board, move)
        board.push(move)
        score = -self._score(depth - 1, -beta, -alpha, -material)
        board.pop()
        return score

    def _score(self, depth: int, alpha: float, beta: float, material: int) -> float:
        self.positions += 1
        if self.is_spent():
            raise _BudgetSpentError
        board = self._board
        plies = len(board.move_stack) - self._root_plies
        lost = -self._win + plies * _SOONER
        if board.is_variant_end():
            return lost if board.is_variant_loss() else -lost
        if plies <= 2 and self._is_drawn():
            return 0.0
        is_check = board.is_check()
        if depth > 0 or (is_check and depth > -_CAPTURE_DEPTH):
            if moves := list(board.legal_moves):
                if depth > self._last_depth:
                    return self._best_of(moves, depth, alpha, beta, material, is_check)
            else:
                return lost if board.is_checkmate() else 0.0
        standing = material + self.evaluation.mopping_up(board)
        alpha = max(alpha, self._score_of(standing))
        if alpha >= beta:
            return alpha
        victims = self._victims(standing, alpha) if depth > self._last_depth else board.exposed_king_mask()
        moves = list(board.generate_legal_moves(to_mask=victims)) if victims else []
        return self._best_of(moves, depth, alpha, beta, material, is_check) if moves else alpha

    def _best_of(
        self, moves: list[chess.Move], depth: int, alpha: float, beta: float, material: int, is_check: bool
    ) -> float:
        board = self._board
        key = board.occupied, board.occupied_co[board.turn], board.pawns, board.kings
        for index, move in enumerate(self.ordered(moves, self._best_at.get(key) if depth > 0 else None)):
            is_quiet = not (is_check or move.promotion or board.is_capture(move))
            if is_quiet and index and not self._may_matter(move, index, depth, alpha, material):
                continue
            score = self._after(move, depth, alpha, beta, material)
            if score > alpha:
                alpha, self._best_at[key] = score, move
            if alpha >= beta:
                way = move.from_square, move.to_square
                self._merit[way] = self._merit.get(way, 0) + is_quiet * depth * depth
                break
        return alpha

    def _may_matter(self, move: chess.Move, index: int, depth: int, alpha: float, material: int) -> bool:
        """A quick look at a quiet move. Near a king, any move may be a mate."""
        board = self._board
        if depth == 1 and not self.evaluation.is_mopping_up:
            is_gain = self._score_of(material + self.evaluation.gain(board, move)) > alpha
            return is_gain or (self.evaluation.may_check(board, move) and board.gives_check(move))
        if depth >= 3 and index >= _FULL_MOVES and not self.evaluation.may_check(board, move):
            return (
                self._played(move, depth - 1 - (index > 3 * _FULL_MOVES), alpha, alpha + 1e-6, material)
                > alpha
            )
        return True

    def _is_drawn(self) -> bool:
        """A position that has been seen once is as good as repeated: nothing was gained since."""
        board = self._board
        is_repeated = board.halfmove_clock >= 4 and board.is_repetition(2)
        return (
            is_repeated or board.is_insufficient_material() or board.is_fifty_moves() or board.is_stalemate()
        )

    def _victims(self, standing: int, alpha: float) -> chess.Bitboard:
        """Those that are worth enough to matter."""
        board = self._board
        victims = board.kings
        for kind, value in VALUES.items():
            if self._score_of(standing + value + VALUES[chess.PAWN]) > alpha:
                victims |= board.pieces_mask(kind, not board.turn)
        return victims & board.occupied_co[not board.turn]
