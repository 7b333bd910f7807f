"""A position of the game or beside it, with the odds of its duels as they stood then."""

import chess

from chess_rules.board import DuelBoard
from chess_rules.outcome import Outcome, outcome_on
from fpschess.match.options import Options
from fpschess.match.state import Ply
from fpschess.players.odds import Odds


class Position:
    """Its board has no past: the search would take a position's second time for a draw."""

    def __init__(self, options: Options, plies: tuple[Ply, ...], board: DuelBoard, odds: Odds | None) -> None:
        self.board, self.odds = board, odds
        is_over = board.is_insufficient_material() or not any(board.generate_legal_moves())
        self.outcome: Outcome | None = outcome_on(board) if is_over else None
        """A file's game may go on past a draw by repetition or by fifty moves, so those are not here."""
        self._options, self._plies = options, plies
        self._next: dict[Ply, Position] = {}

    @classmethod
    def first(cls, options: Options) -> "Position":
        odds = None if options.duel == "off" else Odds(options)
        return cls(options, (), options.variant.board(options.fen), odds)

    def after(self, ply: Ply) -> "Position":
        """The same object each time, so that no analyst need look at it twice."""
        ply = Ply(ply.uci, ply.duel)
        if ply not in self._next:
            board, plies = self.board.copy(), (*self._plies, ply)
            board.push(ply.move)
            board.clear_stack()
            odds = Odds(self._options, plies) if self.odds and ply.duel else self.odds
            self._next[ply] = Position(self._options, plies, board, odds)
        return self._next[ply]

    def branches(self, move: chess.Move) -> list[tuple[float, "Position"]]:
        """Where a move may lead, each with its chance."""
        if not (self.odds and move and self.board.is_capture(move)):
            return [(1.0, self.after(Ply(move.uci())))]
        chance = self.odds.of(self.board, move)
        return [
            (chance, self.after(Ply(move.uci(), "won"))),
            (1 - chance, self.after(Ply(move.uci(), "lost"))),
        ]

    def quiet_moves(self) -> list[chess.Move]:
        return [move for move in self.board.legal_moves if not self.board.is_capture(move)]

    def flipped(self, chances: float) -> float:
        """White's chances as those of the side to move, or the other way round."""
        return chances if self.board.turn == chess.WHITE else 100 - chances
