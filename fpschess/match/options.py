"""What the host decides about a game."""

import itertools
import random
from collections.abc import Iterator
from typing import Annotated, Literal

import chess
from msgspec import Meta, Struct

from chess_rules.board import Rules, Variant
from chess_rules.clocks import TimeControl
from fpschess.match.kinds.kind import Kind
from fpschess.match.kinds.registry import KINDS, USUAL, KindName
from netcode.schedule import Rate

Color = Literal["white", "black"]
COLORS: tuple[Color, Color] = ("white", "black")
DuelKind = Literal[KindName, "mixed", "off"]
Loadout = Literal["classic", "champions"]

MAX_DUELS_ONLY = 50
MIN_HANDICAP, MAX_HANDICAP = 10, 500
Percent = Annotated[int, Meta(ge=MIN_HANDICAP, le=MAX_HANDICAP)]
Handicap = tuple[Percent, Percent]
"""Of White's health and of Black's."""


class Options(Struct, frozen=True):
    color: Color | Literal["random"] = "white"
    """The host's."""
    fen: Annotated[str, Meta(max_length=120)] = chess.STARTING_FEN
    clock: TimeControl | None = TimeControl(600, 0)
    rules: Rules = "standard"
    duel: DuelKind = USUAL
    loadout: Loadout = "classic"
    arena: Annotated[str, Meta(pattern=r"^[a-z0-9_-]{1,40}\Z")] = "board"
    rate: Rate = 20
    handicap: Handicap = (100, 100)
    chess960: bool = False
    """Its castling, from whatever `fen` holds."""
    duels_only: Annotated[int, Meta(ge=0, le=MAX_DUELS_ONLY)] = 0
    """No chess: the first to win this many duels wins the game."""
    mix: Annotated[tuple[KindName, ...], Meta(max_length=64)] = ()
    """Those that "mixed" draws from. With none, it is all."""
    mix_seed: Annotated[int, Meta(ge=0, le=0xFFFFFFFF)] = 0
    """The referee gives one to each game. Everyone then knows which kind the next capture brings."""
    aim_assist: bool = True
    """Whether a stick's aim may slow over the enemy."""

    @property
    def variant(self) -> Variant:
        return Variant(self.rules, self.chess960, self.duels_only > 0)

    @property
    def kinds(self) -> list[Kind]:
        """Those that can come up."""
        if self.duel == "mixed":
            return [kind for name, kind in KINDS.items() if name in self.mix or not self.mix]
        return [] if self.duel == "off" else [KINDS[self.duel]]

    @property
    def has_arena(self) -> bool:
        """Whether a duel in first person can come up."""
        return any(each.is_first_person for each in self.kinds)

    @property
    def has_armed_champions(self) -> bool:
        return self.loadout == "champions" and self.has_arena

    def kinds_drawn(self) -> Iterator[Kind]:
        """One for each duel, without end: each has its turn before any comes again."""
        kinds, last, chance = self.kinds or [KINDS[USUAL]], None, random.Random(self.mix_seed)
        while True:
            # Of `random`, only `random()` stays the same in every Python.
            drawn = sorted(kinds, key=lambda _: chance.random())
            drawn = drawn[::-1] if drawn[0] is last else drawn
            yield from drawn
            last = drawn[-1]

    def kind_after(self, duels: int) -> Kind:
        return next(itertools.islice(self.kinds_drawn(), duels, None))


def color_of(turn: chess.Color) -> Color:
    return "white" if turn == chess.WHITE else "black"


def turn_of(color: Color) -> chess.Color:
    return color == "white"


def opposite(color: Color) -> Color:
    return "black" if color == "white" else "white"
