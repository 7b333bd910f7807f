"""A game ready to be stepped through, wherever it came from."""

from collections.abc import Callable
from typing import NamedTuple

from chess_rules.board import Variant
from fpschess.match.game.scoresheet import board_after
from fpschess.match.options import Options
from fpschess.match.record import Record
from fpschess.match.state import Ply


class Replay(NamedTuple):
    white: str
    black: str
    result: str
    options: Options
    """PGN tells only the start, the rules, and whether captures were fought for."""
    plies: tuple[Ply, ...]
    end: str
    avatars: tuple[int, int] = (5, 0)
    is_white_side: bool = True

    @property
    def variant(self) -> Variant:
        return self.options.variant

    @property
    def start(self) -> str:
        return self.options.fen


Loader = Callable[[], Replay]
"""Raises FailureError for a game that cannot be read."""


def stored_replay(record: Record) -> Replay:
    game = record.game
    return Replay(
        game.white.name,
        game.black.name,
        game.outcome.result if game.outcome else "*",
        game.options,
        game.plies,
        board_after(game.options, game.plies).fen(),
        (game.white.avatar, game.black.avatar),
        record.color != "black",
    )
