"""Records that wait in files for a database that another program has locked.

A file is written once, under a name of its own, so whoever has read it may remove it.
"""

import contextlib
import os
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from fpschess.match.record import Record, Role, would_lose
from fpschess.match.state import Game
from fpschess.store.database import store_error


class Unsaved:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn
        self._lock = threading.Lock()
        self._written: dict[tuple[str, Role], tuple[Path, Game]] = {}
        self._damaged: set[Path] = set()

    def add(self, record: Record) -> None:
        """It takes the place of the last one of the same game. Raises StoreError."""
        key = record.game.id, record.role
        with self._lock:
            try:
                path = self._write(msgspec.structs.replace(record, started_at=time.time()))
            except (OSError, UnicodeError) as error:
                raise store_error(f"{self._folder} cannot be written", error) from error
            if (last := self._written.get(key)) and not would_lose(last[1], record.game):
                self.remove(last[0])
            self._written[key] = path, record.game

    def waiting(self) -> Iterator[tuple[Path, Record]]:
        """Oldest first. A damaged file is reported once."""
        if not os.access(self._folder, os.F_OK):  # every move asks, and a listing takes longer to fail
            return
        try:
            paths = sorted(path for path in self._folder.iterdir() if path.suffix == ".json")
        except OSError:
            return
        for path in paths:
            try:
                if path not in self._damaged:
                    yield path, msgspec.json.decode(path.read_bytes(), type=Record)
            except FileNotFoundError:
                pass  # another window was quicker
            except (OSError, ValueError, RecursionError) as error:
                self._damaged.add(path)
                self._warn(f"The unsaved game in {path} cannot be read, and is left as it is ({error}).")

    def remove(self, path: Path) -> None:
        with contextlib.suppress(OSError):  # it would only be passed over again
            path.unlink()

    def _write(self, record: Record) -> Path:
        data = msgspec.json.encode(record)
        self._folder.mkdir(parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(".part", f"{time.time_ns()}-", self._folder)  # for its owner only
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
            return draft.replace(draft.with_suffix(".json"))
        except OSError:
            self.remove(draft)
            raise
