"""Glides pieces from one position to the next, whatever led there: a move, a takeback, a jump in a replay."""

import math
from collections.abc import Mapping

import chess

from fpschess.render.camera import eased
from fpschess.render.things.board import Placed, centre_of

GLIDE_S = 0.28


class Motion:
    def __init__(self) -> None:
        self._pieces: Mapping[chess.Square, chess.Piece] | None = None
        self._origins: dict[chess.Square, chess.Square] = {}
        self._gone: dict[chess.Square, chess.Piece] = {}
        self._started_at = -math.inf

    def show(self, pieces: Mapping[chess.Square, chess.Piece], now: float, is_instant: bool = False) -> None:
        old, self._pieces = self._pieces, pieces
        if old is None or old == pieces:
            return
        self._started_at, self._origins = -math.inf if is_instant else now, {}
        self._gone = {square: piece for square, piece in old.items() if pieces.get(square) != piece}
        for square, piece in pieces.items():
            if old.get(square) != piece and (origin := self._origin_of(square, piece)) is not None:
                self._origins[square] = origin
                del self._gone[origin]

    def is_moving(self, now: float) -> bool:
        return now - self._started_at < GLIDE_S

    def placed(self, now: float) -> dict[chess.Square, Placed]:
        """By the square to which each belongs. Those on their way out have keys below zero."""
        placed = {square: Placed(piece, centre_of(square)) for square, piece in (self._pieces or {}).items()}
        if self.is_moving(now):
            share = eased((now - self._started_at) / GLIDE_S)
            for square, origin in self._origins.items():
                piece, (x, _, z), (from_x, _, from_z) = (
                    placed[square].piece,
                    centre_of(square),
                    centre_of(origin),
                )
                lift = math.sin(share * math.pi) * (0.7 if piece.piece_type == chess.KNIGHT else 0.08)
                placed[square] = Placed(
                    piece, (from_x + (x - from_x) * share, lift, from_z + (z - from_z) * share)
                )
            for square, piece in self._gone.items():
                placed[-1 - square] = Placed(piece, centre_of(square), max(0.01, 1 - share * share))
        return placed

    def _origin_of(self, square: chess.Square, piece: chess.Piece) -> chess.Square | None:
        same = [origin for origin, gone in self._gone.items() if gone == piece]
        promoted = [
            origin
            for origin, gone in self._gone.items()
            if gone.color == piece.color and chess.square_distance(origin, square) == 1
        ]
        return min(same or promoted, key=lambda origin: chess.square_distance(origin, square), default=None)
