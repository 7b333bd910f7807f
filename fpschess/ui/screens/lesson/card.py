"""The lesson's words: on a card in the panel at the board, and on a strip in a duel."""

from typing import NamedTuple

from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Ui

_PAD = 14
_STRIP_WIDTH = 760


class LessonCard(NamedTuple):
    title: str
    text: str
    number: int
    steps: int

    def draw(self, ui: Ui, area: Rect) -> None:
        """At the area's foot."""
        height = ui.paragraph_height(self.text, area.width - 2 * _PAD) + 2 * _PAD + 50
        self._draw_in(ui, area.below(area.bottom - height))

    def draw_over_duel(self, ui: Ui, top: float) -> None:
        width = min(_STRIP_WIDTH, ui.canvas.width(self.text, theme.BODY) + 2 * _PAD + 4)
        height = ui.paragraph_height(self.text, width - 2 * _PAD) + 2 * _PAD + 50
        self._draw_in(ui, Rect(ui.screen.centre[0] - width / 2, top, width, height))

    def _draw_in(self, ui: Ui, rect: Rect) -> None:
        ui.canvas.box(rect, theme.LESSON, 10)
        ui.canvas.box(rect, theme.GOOD, 10, outline=2)
        rows = Stack(rect.inset(_PAD), gap=8)
        for number, dash in enumerate(rows.take(5).columns(self.steps, gap=3), 1):
            ui.canvas.box(dash, theme.GOOD if number <= self.number else theme.RAISED_HOVER, 2)
        rows.heading(ui, self.title, theme.HEADING, theme.GOOD)
        rows.paragraph(ui, self.text, theme.BODY, theme.TEXT)
