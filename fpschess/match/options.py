"""What the host decides about a game."""

from typing import Annotated, Literal

import chess
from msgspec import Meta, Struct

from chess_rules.board import Rules, Variant
from chess_rules.clocks import TimeControl
from netcode.schedule import Rate

Color = Literal["white", "black"]
COLORS: tuple[Color, Color] = ("white", "black")
DuelKind = Literal["arena", "pong", "off"]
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
    duel: DuelKind = "arena"
    loadout: Loadout = "classic"
    arena: Annotated[str, Meta(pattern=r"^[a-z0-9_-]{1,40}\Z")] = "board"
    rate: Rate = 20
    handicap: Handicap = (100, 100)
    chess960: bool = False
    """Its castling, from whatever `fen` holds."""
    duels_only: Annotated[int, Meta(ge=0, le=MAX_DUELS_ONLY)] = 0
    """No chess: the first to win this many duels wins the game."""

    @property
    def variant(self) -> Variant:
        return Variant(self.rules, self.chess960, self.duels_only > 0)


def color_of(turn: chess.Color) -> Color:
    return "white" if turn == chess.WHITE else "black"


def turn_of(color: Color) -> chess.Color:
    return color == "white"


def opposite(color: Color) -> Color:
    return "black" if color == "white" else "white"
