"""Opens a file of games in the viewer."""

from pathlib import Path

from fpschess.failure import FailureError
from fpschess.store.files.opening import loaders_in
from fpschess.ui import theme
from fpschess.ui.app import App, Screen
from fpschess.ui.screens.history.replay import ReplayScreen


def open_file(app: App, path: str, back: Screen | None) -> None:
    try:
        loaders = loaders_in(Path(path).expanduser())
    except (FailureError, RuntimeError) as error:  # expanduser raises the second for an unknown ~name
        app.toasts.add(str(error), theme.BAD)
        return
    app.show(ReplayScreen(loaders, back))
