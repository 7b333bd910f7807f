"""The words that stand over a duel of any kind."""

from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.widgets import Ui

EDGE = (0.0, 0.0, 0.0, 0.55)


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
    ui.canvas.text(text, (x + 2, y + 3), theme.HUGE, theme.faded(EDGE, opacity), "centre")
    ui.canvas.text(text, (x, y), theme.HUGE, theme.faded(theme.GOLD_BRIGHT, opacity), "centre")


def draw_warning(ui: Ui, text: str, color: Rgba) -> None:
    width = ui.canvas.width(text, theme.STRONG) + 28
    rect = Rect((ui.screen.width - width) / 2, 84, width, 32)
    ui.canvas.box(rect, theme.GLASS, theme.RADIUS)
    ui.canvas.text(text, rect.centre, theme.STRONG, color, "centre")
