"""The board that a game's plies lead to, and how each reads. It follows them without replaying all."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import chess

from chess_rules.board import DuelBoard, Variant
from chess_rules.notation.errors import NotationError
from fpschess.match.options import COLORS, Color, Options, opposite
from fpschess.match.state import Game, Ply, Tally


def board_after(options: Options, plies: Sequence[Ply]) -> DuelBoard:
    """Quicker than a scoresheet, for plies that are known to be legal."""
    board = options.variant.board(options.fen)
    for ply in plies:
        board.push(ply.move)
    return board


def duel_winners(game: Game) -> list[Color]:
    return [
        attacker if ply.duel == "won" else opposite(attacker) for attacker, ply in _movers(game) if ply.duel
    ]


def duels_won(game: Game) -> tuple[int, int]:
    """By White and by Black."""
    winners = duel_winners(game)
    return winners.count("white"), winners.count("black")


def shooting(game: Game, color: Color) -> Tally:
    """Over all of its duels."""
    own = [ply.tallies[mover != color] for mover, ply in _movers(game) if ply.tallies]
    return Tally(sum(each.shots for each in own), sum(each.hits for each in own))


def _movers(game: Game) -> Iterator[tuple[Color, Ply]]:
    return zip(itertools.cycle(COLORS if " w " in game.options.fen else COLORS[::-1]), game.plies)


class Entry(NamedTuple):
    ply: Ply
    san: str
    fen: str
    """After the move."""
    number: int
    mover: chess.Piece
    defender: chess.Piece | None

    @property
    def fallen(self) -> chess.Piece | None:
        return self.mover if self.ply.duel == "lost" else self.defender


class Scoresheet:
    def __init__(self, variant: Variant, fen: str) -> None:
        self.origin = variant, fen
        self.board = variant.board(fen)
        self.entries: tuple[Entry, ...] = ()
        self._plies: tuple[Ply, ...] = ()
        self._first_fen = self.board.fen()

    @property
    def fen(self) -> str:
        return self.entries[-1].fen if self.entries else self._first_fen

    def follow(self, plies: Sequence[Ply]) -> int:
        """Takes back and plays on as needed. Returns how many plies stayed as they were."""
        while self._plies != tuple(plies[: len(self._plies)]):
            self.board.pop()
            self._plies, self.entries = self._plies[:-1], self.entries[:-1]
        kept = len(self._plies)
        entries: list[Entry] = []
        try:
            entries.extend(map(self._push, plies[kept:]))
        finally:  # the tuples grow once, since a game from a file may have many thousand plies
            self._plies += tuple(entry.ply for entry in entries)
            self.entries += tuple(entries)
        return kept

    def _push(self, ply: Ply) -> Entry:
        board, move = self.board, ply.move
        is_capture = bool(move) and board.is_capture(move)
        if move and (not board.is_legal(chess.Move.from_uci(ply.uci)) or (ply.duel and not is_capture)):
            raise NotationError(f"{ply.uci} is not a legal move in {board.fen()}")
        mover = (board.piece_at(move.from_square) if move else None) or chess.Piece(chess.KING, board.turn)
        defender = board.piece_at(board.defender_square(move)) if is_capture else None
        number = board.fullmove_number
        san = board.san_and_push(move)
        return Entry(ply, san, board.fen(), number, mover, defender)
