"""Who is fighting, in the words of chess. A duel itself knows only sides."""

from typing import Literal, NamedTuple

import chess

from battle.duel import ATTACKER, DEFENDER
from fpschess.match.options import color_of
from fpschess.match.seat.view import View
from fpschess.ui.board.display import board_at

Audience = Literal["player", "couch", "spectator"]


class Bout(NamedTuple):
    """Each pair lists the attacker first."""

    pieces: tuple[chess.Piece, chess.Piece]
    names: tuple[str, str]
    squares: tuple[chess.Square, chess.Square]
    capture: chess.Move
    ply: int
    board: chess.Board
    audience: Audience
    """Who is at this screen."""

    @classmethod
    def of(cls, view: View, uci: str) -> "Bout":
        board, capture = board_at(view.options.rules, view.fen), chess.Move.from_uci(uci)
        pieces = board.piece_map()
        squares = capture.from_square, board.defender_square(capture)
        attacker, defender = pieces[squares[0]], pieces[squares[1]]
        names = view.game.name(color_of(attacker.color)), view.game.name(color_of(defender.color))
        audience: Audience = "spectator" if view.is_watching else "couch" if view.room.is_couch else "player"
        return cls((attacker, defender), names, squares, capture, len(view.game.plies), board, audience)

    def piece_name(self, side: int) -> str:
        return chess.piece_name(self.pieces[side].piece_type)

    def label(self, side: int, own_side: int) -> str:
        if side == own_side and self.audience == "player":
            return f"Your {chess.COLOR_NAMES[self.pieces[side].color]} {self.piece_name(side)}"
        return self.names[side]

    def part(self, own_side: int) -> str:
        if self.audience != "player":
            return f"{self.names[ATTACKER]} against {self.names[DEFENDER]}"
        return f"You {'attack' if own_side == ATTACKER else 'defend'} with your {self.piece_name(own_side)}"

    def verdict(self, winner: int, own_side: int) -> tuple[str, str]:
        """A title, and a line below it."""
        deed = (
            f"takes {chess.square_name(self.capture.to_square)}" if winner == ATTACKER else "holds its square"
        )
        if self.audience != "player":
            return f"{self.names[winner]} wins the duel", f"The {self.piece_name(winner)} {deed}"
        title, whose = ("You win the duel", "Your") if winner == own_side else ("You lose the duel", "Their")
        return title, f"{whose} {self.piece_name(winner)} {deed}"

    @property
    def banner(self) -> str:
        return f"{self.piece_name(0).title()} attacks {self.piece_name(1).title()}"
