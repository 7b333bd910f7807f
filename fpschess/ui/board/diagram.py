"""A flat board with the pieces as symbols: the board itself for those who choose it, and a small preview."""

from collections.abc import Iterable
from typing import NamedTuple

import chess

from battle.arena.geometry import Point
from fpschess.render.flat.canvas import Rect
from fpschess.render.things.board import MARK_COLORS, Mark, Placed, centre_of, in_drawing_order
from fpschess.ui import theme
from fpschess.ui.widgets import Ui


class Diagram(NamedTuple):
    rect: Rect
    """Of the 64 squares."""
    is_white_side: bool

    def draw(self, ui: Ui, pieces: Iterable[Placed], marks: Iterable[Mark] = ()) -> None:
        ui.canvas.box(self.rect, theme.LIGHT_SQUARE)
        for square in chess.scan_forward(chess.BB_DARK_SQUARES):
            ui.canvas.box(self._cell(square), theme.DARK_SQUARE)
        for mark in in_drawing_order(marks):
            self._draw_mark(ui, mark)
        for piece, at, scale in sorted(pieces, key=lambda each: each.at[1]):
            ui.symbol(piece, self._place(at), self.rect.width / 8, opacity=scale)

    def _place(self, point: Point) -> tuple[float, float]:
        (x, y), step = self.rect.centre, self.rect.width / (8 if self.is_white_side else -8)
        return x + point[0] * step, y + point[2] * step

    def _cell(self, square: chess.Square) -> Rect:
        return Rect(*self._place(centre_of(square)), 0, 0).centred(self.rect.width / 8, self.rect.width / 8)

    def _draw_mark(self, ui: Ui, mark: Mark) -> None:
        kind, square = mark
        cell, color = self._cell(square), MARK_COLORS[kind]
        if kind == "move":
            ui.canvas.disc(cell.centre, cell.width * 0.15, color)
        elif kind in ("capture", "castle", "support"):
            ui.canvas.disc(cell.centre, cell.width / 2, color, outline=cell.width * 0.08)
        elif kind == "check":
            ui.canvas.disc(cell.centre, cell.width / 2, theme.faded(color, 0.8))
        else:
            ui.canvas.box(cell, color if kind == "last" else theme.faded(color, 0.6))
