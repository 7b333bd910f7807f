"""Opens a file of games in the viewer."""

from fpschess.failure import FailureError
from fpschess.store.files.opening import loaders_in
from fpschess.store.folders import typed_path
from fpschess.ui import theme
from fpschess.ui.app import App, Screen
from fpschess.ui.screens.history.replay import ReplayScreen


def open_file(app: App, path: str, back: Screen | None) -> None:
    try:
        loaders = loaders_in(typed_path(path))
    except FailureError as error:
        app.toasts.add(str(error), theme.BAD)
        return
    app.show(ReplayScreen(loaders, back))
