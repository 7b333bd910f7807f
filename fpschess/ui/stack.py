"""Lays things out one under the other."""

from fpschess.render.flat.canvas import Rect, Style
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.names import fitted
from fpschess.ui.widgets import Ui


class Stack:
    """Hands out the rows of an area, from the top down."""

    def __init__(self, area: Rect, gap: float = 10) -> None:
        self.area, self.y, self._gap = area, area.y, gap

    def take(self, height: float = theme.ROW) -> Rect:
        row = Rect(self.area.x, self.y, self.area.width, height)
        self.y += height + self._gap
        return row

    @property
    def rest(self) -> Rect:
        return self.area.below(self.y)

    def heading(self, ui: Ui, text: str, style: Style = theme.TITLE, color: Rgba = theme.TEXT) -> None:
        row = self.take(style.size * 1.25)
        ui.canvas.text(fitted(ui.canvas, text, style, row.width), (row.x, row.centre[1]), style, color)

    def paragraph(self, ui: Ui, text: str, style: Style = theme.BODY, color: Rgba = theme.QUIET) -> None:
        self.y = ui.paragraph(text, self.rest, style, color) + self._gap
