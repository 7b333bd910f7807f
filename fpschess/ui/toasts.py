"""Short notices at the top of the screen or beside a board, which go away by themselves."""

from collections import deque
from typing import NamedTuple

from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.widgets import Ui
from fpschess.wiring.runtime import clock

_WIDTH, _PAD = 660, 16


class _Toast(NamedTuple):
    text: str
    accent: Rgba
    until: float


class Toasts:
    def __init__(self) -> None:
        self._toasts: deque[_Toast] = deque(maxlen=3)

    def add(self, text: str, accent: Rgba = theme.GOLD) -> None:
        self._toasts.append(_Toast(text, accent, clock.now() + 2.5 + len(text) / 16))

    def clear(self) -> None:
        """What they said has been dealt with."""
        self._toasts.clear()

    def draw(self, ui: Ui, now: float) -> None:
        area = ui.notice_area or Rect(ui.screen.centre[0], 10, 0, 0).centred(_WIDTH, 0)
        y = area.y
        for text, accent, _ in {
            toast.text: toast for toast in list(self._toasts) if toast.until > now
        }.values():
            width = (
                area.width
                if ui.notice_area
                else min(_WIDTH, ui.canvas.width(text, theme.BODY) + 2 * _PAD + 2)
            )
            height = ui.paragraph_height(text, width - 2 * _PAD) + 20
            rect = Rect(area.centre[0] - width / 2, y, width, height)
            ui.canvas.box(rect, theme.PANEL, theme.RADIUS)
            ui.canvas.box(rect, accent, theme.RADIUS, outline=1.5)
            ui.paragraph(text, Rect(rect.x + _PAD, y + 10, width - 2 * _PAD, 0))
            y = rect.bottom + 8
