"""A game ready to be stepped through, wherever it came from."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from chess_rules.board import Variant
from fpschess.match.game.scoresheet import board_after, duel_winners
from fpschess.match.options import Color, Options
from fpschess.match.record import Record
from fpschess.match.recording.packed import Recording
from fpschess.match.seat.view import View
from fpschess.match.state import Game, Ply, Team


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
    id: str = ""
    started_at: float = 0.0
    """This and the id are unknown for PGN."""
    recordings: Mapping[int, Recording] = {}
    """By ply, in order."""
    is_stored: bool = False
    troubles: tuple[str, ...] = ()
    """What was left out of its file, and why."""

    @property
    def variant(self) -> Variant:
        return self.options.variant

    @property
    def start(self) -> str:
        return self.options.fen

    def before(self, ply: int) -> Game:
        """The game as it stood when that move was made, counted from 1."""
        white, black = Team(0, 0, self.white, self.avatars[0]), Team(1, 1, self.black, self.avatars[1])
        return Game(self.id, self.options, white, black, self.plies[: ply - 1])

    def duel_winner(self, ply: int) -> Color:
        return duel_winners(self.before(ply + 1))[-1]


Loader = Callable[[], Replay]
"""Raises FailureError for a game that cannot be read."""


def stored_replay(record: Record, recordings: Mapping[int, Recording] | None = None) -> Replay:
    replay = _replay_of(record.game, recordings or {})
    return replay._replace(
        is_white_side=record.color != "black", started_at=record.started_at, is_stored=True
    )


def followed_replay(view: View, started_at: float) -> Replay:
    """Of the game that a member follows. A spectator has only the duels that it has seen."""
    found = {ply: each for ply in range(1, len(view.game.plies) + 1) if (each := view.recording(ply))}
    return _replay_of(view.game, found)._replace(
        is_white_side=view.color == "white",
        started_at=started_at,
        is_stored=view.is_host or not view.is_watching,
    )


def _replay_of(game: Game, recordings: Mapping[int, Recording]) -> Replay:
    return Replay(
        game.white.name,
        game.black.name,
        game.outcome.result if game.outcome else "*",
        game.options,
        game.plies,
        board_after(game.options, game.plies).fen(),
        (game.white.avatar, game.black.avatar),
        id=game.id,
        recordings=recordings,
    )
