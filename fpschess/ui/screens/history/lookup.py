"""Reads the stored games on another thread, since opening them may mean a migration, or a wait for a lock."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from fpschess.store.database import StoreError
from fpschess.ui.app import App
from fpschess.ui.window import wake

T = TypeVar("T")

_PATIENCE_S = 0.008  # most answers come within it, and then no frame is drawn without them


class Lookup(Generic[T]):
    def __init__(self, app: App, read: Callable[[], T], otherwise: T) -> None:
        self.answer: T | None = None
        """None until it has come. If the store fails, the player is told and it is `otherwise`."""
        thread = threading.Thread(target=self._run, args=(app, read, otherwise), name="lookup")
        thread.start()
        thread.join(_PATIENCE_S)

    def _run(self, app: App, read: Callable[[], T], answer: T) -> None:
        try:
            app.games.open()  # takes in what a table has set aside since
            answer = read()
        except StoreError as error:
            report(app, error)
        finally:
            self.answer = answer
            wake()


def report(app: App, error: StoreError) -> None:
    app.toasts.add(f"Stored games are out of reach: {error}")
