"""The card of a duel that has ended. It keeps its place from the arena to the board, and takes no input."""

from collections.abc import Sequence
from typing import NamedTuple

import chess

from battle.duel import SIDES
from fpschess.render.camera import eased
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.board.display import covered_share
from fpschess.ui.board.panel import layout_of
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.ending.report import DuelReport, ReportRow
from fpschess.ui.widgets import Ui

_ROW, _HEAD, _COLUMN = 22, 52, 74
_CAUSE_HEIGHT, _PAD = 40, 12
_MAKING_ROOM_S = 0.3
_FIGURE = theme.SMALL._replace(weight="bold")


class FighterColumn(NamedTuple):
    piece: chess.Piece
    name: str
    is_winner: bool


class EndingCard(NamedTuple):
    cause: str
    accent: Rgba
    columns: Sequence[FighterColumn]
    rows: Sequence[ReportRow]

    @classmethod
    def of(cls, report: DuelReport, bout: Bout, winner: int, own_side: int, accent: Rgba) -> "EndingCard":
        own = own_side if bout.audience == "player" else None
        columns = [
            FighterColumn(bout.pieces[side], "You" if side == own else bout.names[side], side == winner)
            for side in SIDES
        ]
        if bout.audience == "spectator" and columns[0].piece.color == chess.BLACK:
            rows = [row._replace(figures=row.figures[::-1]) for row in report.rows]
            return cls(report.cause, accent, columns[::-1], rows)
        return cls(report.cause, accent, columns, report.rows)

    def draw(self, ui: Ui) -> Rect:
        """Returns its place: the top of the panel's move list, where it hides no piece and no fighter."""
        canvas = ui.canvas
        rect = layout_of(ui.screen).moves._replace(height=_CAUSE_HEIGHT + figures_height(self.rows) + 8)
        canvas.box(rect, theme.PANEL, 10)
        canvas.box(rect, self.accent, 10, outline=1.5)
        inner = rect.inset(_PAD)
        style = theme.STRONG if canvas.width(self.cause, theme.STRONG) <= inner.width else _FIGURE
        canvas.text(self.cause, (rect.centre[0], rect.y + 21), style, self.accent, "centre")
        draw_figures(ui, inner._replace(y=rect.y + _CAUSE_HEIGHT), self.columns, self.rows)
        return rect


def room_for_card(app: App, fallen_s: float) -> float:
    """The share of the screen's width from which a duel on the board draws back, once it has ended."""
    share = 1.0 if app.settings.picture.reduced_motion else eased(fallen_s / _MAKING_ROOM_S)
    return covered_share(app) * share if fallen_s else 0.0


def figures_height(rows: Sequence[ReportRow]) -> float:
    return _HEAD + _ROW * len(rows)


def draw_figures(ui: Ui, area: Rect, columns: Sequence[FighterColumn], rows: Sequence[ReportRow]) -> None:
    """A table of two players, from the area's top."""
    canvas, top = ui.canvas, area.y + _HEAD
    for index, row in enumerate(rows):
        canvas.box(Rect(area.x, top + index * _ROW, area.width, 1), theme.HAIRLINE)
        canvas.text(row.label, (area.x, top + (index + 0.5) * _ROW), theme.SMALL, theme.QUIET)
    for place, (piece, name, is_winner) in enumerate(columns):
        x = area.right - (len(columns) - place - 0.5) * _COLUMN
        color = theme.GOLD_BRIGHT if is_winner else theme.TEXT
        ui.piece(piece, (x, area.y + 15), 14)
        if is_winner:
            canvas.disc((x, area.y + 15), 16.5, color, outline=2)
        name = canvas.shortened(name, theme.CAPTION, _COLUMN - 6)
        canvas.text(name, (x, area.y + 41), theme.CAPTION, color, "centre")
        for index, row in enumerate(rows):
            canvas.text(row.figures[place], (x, top + (index + 0.5) * _ROW), _FIGURE, color, "centre")
