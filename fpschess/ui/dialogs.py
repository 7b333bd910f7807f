"""Panels that stand over everything else and ask one thing."""

import math
from collections.abc import Container, Sequence

from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Look, Ui

_WIDTH, _ANSWER_WIDTH = 560, 164


def open_dialog(ui: Ui, width: float, height: float) -> Rect:
    """Dims the screen, and returns the room inside the panel. What was drawn before must have been inert."""
    ui.is_inert = False
    ui.canvas.box(ui.screen, theme.SHADE)
    return ui.panel(ui.screen.centred(width, height))


def ask(
    ui: Ui,
    title: str,
    text: str,
    answers: Sequence[tuple[str, Look]],
    escape: str | None = None,
    disabled: Container[str] = (),
) -> str | None:
    """Returns the answer chosen in this frame, if any. Enter means the primary one, and Esc `escape`."""
    widest = max([_ANSWER_WIDTH, *(ui.canvas.width(label, theme.STRONG) + theme.PAD for label, _ in answers)])
    width = min(max(_WIDTH, widest * len(answers) + 2 * theme.PAD), ui.screen.width)
    text_height = ui.paragraph_height(text, width - 2 * theme.PAD)
    rows = Stack(open_dialog(ui, width, 2 * theme.PAD + 40 + text_height + 32 + theme.ROW))
    rows.heading(ui, title)
    rows.paragraph(ui, text)
    rows.y += 12
    chosen = None
    for (label, look), rect in zip(answers, rows.take().columns(len(answers)), strict=True):
        if ui.button(rect, label, look, label not in disabled):
            chosen = label
        if look == "primary":
            ui.default(label)
    return escape if chosen is None and ui.wants_back() else chosen


def spinner(ui: Ui, centre: tuple[float, float], now: float, radius: float = 10) -> None:
    """It turns in steps, so that waiting costs few frames."""
    lead = int(now * 8)
    for dot in range(8):
        at = (
            centre[0] + radius * math.sin(dot * math.tau / 8),
            centre[1] - radius * math.cos(dot * math.tau / 8),
        )
        ui.canvas.disc(at, radius / 4, theme.faded(theme.GOLD, 1 - (lead - dot) % 8 / 9))
