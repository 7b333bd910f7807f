"""The bot's estimate of who would win a duel: from its kind, the matchup, and this game's duels so far."""

import math
from collections import defaultdict
from collections.abc import Sequence

import chess

from chess_rules.board import DuelBoard
from fpschess.match.duels.matchup import matchup_of
from fpschess.match.options import Options
from fpschess.match.state import Ply

_DOUBT = 1.5  # as much as six even duels would weigh: a single result says little


class Odds:
    def __init__(self, options: Options, plies: Sequence[Ply] = ()) -> None:
        """For the kind that comes next. Good aim says nothing of a memory, so only its own duels count."""
        self._options, self._white_form = options, 0.0
        board, kinds = options.variant.board(options.fen), options.kinds_drawn()
        surprises, weights = defaultdict[str, float](float), defaultdict[str, float](lambda: _DOUBT)
        for ply in plies:
            if ply.duel:
                self.kind = next(kinds)
                expected, sign = self.of(board, ply.move), 1 if board.turn == chess.WHITE else -1
                surprises[self.kind.name] += ((ply.duel == "won") - expected) * sign
                weights[self.kind.name] += expected * (1 - expected)
            board.push(ply.move)
        self.kind = next(kinds)
        self._white_form = surprises[self.kind.name] / weights[self.kind.name]  # one step of Newton's method

    def of(self, board: DuelBoard, capture: chess.Move) -> float:
        """The chance that the attacker wins."""
        edge = self.kind.log_odds(matchup_of(board, capture, self._options))
        edge += self._white_form if board.turn == chess.WHITE else -self._white_form
        return 1 / (1 + math.exp(-edge))
