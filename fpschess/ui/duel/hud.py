"""What is drawn flat over a first-person duel."""

import itertools
import math

import chess

from fpschess.render.canvas import Canvas, Rect, Style
from fpschess.render.scene import Rgba
from fpschess.store.settings import Crosshair
from fpschess.ui import theme
from fpschess.ui.widgets import Ui

_BAR_WIDTH = 300
_EDGE = (0.0, 0.0, 0.0, 0.55)


def _spoke(
    canvas: Canvas,
    centre: tuple[float, float],
    angle: float,
    reach: tuple[float, float],
    color: Rgba,
    width: float,
) -> None:
    start, end = ((centre[0] + far * math.sin(angle), centre[1] - far * math.cos(angle)) for far in reach)
    canvas.line(start, end, theme.faded(_EDGE, color[3]), width + 2)
    canvas.line(start, end, color, width)


def draw_crosshair(ui: Ui, style: Crosshair, recoil: float) -> None:
    canvas, centre, gap = ui.canvas, ui.screen.centre, 6 + 6 * recoil
    canvas.disc(centre, 3.6 if style == "dot" else 2.6, _EDGE)
    canvas.disc(centre, 2.6 if style == "dot" else 1.6, theme.TEXT)
    if style == "cross":
        for quarter in range(4):
            _spoke(canvas, centre, quarter * math.pi / 2, (gap + 1, gap + 7), theme.TEXT, 2)
    elif style == "circle":
        canvas.disc(centre, gap + 8, _EDGE, outline=4)
        canvas.disc(centre, gap + 7, theme.TEXT, outline=2)


def draw_hit_marker(ui: Ui, strength: float) -> None:
    for quarter in range(4):
        reach = 20 - 6 * strength, 30 - 6 * strength
        _spoke(
            ui.canvas,
            ui.screen.centre,
            (quarter + 0.5) * math.pi / 2,
            reach,
            theme.faded(theme.GOLD_BRIGHT, 2 * strength),
            3,
        )


def draw_damage_arc(ui: Ui, bearing: float, strength: float) -> None:
    """`bearing` is clockwise from straight ahead."""
    (x, y), radius = ui.screen.centre, 130
    angles = [bearing + (step - 4) * 0.09 for step in range(9)]
    points = [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]
    for step, (start, end) in enumerate(itertools.pairwise(points)):
        ui.canvas.line(
            start, end, theme.faded((1.0, 0.16, 0.1, 1.0), 1.6 * strength), 12 - 2.4 * abs(step - 3.5)
        )


def draw_tint(ui: Ui, color: Rgba) -> None:
    """Colours the screen's edges. Four strips cost a slow machine far less than the whole screen."""
    width, height = ui.screen[2:]
    for strip in (
        (-60, -60, width + 120, 60),
        (-60, height, width + 120, 60),
        (-60, 0, 60, height),
        (width, 0, 60, height),
    ):
        ui.canvas.box(Rect(*strip), color, blur=160)


def draw_health(ui: Ui, is_own: bool, piece: chess.Piece, name: str, health: int, full: int) -> None:
    """One's own stands at the bottom left, and the other's at the top."""
    canvas, screen = ui.canvas, ui.screen
    rect = (
        Rect(16, screen.height - 78, _BAR_WIDTH, 62)
        if is_own
        else Rect((screen.width - _BAR_WIDTH) / 2, 14, _BAR_WIDTH, 62)
    )
    canvas.box(rect, theme.GLASS, 10)
    ui.piece(piece, (rect.x + 30, rect.centre[1]), 22)
    bar = Rect(rect.x + 58, rect.y + 38, rect.width - 74, 11)
    label = canvas.shortened(name, theme.STRONG, bar.width - 56)
    canvas.text(label, (bar.x, rect.y + 21), theme.STRONG, theme.TEXT)
    canvas.text(str(health), (bar.right, rect.y + 20), Style(26, "black"), theme.TEXT, "right")
    canvas.box(bar, theme.RAISED_HOVER, 3)
    color = theme.BAD if not is_own else theme.GOOD if health * 4 > full else theme.GOLD
    canvas.box(bar._replace(width=bar.width * min(1.0, health / full)), color, 3)


def draw_banner(ui: Ui, title: str, detail: str, color: Rgba = theme.TEXT) -> None:
    canvas = ui.canvas
    width = max(canvas.width(title, theme.TITLE), canvas.width(detail, theme.BODY)) + 72
    rect = Rect((ui.screen.width - width) / 2, ui.screen.height * 0.17, width, 88)
    canvas.box(rect, theme.GLASS, 12)
    canvas.text(title, (rect.centre[0], rect.y + 31), theme.TITLE, color, "centre")
    canvas.text(detail, (rect.centre[0], rect.y + 65), theme.BODY, theme.TEXT, "centre")


def draw_call(ui: Ui, text: str, opacity: float) -> None:
    """A count or a word, large, below the crosshair."""
    x, y = ui.screen.centre[0], ui.screen.height * 0.68
    ui.canvas.text(text, (x + 2, y + 3), theme.HUGE, theme.faded(_EDGE, opacity), "centre")
    ui.canvas.text(text, (x, y), theme.HUGE, theme.faded(theme.GOLD_BRIGHT, opacity), "centre")


def draw_warning(ui: Ui, text: str, color: Rgba) -> None:
    width = ui.canvas.width(text, theme.STRONG) + 28
    rect = Rect((ui.screen.width - width) / 2, 84, width, 32)
    ui.canvas.box(rect, theme.GLASS, theme.RADIUS)
    ui.canvas.text(text, rect.centre, theme.STRONG, color, "centre")
