"""A real table in this process, opened as the window opens one, so that a benchmark can watch it closely."""

import contextlib
import queue
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from fpschess.match.events import Event
from fpschess.store.folders import Folders
from fpschess.store.settings_file import SettingsFile
from fpschess.wiring.launcher import Launcher

EventT = TypeVar("EventT", bound=Event)


class Ears:
    def __init__(self) -> None:
        self._heard: queue.SimpleQueue[tuple[float, Event]] = queue.SimpleQueue()

    def hear(self, event: Event) -> None:
        self._heard.put((time.time(), event))

    def forget(self) -> None:
        self._heard = queue.SimpleQueue()

    def wait_for(self, kind: type[EventT]) -> tuple[float, EventT]:
        """The next event of that kind, and its time."""
        while True:
            at, event = self._heard.get(timeout=60)
            if isinstance(event, kind):
                return at, event


@contextlib.contextmanager
def launcher_in(folder: Path) -> Iterator[tuple[Launcher, Ears]]:
    sys.setswitchinterval(0.001)  # as the game sets it
    folders, ears = Folders.within(folder), Ears()
    launcher = Launcher(
        folders, SettingsFile(folders.settings, print), bind="127.0.0.1", listeners=[ears.hear]
    )
    with contextlib.closing(launcher):
        yield launcher, ears
