"""What every analyst does with its opinions of positions, and the analyst that needs no engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

import chess

from chess_rules.search import Scale, Strength, appraise
from fpschess.review.position import Position
from fpschess.review.scales import judgement_of, win_percent

_STRENGTH = Strength(depth=6, positions=2_000, whim=0)
# Gambles are averaged as chances, as the review does it. A win is just over 1, to be sought early.
_SCALE = Scale(lambda lead: win_percent(lead) / 50 - 1, win=1.02)


class Opinion(NamedTuple):
    chances: float
    """White's, with the best play."""
    best: chess.Move | None


class Loss(NamedTuple):
    points: float
    better: chess.Move | None = None


class Analyst(ABC):
    def __init__(self, name: str) -> None:
        self.name = name
        self._opinions: dict[Position, Opinion] = {}

    def opinion(self, position: Position) -> Opinion:
        if position.outcome:
            return Opinion({chess.WHITE: 100.0, chess.BLACK: 0.0, None: 50.0}[position.outcome.winner], None)
        if position not in self._opinions:
            self._opinions[position] = self._look_at(position)
        return self._opinions[position]

    def worth(self, position: Position, move: chess.Move) -> float:
        """White's chances once the move is made, and before its duel."""
        return sum(chance * self.opinion(each).chances for chance, each in position.branches(move))

    def loss(self, position: Position, move: chess.Move) -> Loss:
        """Trouble may come into sight only after the move. So a better one gets as close a look."""
        chances, best = self.opinion(position)
        if best is None or best == move:
            return Loss(0.0)
        made, possible = position.flipped(self.worth(position, move)), position.flipped(chances)
        if judgement_of(possible - made):
            possible = min(possible, position.flipped(self.worth(position, best)))
        return Loss(max(0.0, possible - made), best)

    @abstractmethod
    def _look_at(self, position: Position) -> Opinion:
        """The game is not over there."""


class OwnSearch(Analyst):
    def __init__(self) -> None:
        super().__init__("FPS Chess's own search")

    def among(self, position: Position, moves: Iterable[chess.Move]) -> Opinion:
        odds = position.odds.of if position.odds else None
        best, score = appraise(position.board, moves, _STRENGTH, odds, _SCALE)
        return Opinion(position.flipped(50 + 50 * max(-1.0, min(1.0, score))), best)

    def _look_at(self, position: Position) -> Opinion:
        return self.among(position, position.board.legal_moves)
