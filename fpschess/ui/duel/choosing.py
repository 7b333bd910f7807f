"""The row of pieces from which a player chooses, before an arena duel in a game of duels only."""

import chess

from battle.arena import tuning
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App

_CELL, _HEIGHT, _TOP = 112, 112, 8


def choose_piece(app: App, own: chess.Piece, is_champions: bool, is_live: bool) -> str | None:
    """Returns the name of another piece, if its key was pressed."""
    ui, actions = app.ui, app.actions
    way = actions.begins("next") - actions.begins("previous")
    chosen = chess.PIECE_TYPES[(own.piece_type - 1 + way) % len(chess.PIECE_TYPES)]
    keys = actions.name("previous", "next", joint=" or ")
    width = _CELL * len(chess.PIECE_TYPES) + 16
    rect = Rect((ui.screen.width - width) / 2, _TOP, width, _HEIGHT)
    ui.canvas.box(rect, theme.PANEL, 12)
    title = f"Press {keys or 'a number'} to choose your piece" + ". All fight alike" * (not is_champions)
    ui.canvas.text(title, (rect.centre[0], rect.y + 16), theme.SMALL, theme.GOLD_BRIGHT, "centre")
    for kind, cell in zip(chess.PIECE_TYPES, rect.inset(8).below(rect.y + 31).columns(6, gap=4), strict=True):
        name, (x, _) = chess.piece_name(kind), cell.centre
        ui.canvas.box(cell, theme.GOLD if kind == own.piece_type else theme.HAIRLINE, theme.RADIUS, outline=2)
        ui.canvas.text(str(kind) * (not keys), (cell.x + 14, cell.y + 16), theme.STRONG, theme.TEXT, "centre")
        ui.piece(chess.Piece(kind, own.color), (x, cell.y + 27), 20)
        label = tuning.CHAMPIONS[name].weapon.name if is_champions else name
        ui.canvas.text(label, (x, cell.bottom - 14), theme.CAPTION, theme.QUIET, "centre")
    if actions.has_mouse and (number := actions.number) in chess.PIECE_TYPES:
        chosen = number
    return chess.piece_name(chosen) if is_live and chosen != own.piece_type else None
