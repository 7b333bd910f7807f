"""What an entry of the registry holds, and what it is told of a capture."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import chess

from battle.arena.setup import Arena
from battle.duel import Duel
from battle.turns import TurnDuel
from chess_rules.board import DuelBoard

AnyDuel: TypeAlias = Duel[Any, Any] | TurnDuel[Any, Any]

TURN_DUELS = "turn-duels"
"""The feature of the first five kinds that are played in turns. A later kind needs one of its own."""

LOG_ODDS_PER_HEALTH = 3.5
"""Of winning in the arena, for each factor of e. It is fitted to `bench balance`."""

MIGHT = {
    chess.PAWN: 0.0,
    chess.KNIGHT: 0.13,
    chess.BISHOP: 0.13,
    chess.KING: 0.21,
    chess.ROOK: 0.3,
    chess.QUEEN: 0.4,
}
"""What each champion is worth in the arena, as the natural logarithm of a factor of health. Fitted too."""


class Contender(NamedTuple):
    piece: chess.Piece
    supporters: chess.Bitboard
    """The pieces that lend it strength."""
    is_alone: bool
    percent: int
    """Of its usual strength."""

    @property
    def name(self) -> str:
        return chess.piece_name(self.piece.piece_type)


class Matchup(NamedTuple):
    attacker: Contender
    defender: Contender
    is_champions: bool
    is_whole_game: bool = False
    """There is no chess, so the duel may take its time."""
    has_tactics: bool = True
    """Whether both fighters' programs have that feature."""

    @property
    def both(self) -> tuple[Contender, Contender]:
        return self.attacker, self.defender

    @property
    def lead(self) -> float:
        """By how much the attacker is the stronger, in the unit of `MIGHT`. A kind turns it into its edge."""
        pieces = MIGHT[self.attacker.piece.piece_type] - MIGHT[self.defender.piece.piece_type]
        return math.log(self.attacker.percent / self.defender.percent) + pieces * self.is_champions


class Capture(NamedTuple):
    board: DuelBoard
    move: chess.Move
    arenas: Mapping[str, Arena]
    arena: str
    seed: int = 0
    """Everyone may know it."""
    is_couch: bool = False


class Words(NamedTuple):
    title: str
    rule: str
    """One short line on how it is won."""
    edge: str
    """Of which each champion has its own."""
    actions: str = ""
    """What `/play` takes."""


class Kind(NamedTuple):
    words: Words
    setup_type: Any
    """A struct, whose tag is the kind's name."""
    duel: Callable[[Any], AnyDuel]
    set_up: Callable[[Matchup, Capture], Any]
    strengths: Callable[[Matchup], list[str]]
    """What each would bring, in a word or two."""
    log_odds: Callable[[Matchup], float]
    """That the attacker wins, between equal players."""
    median_s: int | None = None
    """How long it is meant to last."""
    feature: str = ""
    """Empty if release 0.1.0 has it."""
    is_timed: bool = False
    is_first_person: bool = False
    """It is fought in the chosen arena, and two at one screen have half of it each."""
    chosen_pieces: Callable[[Any], tuple[str, ...]] | None = None
    """If a game of duels only lets each player choose a piece: those of a set-up, if they were chosen."""

    @property
    def name(self) -> str:
        return str(self.setup_type.__struct_config__.tag)

    def pieces_in(self, setup: object) -> tuple[str, ...]:
        return self.chosen_pieces(setup) if self.chosen_pieces else ()
