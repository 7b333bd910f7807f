"""What the board asks or tells before a move is made."""

import chess
import pygame

from chess_rules.board import DuelBoard
from fpschess.match.options import Options
from fpschess.match.staging import kits_for
from fpschess.render.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.dialogs import open_dialog
from fpschess.ui.widgets import Stack, Ui

_PROMOTIONS = {
    chess.QUEEN: pygame.K_q,
    chess.ROOK: pygame.K_r,
    chess.BISHOP: pygame.K_b,
    chess.KNIGHT: pygame.K_n,
}
CANCELLED = 0


def pick_promotion(ui: Ui) -> chess.PieceType | None:
    """The piece chosen in this frame, or CANCELLED."""
    rows, chosen = Stack(open_dialog(ui, 480, 264), gap=14), None
    rows.heading(ui, "Promote to")
    for (kind, key), rect in zip(_PROMOTIONS.items(), rows.take(112).columns(4), strict=True):
        name = chess.piece_name(kind)
        touch = ui.touch(name, rect)
        ui.surface(rect, touch)
        ui.canvas.icon(name, (rect.centre[0], rect.y + 44), 60, theme.TEXT)
        ui.canvas.text(name.title(), (rect.centre[0], rect.bottom - 20), theme.STRONG, theme.TEXT, "centre")
        if ui.is_activated(touch) or ui.inputs.take_key(key):
            chosen = kind
    ui.default("queen")
    return CANCELLED if ui.button(rows.take(36), "Cancel", "bare") else chosen


def draw_stakes(ui: Ui, board: DuelBoard, capture: chess.Move, options: Options) -> None:
    """Who would fight whom, and what each outcome costs."""
    squares = capture.from_square, board.defender_square(capture)
    pieces = [board.piece_map()[square] for square in squares]
    own, other = (chess.piece_name(piece.piece_type) for piece in pieces)
    own_kit, other_kit = kits_for(board, capture, options)
    rect = Rect(ui.screen.width - 296, ui.screen.height - 272, 276, 120)  # on the panel, clear of the board
    canvas = ui.canvas
    canvas.box(rect, theme.PANEL, 10)
    canvas.box(rect, theme.GOLD, 10, outline=1.5)
    for piece, name, health, x in zip(
        pieces, (own, other), (own_kit.health, other_kit.health), (rect.x + 12, rect.x + 154), strict=True
    ):
        ui.piece(piece, (x + 15, rect.y + 32), 17)
        canvas.text(name.title(), (x + 36, rect.y + 23), theme.STRONG, theme.TEXT)
        canvas.text(f"{health} health", (x + 36, rect.y + 43), theme.SMALL, theme.QUIET)
    canvas.text("vs", (rect.centre[0], rect.y + 32), theme.CAPTION, theme.GOLD, "centre")
    won = "Win, and the game is yours" if other == "king" else f"Win, and you take the {other}"
    lost = "Lose, and you lose the game" if own == "king" else f"Lose, and your {own} falls"
    for icon, color, text, y in (
        ("tick", theme.GOOD, won, rect.y + 76),
        ("cross", theme.BAD, lost, rect.y + 99),
    ):
        canvas.icon(icon, (rect.x + 26, y), 14, color)
        canvas.text(text, (rect.x + 44, y), theme.SMALL, theme.TEXT)
