"""Asks where the game is."""

from fpschess.render.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.screens.backdrop import backdrop
from fpschess.ui.screens.table import open_join
from fpschess.ui.text_field import TextField
from fpschess.ui.widgets import Stack
from signaling.addresses import EXAMPLE, MAX_LENGTH, AddressError, parse_address


class JoinScreen:
    def __init__(self, app: App, text: str = "") -> None:
        self._field = TextField("address", f"{EXAMPLE}, or localhost", text, MAX_LENGTH)
        self._field.select_all()
        self._mistake = ("", "")

    def frame(self, app: App) -> Scene:
        ui = app.ui
        inner = ui.panel(ui.screen.centred(580, 360))
        rows = Stack(inner)
        rows.heading(ui, "Join a game")
        rows.paragraph(
            ui,
            "Type the address on your friend’s screen, or localhost for a second window here.",
        )
        is_entered = self._field.draw(ui, rows.take(48))
        ui.default(self._field.name)
        if self._mistake[0] == self._field.text and self._mistake[1]:
            rows.paragraph(ui, self._mistake[1], theme.SMALL, theme.BAD)
        else:
            self._draw_recent(app, rows.take(34))
        back, join = Rect(inner.x, inner.bottom - theme.ROW, inner.width, theme.ROW).columns(2)
        if ui.button(back, "Back") or ui.wants_back():
            app.go_home()
        elif ui.button(join, "Join", "primary") or is_entered:
            self._join(app, self._field.text)
        return backdrop(app)

    def _draw_recent(self, app: App, row: Rect) -> None:
        for text, rect in zip(app.settings.network.recent, row.columns(3), strict=False):
            if app.ui.button(rect, text, name=f"recent {text}"):
                self._field.set(text)
                self._join(app, text)

    def _join(self, app: App, text: str) -> None:
        try:
            open_join(app, parse_address(text), back=self)
        except AddressError as error:
            self._mistake = text, str(error)
