"""The controls, shown before a table's first duel."""

import math

from fpschess.render.flat.canvas import Rect
from fpschess.ui import hints, theme
from fpschess.ui.widgets import Ui


def draw_briefing(
    ui: Ui, controls: list[hints.Hint], advice: str, left_s: float, awaited: str | None
) -> None:
    """`awaited` is the other player's name once this one is ready."""
    canvas, rect = ui.canvas, Rect((ui.screen.width - 840) / 2, ui.screen.height - 262, 840, 170)
    canvas.box(rect, theme.PANEL, 12)
    hints_row = Rect(rect.x + 14, rect.y + 16, rect.width - 28, 36)
    for (key, action), cell in zip(controls, hints_row.columns(len(controls), gap=8), strict=True):
        canvas.box(cell, theme.RAISED_HOVER, 6)
        style = theme.SMALL._replace(weight="bold")
        canvas.text(canvas.shortened(key, style, cell.width - 6), cell.centre, style, theme.TEXT, "centre")
        canvas.text(action, (cell.centre[0], cell.bottom + 14), theme.SMALL, theme.QUIET, "centre")
    canvas.text(advice, (rect.centre[0], rect.y + 102), theme.BODY, theme.TEXT, "centre")
    prompt = f"Waiting for {awaited}" if awaited else "Click or press Enter when you are ready"
    canvas.text(
        f"{prompt} ({math.ceil(left_s)})", (rect.centre[0], rect.y + 140), theme.HEADING, theme.GOLD, "centre"
    )
