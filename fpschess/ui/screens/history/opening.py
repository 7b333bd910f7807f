"""Opens a file of games in the viewer."""

from urllib.request import url2pathname

from fpschess.failure import FailureError
from fpschess.store.files.opening import loaders_in
from fpschess.store.folders import typed_path
from fpschess.ui import theme
from fpschess.ui.app import App, Screen
from fpschess.ui.screens.history.replay import ReplayScreen

_FILE_URL = "file://"


def pasted_path(text: str) -> str:
    """A file that is copied comes in quotes from Windows, and as a URL from a browser or a Linux desktop."""
    text = text.strip().strip("\"'")
    return url2pathname(text.removeprefix(_FILE_URL)) if text.startswith(f"{_FILE_URL}/") else text


def open_file(app: App, path: str, back: Screen | None) -> None:
    try:
        loaders = loaders_in(typed_path(path))
    except FailureError as error:
        app.toasts.add(str(error), theme.BAD)
        return
    app.show(ReplayScreen(loaders, back))
