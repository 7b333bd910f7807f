"""What becomes of a file that is dropped on the window, whichever screen that shows."""

from fpschess.ui.app import App
from fpschess.ui.screens.history.history import HistoryScreen
from fpschess.ui.screens.history.opening import open_file


def open_dropped(app: App, path: str) -> None:
    if app.launcher.is_in_room:
        app.toasts.add("Leave this game first. Then drop the file again to open it.")
    else:
        open_file(app, path, back=app.screen if isinstance(app.screen, HistoryScreen) else None)
