"""Who is fighting, in the words of chess. A duel itself knows only sides."""

from typing import NamedTuple

import chess

from fpschess.match.options import color_of
from fpschess.match.view import View
from fpschess.ui.board.display import board_at


class Bout(NamedTuple):
    """Each pair lists the attacker first."""

    pieces: tuple[chess.Piece, chess.Piece]
    names: tuple[str, str]
    squares: tuple[chess.Square, chess.Square]
    capture: chess.Move
    ply: int

    @classmethod
    def of(cls, view: View, uci: str) -> "Bout":
        board, capture = board_at(view.state.options.rules, view.fen), chess.Move.from_uci(uci)
        pieces = board.piece_map()
        squares = capture.from_square, board.defender_square(capture)
        attacker, defender = pieces[squares[0]], pieces[squares[1]]
        names = view.state.name(color_of(attacker.color)), view.state.name(color_of(defender.color))
        return cls((attacker, defender), names, squares, capture, len(view.state.plies))

    def piece_name(self, side: int) -> str:
        return chess.piece_name(self.pieces[side].piece_type)

    @property
    def banner(self) -> str:
        return f"{self.piece_name(0).title()} attacks {self.piece_name(1).title()}"
