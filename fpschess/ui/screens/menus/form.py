"""The panel with two columns of choices and a Start button, on which a local game is set up."""

from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.widgets import Stack

LEVELS = [
    (level, f"{level}  {name}")
    for level, name in enumerate(("Beginner", "Casual", "Keen", "Tough", "Best"), 1)
]


def open_form(app: App, title: str, height: float) -> tuple[Stack, Stack, bool]:
    """Its two columns, and whether Start was pressed."""
    ui = app.ui
    inner = ui.panel(ui.screen.centred(880, height))
    ui.canvas.text(title, (inner.x, inner.y + 20), theme.TITLE, theme.TEXT)
    back, start = Rect(inner.x, inner.bottom - theme.ROW, inner.width, theme.ROW).columns(2, gap=36)
    if ui.button(back, "Back") or ui.wants_back():
        app.go_home()
    is_started = ui.button(start, "Start", "primary")
    ui.default("Start")
    left, right = inner._replace(y=inner.y + 58).columns(2, gap=36)
    return Stack(left, gap=6), Stack(right, gap=6), is_started
