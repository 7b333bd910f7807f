"""What a review has found. Chances are White's, in percent; gains and losses are points of them."""

from typing import NamedTuple

import chess

from fpschess.match.options import Color, opposite
from fpschess.match.state import DuelResult
from fpschess.review.scales import LEAST_LOSSES, MARKS, Judgement, accuracy_of, judgement_of

_EVEN_POINTS, _LOPSIDED_POINTS = 5, 30


class Better(NamedTuple):
    move: chess.Move
    san: str


class ReviewedMove(NamedTuple):
    number: int
    """Of the move or, in a game of duels only, of the duel."""
    color: Color
    san: str
    duel: DuelResult | None
    before: float
    made: float
    """With its duel still to be fought."""
    after: float
    loss: float | None = None
    """Beside the best move. None for what is no chess: a null move, or an attack in a game of duels only."""
    better: Better | None = None
    """Of a move that has a judgement."""

    @property
    def judgement(self) -> Judgement | None:
        return judgement_of(self.loss or 0)

    @property
    def is_only_a_duel(self) -> bool:
        return self.duel is not None and self.loss is None

    @property
    def duel_winner(self) -> Color:
        return opposite(self.color) if self.duel == "lost" else self.color

    @property
    def label(self) -> str:
        if self.is_only_a_duel:
            return f"Duel {self.number}"
        mark = MARKS[self.judgement] if self.judgement else ""
        return f"{self.number}{'.' if self.color == 'white' else '...'} {self.san}{mark}"


class Gains(NamedTuple):
    moves: float
    duels: float


class Review(NamedTuple):
    analyst: str
    start: float
    moves: tuple[ReviewedMove, ...]
    notes: tuple[str, ...] = ()
    """Whatever was not done as it was asked for, or is not explained by the board."""
    is_about_aim: bool = False
    """Whether its duels are known to be of a kind that is won by aiming."""

    def accuracy(self, color: Color) -> float | None:
        return accuracy_of(
            [each.loss for each in self.moves if each.color == color and each.loss is not None]
        )

    def counts(self, color: Color) -> dict[Judgement, int]:
        judgements = [each.judgement for each in self.moves if each.color == color]
        return {name: judgements.count(name) for name in reversed(LEAST_LOSSES)}

    def gains(self, color: Color) -> Gains:
        """Together they lead from that player's chances at the start to those at the end."""
        sign = 1 if color == "white" else -1
        return Gains(
            sum(sign * (each.made - each.before) for each in self.moves),
            sum(sign * (each.after - each.made) for each in self.moves),
        )

    @property
    def answer(self) -> str:
        """To "chess or aim?"."""
        if not self.moves:
            return "No move was played."
        if not any(each.duel for each in self.moves):
            return "It was all chess: no duel was fought."
        if all(each.loss is None for each in self.moves):
            aim = "It was all aim: this game had only duels."
            return aim if self.is_about_aim else "It was all duels: this game had no chess."
        moves, duels = map(round, self.gains("white"))
        if max(abs(moves), abs(duels)) < _EVEN_POINTS and abs(self.start - 50) > _LOPSIDED_POINTS:
            favoured, chances = "White" if self.start > 50 else "Black", max(self.start, 100 - self.start)
            return f"It was the start: {favoured} began at {chances:.0f}%, and kept that."
        return _weighed(moves, duels, "aim" if self.is_about_aim else "the duels")


def _weighed(moves: int, duels: int, skill: str) -> str:
    """The numbers are White's gains, and `skill` is what the duels took."""
    cause, major, minor = (
        (skill, "duels", "moves") if abs(duels) > abs(moves) else ("chess", "moves", "duels")
    )
    more, less = (duels, moves) if cause == skill else (moves, duels)
    if abs(more) < _EVEN_POINTS:
        return "It was neither: moves and duels both came out about even."
    if abs(more) - abs(less) < _EVEN_POINTS:
        cause = "both"
    rest = f"{abs(less)} {'ahead' if less * more > 0 else 'behind'}" if less else "level"
    leader = "White" if more > 0 else "Black"
    return f"It was {cause}: {leader} came out {abs(more)} points ahead in {major}, and {rest} in {minor}."
