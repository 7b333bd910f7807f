"""The figures that a key shows during a game."""

from fpschess.match.seat.view import View
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from netcode.heartbeat import LinkStats

_REFRESH_S = 0.5


class Statistics:
    def __init__(self) -> None:
        self._is_shown = False
        self._frame_s = self._read_at = 0.0

    def draw(self, app: App, view: View, link: LinkStats) -> None:
        self._is_shown ^= app.ui.inputs.was_pressed(app.settings.keys.statistics)
        if not self._is_shown:
            return
        if app.now - self._read_at > _REFRESH_S:
            self._frame_s, self._read_at = app.frame_s, app.now
        figures = {
            "Ping": f"{link.round_trip_s * 1000:.0f} ms" if link.is_live else "no answer",
            "Loss": f"{link.loss:.0%}",
            "Updates": f"{view.options.rate} a second",
            "Route": view.member.route,
            "Frame": f"{self._frame_s * 1000:.1f} ms",
        }
        canvas, rect = app.ui.canvas, Rect(16, 88, 190, 16 + 21 * len(figures))
        canvas.box(rect, theme.GLASS, theme.RADIUS)
        for row, (label, figure) in enumerate(figures.items()):
            canvas.text(label, (rect.x + 12, rect.y + 18 + 21 * row), theme.SMALL, theme.QUIET)
            canvas.text(figure, (rect.right - 12, rect.y + 18 + 21 * row), theme.SMALL, theme.TEXT, "right")
