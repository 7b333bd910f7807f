"""The panel with two columns of choices and a Start button, on which a local game is set up."""

from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App, Screen
from fpschess.ui.screens.setup.options import Choice, OptionRow
from fpschess.ui.stack import Stack

LEVELS = {1: "Beginner", 2: "Casual", 3: "Keen", 4: "Tough", 5: "Best"}
AIM = OptionRow(
    "Its aim",
    [
        Choice(level, f"{level}  {name}", "How well the bot fights, apart from its chess.")
        for level, name in LEVELS.items()
    ],
)


def open_form(app: App, title: str, height: float, back: Screen | None = None) -> tuple[Stack, Rect, bool]:
    """Its left column, under the title; its right one; and whether Start was pressed."""
    ui = app.ui
    inner = ui.panel(ui.screen.centred(880, height))
    left, right = inner._replace(height=inner.height - theme.ROW - 14).columns(2, gap=36)
    rows = Stack(left, gap=7)
    rows.heading(ui, title)
    leave, start = inner.below(inner.bottom - theme.ROW).columns(2, gap=36)
    if ui.button(leave, "Back") or ui.wants_back():
        app.go_back(back)
    is_started = ui.button(start, "Start", "primary")
    ui.default("Start")
    return rows, right, is_started
