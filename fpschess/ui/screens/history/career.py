"""Draws a player's record as charts."""

from collections import Counter

import chess

from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.store.career import Career, Fate
from fpschess.store.marksmanship import Marksmanship
from fpschess.ui import theme
from fpschess.ui.pager import Pager
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Ui

FATE_COLORS: dict[Fate, Rgba] = {"won": theme.GOOD, "drawn": theme.QUIET, "lost": theme.BAD}

_ICON, _MOST_ROW, _GAP = 36, 54, 8


def draw_career(ui: Ui, area: Rect, career: Career, pager: Pager) -> None:
    left, right = (Stack(column, _GAP) for column in area.columns(2, gap=40))
    left.heading(ui, "Games", theme.HEADING)
    for (fate, color), rect in zip(FATE_COLORS.items(), left.take(70).columns(3, gap=8), strict=True):
        ui.canvas.box(rect, theme.RAISED, theme.RADIUS)
        ui.canvas.text(str(career.results[fate]), (rect.centre[0], rect.y + 26), theme.TITLE, color, "centre")
        ui.canvas.text(fate, (rect.centre[0], rect.y + 54), theme.SMALL, theme.QUIET, "centre")
    _draw_split(ui, left.take(12), career.results)
    left.y += 8
    left.heading(ui, "Against each opponent", theme.HEADING)
    _draw_opponents(ui, left.rest, career, pager)
    right.heading(ui, "Duels, by your piece", theme.HEADING)
    _draw_pieces(ui, right, career)


def prepare_icon(ui: Ui, kind: chess.PieceType) -> None:
    """Draws it out of sight. Painting all six at once would make the profile's first frame late."""
    ui.canvas.icon(chess.piece_name(kind), (-_ICON, -_ICON), _ICON, theme.TEXT)


def _draw_split(ui: Ui, bar: Rect, results: Counter[Fate]) -> None:
    x, total = bar.x, results.total()
    if not total:
        ui.canvas.box(bar, theme.RAISED, 3)
    for fate, color in FATE_COLORS.items():
        if results[fate]:
            width = (bar.width + 2) * results[fate] / total
            ui.canvas.box(Rect(x, bar.y, width - 2, bar.height), color, 3)
            x += width


def _draw_opponents(ui: Ui, area: Rect, career: Career, pager: Pager) -> None:
    opponents = career.most_played
    if not opponents:
        ui.paragraph("Finish a game against someone else, and it shows here.", area, theme.SMALL, theme.QUIET)
    for index, row in pager.rows(ui, area, len(opponents), 38):
        name, results = opponents[index]
        counts = ", ".join(f"{results[fate]} {fate}" for fate in FATE_COLORS if results[fate])
        width = ui.canvas.text(counts, (row.right, row.y + 11), theme.SMALL, theme.QUIET, "right")
        ui.canvas.text(
            ui.canvas.shortened(name, theme.STRONG, row.width - width - 12),
            (row.x, row.y + 10),
            theme.STRONG,
            theme.TEXT,
        )
        _draw_split(ui, Rect(row.x, row.y + 25, row.width, 7), results)


def _draw_pieces(ui: Ui, rows: Stack, career: Career) -> None:
    has_duels_only = bool(career.duels_only.duels)
    height = min(_MOST_ROW, rows.rest.height / (len(chess.PIECE_TYPES) + has_duels_only) - _GAP)
    for kind in chess.PIECE_TYPES:
        row, record = rows.take(height), career.pieces[kind]
        color = theme.TEXT if record.duels else theme.DISABLED
        ui.canvas.icon(chess.piece_name(kind), (row.x + 18, row.centre[1]), _ICON, color)
        _draw_record(ui, row, record)
    if has_duels_only:
        row = rows.take(height)
        for word, by in (("Duels", -8), ("only", 8)):
            ui.canvas.text(word, (row.x + 18, row.centre[1] + by), theme.SMALL, theme.TEXT, "centre")
        _draw_record(ui, row, career.duels_only)


def _draw_record(ui: Ui, row: Rect, record: Marksmanship) -> None:
    """Beside the row's icon."""
    canvas, y, area = ui.canvas, row.centre[1], row._replace(x=row.x + 48, width=row.width - 48)
    if not record.duels:
        canvas.text("No duels yet", (area.x, y), theme.SMALL, theme.DISABLED)
        return
    measures = (record.won, record.duels, "Won", theme.GOOD), (record.hits, record.shots, "Hit", theme.GOLD)
    for (count, total, words, color), cell in zip(measures, area.columns(2, 16), strict=True):
        if not total:  # most kinds of duel have no shots
            continue
        canvas.text(f"{words} {count} of {total}", (cell.x, y - 11), theme.SMALL, theme.QUIET)
        canvas.text(f"{count / total:.0%}", (cell.right, y - 11), theme.SMALL, theme.TEXT, "right")
        canvas.box(Rect(cell.x, y + 4, cell.width, 9), theme.RAISED, 3)
        canvas.box(Rect(cell.x, y + 4, cell.width * count / total, 9), color, 3)
