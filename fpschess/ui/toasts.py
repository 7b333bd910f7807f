"""Short notices at the top of the screen, which go away by themselves."""

from collections import deque
from typing import NamedTuple

from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.widgets import Ui
from fpschess.wiring.runtime import clock

_WIDTH = 620


class _Toast(NamedTuple):
    text: str
    accent: Rgba
    until: float


class Toasts:
    def __init__(self) -> None:
        self._toasts: deque[_Toast] = deque(maxlen=3)

    def add(self, text: str, accent: Rgba = theme.GOLD) -> None:
        self._toasts.append(_Toast(text, accent, clock.now() + 2.5 + len(text) / 16))

    def draw(self, ui: Ui, now: float) -> None:
        y = 10.0
        for text, accent, _ in {
            toast.text: toast for toast in list(self._toasts) if toast.until > now
        }.values():
            width = min(_WIDTH, ui.canvas.width(text, theme.BODY) + 2)
            rect = Rect(
                (ui.screen.width - width) / 2 - 20, y, width + 40, ui.paragraph_height(text, width) + 20
            )
            ui.canvas.box(rect, theme.PANEL, theme.RADIUS)
            ui.canvas.box(rect, accent, theme.RADIUS, outline=1.5)
            ui.paragraph(text, Rect(rect.x + 20, y + 10, width, 0))
            y = rect.bottom + 8
