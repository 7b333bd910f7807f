"""Asks what a pawn becomes."""

import chess
import pygame

from fpschess.ui import theme
from fpschess.ui.dialogs import open_dialog
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Ui

_PROMOTIONS = {
    chess.QUEEN: pygame.K_q,
    chess.ROOK: pygame.K_r,
    chess.BISHOP: pygame.K_b,
    chess.KNIGHT: pygame.K_n,
}
CANCELLED = 0


def pick_promotion(ui: Ui, color: chess.Color) -> chess.PieceType | None:
    """The piece chosen in this frame, or CANCELLED."""
    rows, chosen = Stack(open_dialog(ui, 480, 264), gap=14), None
    rows.heading(ui, "Promote to")
    for (kind, key), rect in zip(_PROMOTIONS.items(), rows.take(112).columns(4), strict=True):
        name = chess.piece_name(kind)
        touch = ui.touch(name, rect)
        ui.surface(rect, touch)
        ui.plated(chess.Piece(kind, color), (rect.centre[0], rect.y + 44), 68)
        ui.canvas.text(name.title(), (rect.centre[0], rect.bottom - 20), theme.STRONG, theme.TEXT, "centre")
        if ui.is_activated(touch) or ui.inputs.take_key(key):
            chosen = kind
    ui.default("queen")
    return CANCELLED if ui.button(rows.take(36), "Cancel", "bare") or ui.wants_back() else chosen
