"""Says why something did not work, and leads back."""

from collections.abc import Callable

from fpschess.render.scene import Scene
from fpschess.ui.app import App
from fpschess.ui.dialogs import ask
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.widgets import Look


class MessageScreen:
    def __init__(
        self, title: str, text: str, retry: Callable[[], None] | None = None, label: str = "Try again"
    ) -> None:
        self.title, self.text, self._retry, self._label = title, text, retry, label

    def frame(self, app: App) -> Scene:
        answers: list[tuple[str, Look]] = (
            [("Menu", "plain"), (self._label, "primary")] if self._retry else [("Menu", "primary")]
        )
        answer = ask(app.ui, self.title, self.text, answers, escape="Menu")
        if answer == "Menu":
            app.go_home()
        elif answer and self._retry:
            self._retry()
        return backdrop(app)
