"""What the board asks or tells before a move is made."""

import chess
import pygame

from battle.arena.tuning import ALONE_PERCENT, SUPPORT_PERCENT
from chess_rules.board import DuelBoard
from fpschess.match.duels.arming import Contender
from fpschess.match.duels.staging import strengths
from fpschess.match.options import Options
from fpschess.render.flat.canvas import Rect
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


def pick_promotion(ui: Ui, color: chess.Color) -> chess.PieceType | None:
    """The piece chosen in this frame, or CANCELLED."""
    rows, chosen = Stack(open_dialog(ui, 480, 264), gap=14), None
    rows.heading(ui, "Promote to")
    for (kind, key), rect in zip(_PROMOTIONS.items(), rows.take(112).columns(4), strict=True):
        name = chess.piece_name(kind)
        touch = ui.touch(name, rect)
        ui.surface(rect, touch)
        ui.piece(chess.Piece(kind, color), (rect.centre[0], rect.y + 42), 34)
        ui.canvas.text(name.title(), (rect.centre[0], rect.bottom - 20), theme.STRONG, theme.TEXT, "centre")
        if ui.is_activated(touch) or ui.inputs.take_key(key):
            chosen = kind
    ui.default("queen")
    return CANCELLED if ui.button(rows.take(36), "Cancel", "bare") else chosen


def draw_stakes(
    ui: Ui, board: DuelBoard, pair: tuple[Contender, Contender], options: Options, has_tactics: bool
) -> None:
    """Who would fight whom, with whose help, and what each outcome costs."""
    own, other = (chess.piece_name(each.piece.piece_type) for each in pair)
    height = 120 if options.loadout == "classic" else 168
    rect = Rect(ui.screen.width - 296, ui.screen.height - 152 - height, 276, height)  # clear of the board
    canvas = ui.canvas
    canvas.box(rect, theme.PANEL, 10)
    canvas.box(rect, theme.GOLD, 10, outline=1.5)
    brought = strengths(pair, options, has_tactics)
    for each, strength, x in zip(pair, brought, (rect.x + 12, rect.x + 154), strict=True):
        ui.piece(each.piece, (x + 15, rect.y + 32), 17)
        canvas.text(
            chess.piece_name(each.piece.piece_type).title(), (x + 36, rect.y + 23), theme.STRONG, theme.TEXT
        )
        canvas.text(strength, (x + 36, rect.y + 43), theme.SMALL, theme.QUIET)
        if options.loadout == "champions":
            _draw_support(ui, board, each, x, rect.y + 70)
    canvas.text("vs", (rect.centre[0], rect.y + 32), theme.CAPTION, theme.GOLD, "centre")
    won = "Win, and the game is yours" if other == "king" else f"Win, and you take the {other}"
    lost = "Lose, and you lose the game" if own == "king" else f"Lose, and your {own} falls"
    for icon, color, text, y in (
        ("tick", theme.GOOD, won, rect.bottom - 44),
        ("cross", theme.BAD, lost, rect.bottom - 21),
    ):
        canvas.icon(icon, (rect.x + 26, y), 14, color)
        canvas.text(text, (rect.x + 44, y), theme.SMALL, theme.TEXT)


def _draw_support(ui: Ui, board: DuelBoard, contender: Contender, x: float, y: float) -> None:
    squares, canvas = chess.SquareSet(contender.supporters), ui.canvas
    if contender.is_alone:
        canvas.text("Caught alone", (x, y), theme.SMALL, theme.BAD)
        canvas.text(f"−{100 - ALONE_PERCENT}%", (x, y + 22), theme.SMALL, theme.BAD)
    elif squares:
        canvas.text(f"+{SUPPORT_PERCENT * len(squares)}% from", (x, y), theme.SMALL, theme.GOOD)
    else:
        canvas.text("No support", (x, y), theme.SMALL, theme.QUIET)
    for place, square in enumerate(squares):
        name = chess.piece_name(board.piece_type_at(square) or chess.PAWN)
        canvas.icon(name, (x + 9 + place * min(22, 110 / len(squares)), y + 23), 22, theme.TEXT)
