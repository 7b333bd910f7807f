"""The panel beside the board: both players with their clocks and spoils, and the moves between them."""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import chess

from fpschess.match.game.scoresheet import Entry
from fpschess.match.options import Color, turn_of
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.board.display import MARGIN, PANEL_WIDTH
from fpschess.ui.names import fitted
from fpschess.ui.widgets import Ui

LOW_TIME_MS = 60_000
_TENTHS_MS = 10_000
_CARD_HEIGHT = 78
_CLOCK_WIDTH = 92
_SPOIL_SIZE, _LEAD_WIDTH = 26, 50
_WORTHS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


class PlayerCard(NamedTuple):
    name: str
    avatar: int
    color: Color
    is_to_move: bool
    left_ms: int | None = None
    score: str = ""
    handicap: str = ""


class PanelLayout(NamedTuple):
    far: Rect
    moves: Rect
    near: Rect
    buttons: Rect


def open_panel(ui: Ui) -> PanelLayout:
    frame = _frame_of(ui.screen)
    ui.canvas.box(frame, theme.PANEL)
    ui.canvas.box(frame._replace(width=1), theme.HAIRLINE)
    layout = layout_of(ui.screen)
    ui.notice_area = layout.moves
    return layout


def foot_of(screen: Rect) -> Rect:
    """The strip under the board."""
    return Rect(MARGIN, screen.height - 40, screen.width - PANEL_WIDTH - 3 * MARGIN, 30)


def _frame_of(screen: Rect) -> Rect:
    return Rect(screen.width - PANEL_WIDTH - MARGIN, 0, PANEL_WIDTH + MARGIN, screen.height)


def layout_of(screen: Rect) -> PanelLayout:
    inner = _frame_of(screen).inset(20)
    buttons = Rect(inner.x, inner.bottom - 36, inner.width, 36)
    far, near = (
        inner._replace(height=_CARD_HEIGHT),
        Rect(inner.x, buttons.y - 8 - _CARD_HEIGHT, inner.width, _CARD_HEIGHT),
    )
    return PanelLayout(
        far, Rect(inner.x, far.bottom + 6, inner.width, near.y - far.bottom - 14), near, buttons
    )


def clock_text(left_ms: int) -> str:
    """Rounded down, as chess clocks are."""
    minutes, seconds = divmod(left_ms // 1000, 60)
    return f"0:0{seconds}.{left_ms % 1000 // 100}" if left_ms < _TENTHS_MS else f"{minutes}:{seconds:02}"


def draw_cards(
    ui: Ui, cards: Iterable[PlayerCard], is_white_side: bool, board: chess.BaseBoard, entries: Sequence[Entry]
) -> None:
    """Each at its own end of the board, however that is turned."""
    layout = layout_of(ui.screen)
    for card in cards:
        _draw_card(
            ui, layout.near if turn_of(card.color) == is_white_side else layout.far, card, board, entries
        )


def _draw_card(
    ui: Ui, rect: Rect, card: PlayerCard, board: chess.BaseBoard, entries: Sequence[Entry]
) -> None:
    canvas, x = ui.canvas, rect.x + 54
    ui.avatar(card.avatar, (rect.x + 22, rect.y + 23), 21)
    if card.is_to_move:
        canvas.disc((rect.x + 22, rect.y + 23), 25, theme.GOLD, outline=2)
    room = rect.width - 58 - (0 if card.left_ms is None else _CLOCK_WIDTH)
    canvas.text(fitted(canvas, card.name, theme.STRONG, room), (x, rect.y + 13), theme.STRONG, theme.TEXT)
    below = " · ".join(filter(None, (card.color.title(), card.score)))
    canvas.text(canvas.shortened(below, theme.SMALL, room), (x, rect.y + 34), theme.SMALL, theme.QUIET)
    if card.left_ms is not None:
        _draw_clock(
            ui, Rect(rect.right - _CLOCK_WIDTH, rect.y + 2, _CLOCK_WIDTH, 42), card.left_ms, card.is_to_move
        )
    row = Rect(rect.x, rect.y + 51, rect.width, _SPOIL_SIZE)
    taken = canvas.text(card.handicap, (row.right, row.centre[1]), theme.SMALL, theme.GOLD, "right")
    spoils = [entry.fallen for entry in entries if entry.fallen and entry.fallen.color != turn_of(card.color)]
    _draw_spoils(ui, row._replace(width=row.width - taken), spoils, material_lead(board, turn_of(card.color)))


def material_lead(board: chess.BaseBoard, color: chess.Color) -> int:
    """In pawns, by what stands on the board: promotions and a set position count too."""
    own, other = (
        sum(worth * board.pieces_mask(kind, each).bit_count() for kind, worth in _WORTHS.items())
        for each in (color, not color)
    )
    return own - other


def _draw_spoils(ui: Ui, row: Rect, spoils: Sequence[chess.Piece], lead: int) -> None:
    """Those of a kind overlap."""
    spoils = sorted(spoils, key=lambda piece: -piece.piece_type)
    steps = [
        _SPOIL_SIZE * (0.42 if one == other else 0.86)
        for one, other in itertools.zip_longest(spoils, spoils[1:])
    ]
    x, squeeze = row.x, min(1.0, (row.width - _LEAD_WIDTH) / max(1.0, sum(steps)))
    if spoils:
        ui.canvas.box(row._replace(width=sum(steps[:-1]) * squeeze + _SPOIL_SIZE), theme.PLATE, 5)
    for piece, step in zip(spoils, steps, strict=True):
        ui.symbol(piece, (x + _SPOIL_SIZE / 2, row.centre[1]), _SPOIL_SIZE)
        x += step * squeeze
    if lead > 0:
        ui.canvas.text(f"+{lead}", (x + 12, row.centre[1] + 1), theme.STRONG, theme.TEXT)


def _draw_clock(ui: Ui, rect: Rect, left_ms: int, is_running: bool) -> None:
    is_low = left_ms < LOW_TIME_MS
    lit = theme.BAD if is_low else theme.TEXT
    ui.canvas.box(rect, lit if is_running else theme.RAISED, theme.RADIUS)
    color = theme.INK if is_running else theme.BAD if is_low else theme.QUIET
    ui.canvas.text(clock_text(left_ms), (rect.right - 10, rect.centre[1]), theme.HEADING, color, "right")
    if is_low:
        ui.canvas.text("!", (rect.x + 9, rect.centre[1]), theme.HEADING._replace(weight="black"), color)


def draw_status(ui: Ui, headline: str, detail: str, accent: Rgba) -> Rect:
    canvas = ui.canvas
    headline = canvas.shortened(headline, theme.HEADING, foot_of(ui.screen).width - 44)
    width = max(canvas.width(headline, theme.HEADING), canvas.width(detail, theme.SMALL)) + 44
    rect = Rect(MARGIN, MARGIN, width, 62 if detail else 44)
    canvas.box(rect, theme.GLASS, 10)
    canvas.box(Rect(rect.x + 10, rect.y + 11, 4, rect.height - 22), accent, 2)
    canvas.text(headline, (rect.x + 26, rect.y + 22), theme.HEADING, theme.TEXT)
    canvas.text(detail, (rect.x + 26, rect.y + 45), theme.SMALL, theme.QUIET)
    return rect
