"""One database file, opened when it is needed, and work done on it in transactions."""

import functools
import sqlite3
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, TypeVar

from fpschess.store.database import (
    LockedError,
    Migration,
    is_damage,
    is_read_only,
    open_database,
    store_error,
)

T = TypeVar("T")
Access = Literal["read", "write"]


class Transactions:
    """Any thread may call it."""

    def __init__(
        self, path: Path, warn: Callable[[str], None], migrations: Sequence[Migration], shrinks: bool = False
    ) -> None:
        """A file that `shrinks` gives the room of what is deleted back to the disk."""
        self.lock = threading.RLock()
        self._path = path
        self._open = functools.partial(open_database, path, warn, migrations, shrinks=shrinks)
        self._connection: sqlite3.Connection | None = None
        self._is_suspect = False

    @property
    def is_open(self) -> bool:
        return self._connection is not None

    def close(self) -> None:
        with self.lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def close_if_read_only(self) -> None:
        """While it is open, no connection of this program can write, even once the disk has room."""
        if self._connection and is_read_only(self._connection):
            self.close()

    def run(self, work: Callable[[sqlite3.Connection], T], access: Access) -> T:
        """Work that comes upon damage is done once more, when the file has been checked.

        Raises StoreError.
        """
        with self.lock:
            is_checked = self._is_suspect
            database = self._connected(access)
            try:
                with database:
                    # Even to read, since another window may write between a game and its plies.
                    database.execute("BEGIN IMMEDIATE" if access == "write" else "BEGIN")
                    return work(database)
            except (sqlite3.Error, UnicodeError, OverflowError) as error:
                failure = store_error(f"{self._path} cannot be used", error)
                if not isinstance(failure, LockedError):
                    self.close()  # the next call starts afresh, in case the disk has recovered
                self._is_suspect = is_damage(error)
                if is_checked or not self._is_suspect:
                    raise failure from error
            return self.run(work, access)

    def _connected(self, access: Access) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = self._open(is_suspect=self._is_suspect, must_write=access == "write")
            self._connection.row_factory = sqlite3.Row
            self._is_suspect = False
        return self._connection
