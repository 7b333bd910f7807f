"""Asks for a locked game's password."""

from collections.abc import Callable

from fpschess.render.scene import Scene
from fpschess.ui.app import App, Screen
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.stack import Stack
from fpschess.ui.text.field import TextField


class PasswordScreen:
    def __init__(self, reason: str, join: Callable[[str], None], back: Screen | None = None) -> None:
        self._reason, self._join, self._back = reason, join, back
        self._field = TextField("password", "Password", is_secret=True, deed="Go")

    def frame(self, app: App) -> Scene:
        ui = app.ui
        rows = Stack(ui.panel(ui.screen.centred(580, 250)), gap=14)
        rows.heading(ui, "Locked game")
        rows.paragraph(ui, self._reason)
        is_entered = self._field.draw(ui, rows.take(48))
        ui.default(self._field.name)
        back, join = rows.take().columns(2)
        if ui.button(back, "Back") or ui.wants_back():
            app.go_back(self._back)
        elif ui.button(join, "Join", "primary") or is_entered:
            self._join(self._field.text)
        return backdrop(app)
