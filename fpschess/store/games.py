"""Stored games and parties. Each program keeps its own copy, under the role that it played."""

import contextlib
import itertools
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from fpschess.match.party.state import Ratings
from fpschess.match.record import PartyRecord, Record, Role
from fpschess.store.database import (
    MIGRATIONS,
    StoreError,
)
from fpschess.store.sql import parties, reading, seats, writing
from fpschess.store.sql.summaries import Summary, summaries
from fpschess.store.transactions import Transactions
from fpschess.store.unsaved import Unsaved

T = TypeVar("T")

MAX_RECORDS = 20
"""How many a search returns, since each comes with all its moves."""


class Games:
    """Any thread may call it. Every method raises StoreError when the disk does not cooperate.

    That is a LockedError if another program holds the database.
    """

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._file, self._warn = Transactions(path, warn, MIGRATIONS), warn
        self._unsaved = Unsaved(path.with_name("unsaved"), warn)

    def open(self) -> None:
        """Optional: every other method opens the file when it must. It takes in what was set aside."""
        with self._file.lock:
            self._file.run(lambda database: None, "read")
            self._take_in()
            self._file.close_if_read_only()

    def close(self) -> None:
        self._file.close()

    def check_writable(self) -> None:
        self._file.run(lambda database: database.execute("DELETE FROM games WHERE 0"), "write")

    def save(self, record: Record) -> None:
        """A stored copy that would lose moves or its result is first kept under another id."""
        self._commit([record], None)

    def save_party(self, party: PartyRecord, records: Sequence[Record] = ()) -> None:
        """With those of its games, all or nothing, so that its standings always match them."""
        self._commit(records, party)

    def set_aside(self, record: Record) -> None:
        """Leaves it in a file for the next open or save, by any program. It never waits for the database."""
        self._unsaved.add(record)

    def save_secret(self, code: str, secret: str) -> None:
        self._file.run(lambda database: seats.save_secret(database, code, secret), "write")

    def secret_at(self, code: str) -> str:
        """What takes back the seat that this program had in that room as a guest, or nothing."""
        return self._read(lambda database: seats.secret_at(database, code))

    def history(self) -> list[Summary]:
        """Each game once, newest first. Where both copies are here, the host's is the truth."""
        return self._read(lambda database: summaries(database, self._warn))

    def copies(self, game_id: str) -> list[Record]:
        """The host's is first."""
        return self._first(2, lambda database: reading.copies(database, self._warn, game_id))

    def find(self, start_of_id: str) -> list[Record]:
        """Each game once, as in the history, and at most MAX_RECORDS."""
        if not (start_of_id.isascii() and start_of_id.isalnum()):
            return []
        start = start_of_id.lower()
        return self._first(MAX_RECORDS, lambda database: reading.starting_with(database, self._warn, start))

    def latest_in(self, code: str, role: Role) -> Record | None:
        found = self._first(1, lambda database: reading.in_room(database, self._warn, code, role))
        return found[0] if found else None

    def unfinished(
        self, role: Role, limit: int = MAX_RECORDS, way: reading.Way | None = None
    ) -> list[Record]:
        """Newest first, without a game that any copy shows as over, or that is only kept to be looked at."""
        return self._first(limit, lambda database: reading.unfinished(database, self._warn, role, way))

    def parties(self) -> list[PartyRecord]:
        """Each once, newest first."""
        return self._read(lambda database: list(parties.every(database, self._warn)))

    def open_parties(self, role: Role, limit: int = MAX_RECORDS) -> list[PartyRecord]:
        return self._first(limit, lambda database: parties.still_open(database, self._warn, role))

    def party_in(self, code: str, role: Role) -> PartyRecord | None:
        """That room's latest."""
        found = self._first(1, lambda database: parties.in_room(database, self._warn, code, role))
        return found[0] if found else None

    def ratings(self) -> dict[str, Ratings]:
        return self._read(parties.ratings)

    def _commit(self, records: Sequence[Record], party: PartyRecord | None) -> None:
        def work(database: sqlite3.Connection) -> list[str | None]:
            if party:
                parties.write(database, party)
            return [writing.write(database, record) for record in records]

        with self._file.lock:
            for record, kept_as in zip(records, self._file.run(work, "write"), strict=True):
                self._report(record, kept_as)
            self._take_in()  # afterwards, since a later record may have been set aside while this one waited

    def _first(self, limit: int, select: Callable[[sqlite3.Connection], Iterator[T]]) -> list[T]:
        return self._read(lambda database: list(itertools.islice(select(database), limit)))

    def _read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        with self._file.lock:
            if not self._file.is_open:
                self.open()
            found = self._file.run(work, "read")
            self._file.close_if_read_only()
            return found

    def _take_in(self) -> None:
        with contextlib.suppress(StoreError):  # the files wait for the next time
            for path, record in self._unsaved.waiting():
                self._save_if_ahead(record)
                self._unsaved.remove(path)

    def _save_if_ahead(self, record: Record) -> None:
        def work(database: sqlite3.Connection) -> str | None:
            is_ahead = writing.is_ahead(database, record)
            return writing.write(database, record, record.started_at) if is_ahead else None

        self._report(record, self._file.run(work, "write"))

    def _report(self, record: Record, kept_as: str | None) -> None:
        if kept_as:
            self._warn(
                f"The stored copy of game {record.game.id} had moves or a result that this one lacks. "
                f"It is kept in the history as {kept_as}."
            )
