"""The bot's estimate of who would win a duel: from the pairing, the health, and this game's duels so far."""

import math
from collections.abc import Sequence

import chess

from chess_rules.board import DuelBoard
from fpschess.match.duels.arming import contenders
from fpschess.match.game.handicap import LOG_ODDS_PER_HEALTH
from fpschess.match.options import Options
from fpschess.match.state import Ply

# Both are natural logarithms of odds. The edges are fitted to `bench balance`.
_EDGES = {
    chess.PAWN: 0.0,
    chess.KNIGHT: 0.45,
    chess.BISHOP: 0.45,
    chess.KING: 0.75,
    chess.ROOK: 1.05,
    chess.QUEEN: 1.4,
}
_DOUBT = 1.5  # as much as six even duels would weigh: a single result says little


class Odds:
    def __init__(self, options: Options, plies: Sequence[Ply] = ()) -> None:
        self._options = options
        self._white_form = 0.0
        board, surprise, weight = options.variant.board(options.fen), 0.0, _DOUBT
        for ply in plies:
            if ply.duel:
                expected = self.of(board, ply.move)
                surprise += ((ply.duel == "won") - expected) * (1 if board.turn == chess.WHITE else -1)
                weight += expected * (1 - expected)
            board.push(ply.move)
        self._white_form = surprise / weight  # one step of Newton's method

    def of(self, board: DuelBoard, capture: chess.Move) -> float:
        """The chance that the attacker wins."""
        attacker, defender = contenders(board, capture, self._options)
        edge = LOG_ODDS_PER_HEALTH * math.log(attacker.percent / defender.percent)
        edge += self._white_form if board.turn == chess.WHITE else -self._white_form
        if self._options.loadout == "champions":
            edge += _EDGES[attacker.piece.piece_type] - _EDGES[defender.piece.piece_type]
        return 1 / (1 + math.exp(-edge))
