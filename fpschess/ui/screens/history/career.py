"""Draws a player's record as charts."""

from collections import Counter

import chess

from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.store.career import Career, Fate
from fpschess.ui import theme
from fpschess.ui.pager import Pager
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Ui

FATE_COLORS: dict[Fate, Rgba] = {"won": theme.GOOD, "drawn": theme.QUIET, "lost": theme.BAD}

_ICON = 36


def draw_career(ui: Ui, area: Rect, career: Career, pager: Pager) -> None:
    left, right = (Stack(column, gap=8) for column in area.columns(2, gap=40))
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
    for kind in chess.PIECE_TYPES:
        row, record = rows.take(54), career.pieces[kind]
        ui.canvas.icon(
            chess.piece_name(kind),
            (row.x + 18, row.centre[1]),
            _ICON,
            theme.TEXT if record.duels else theme.DISABLED,
        )
        if not record.duels:
            ui.canvas.text("No duels yet", (row.x + 48, row.centre[1]), theme.SMALL, theme.DISABLED)
            continue
        measures = (
            (record.won, record.duels, "Won", theme.GOOD),
            (record.hits, record.shots, "Hit", theme.GOLD),
        )
        for (count, total, words, color), cell in zip(
            measures, row._replace(x=row.x + 48, width=row.width - 48).columns(2, 16), strict=True
        ):
            share = count / total if total else 0.0
            ui.canvas.text(
                f"{words} {count} of {total}",
                (cell.x, cell.y + 16),
                theme.SMALL,
                theme.QUIET,
            )
            ui.canvas.text(
                f"{share:.0%}" if total else "–", (cell.right, cell.y + 16), theme.SMALL, theme.TEXT, "right"
            )
            ui.canvas.box(Rect(cell.x, cell.y + 31, cell.width, 9), theme.RAISED, 3)
            ui.canvas.box(Rect(cell.x, cell.y + 31, cell.width * share, 9), color, 3)
