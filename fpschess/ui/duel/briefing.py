"""The controls, shown before a table's first duel."""

from fpschess.render.flat.canvas import Rect
from fpschess.ui import hints, theme
from fpschess.ui.devices.actions import Actions
from fpschess.ui.widgets import Ui

_LEAST_WIDTH, _GAP = 840, 8


def ready_prompt(actions: Actions) -> str:
    press = "Click or press" if actions.has_mouse and not actions.pad else "Press"
    return f"{press} {actions.name('ready')} when you are ready"


def draw_briefing(ui: Ui, controls: list[hints.Hint], advice: str, prompt: str) -> None:
    canvas, style = ui.canvas, theme.SMALL._replace(weight="bold")
    needs = [
        max(canvas.width(key, style), canvas.width(action, theme.SMALL)) + 20 for key, action in controls
    ]
    gaps = _GAP * (len(controls) - 1)
    width = min(ui.screen.width - 24, max(_LEAST_WIDTH, sum(needs) + gaps + 28))
    rect = Rect((ui.screen.width - width) / 2, ui.screen.height - 262, width, 170)
    canvas.box(rect, theme.PANEL, 12)
    x = rect.x + 14
    for (key, action), need in zip(controls, needs, strict=True):
        cell = Rect(x, rect.y + 16, need * (width - 28 - gaps) / sum(needs), 36)
        x = cell.right + _GAP
        canvas.box(cell, theme.RAISED_HOVER, 6)
        canvas.text(canvas.shortened(key, style, cell.width - 6), cell.centre, style, theme.TEXT, "centre")
        action = canvas.shortened(action, theme.SMALL, cell.width)
        canvas.text(action, (cell.centre[0], cell.bottom + 14), theme.SMALL, theme.QUIET, "centre")
    advice_style = theme.BODY if canvas.width(advice, theme.BODY) < width - 20 else theme.SMALL
    canvas.text(advice, (rect.centre[0], rect.y + 102), advice_style, theme.TEXT, "centre")
    canvas.text(prompt, (rect.centre[0], rect.y + 140), theme.HEADING, theme.GOLD, "centre")
