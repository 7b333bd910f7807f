"""The recordings of duels. They have a file of their own, so nothing that happens to it costs a move."""

import contextlib
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path

import msgspec

from fpschess.match.recording.packed import Footage, Recording, Tick, UnreadableError, resumed_ticks
from fpschess.match.state import Game
from fpschess.store.database import StoreError
from fpschess.store.transactions import Transactions

# A released step is never edited: add another.
MIGRATIONS = (
    (
        """CREATE TABLE recordings (
            game TEXT NOT NULL,
            ply INTEGER NOT NULL,
            played TEXT NOT NULL,
            saved_at REAL NOT NULL,
            is_starred INTEGER NOT NULL DEFAULT 0,
            data BLOB NOT NULL,
            UNIQUE (game, ply, played)
        )""",
        "CREATE INDEX recordings_by_age ON recordings (saved_at) WHERE NOT is_starred",
        """CREATE TABLE footage (
            game TEXT NOT NULL,
            ply INTEGER NOT NULL,
            first_tick INTEGER NOT NULL,
            saved_at REAL NOT NULL,
            data BLOB NOT NULL,
            UNIQUE (game, first_tick)
        )""",
    ),
)
_OLDEST = """
    SELECT 'recordings', rowid, saved_at FROM recordings WHERE NOT is_starred
    UNION ALL SELECT 'footage', rowid, saved_at FROM footage ORDER BY 3 LIMIT 1
"""


class Recordings:
    """Any thread may call it. All but `at_hand` and `unfinished` raise StoreError when the disk fails."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = path, warn
        self._file = Transactions(path, warn, MIGRATIONS, shrinks=True)

    def close(self) -> None:
        self._file.close()

    def save(self, recording: Recording, space_bytes: int) -> None:
        """The oldest that have no star make room for it."""

        def work(database: sqlite3.Connection) -> None:
            database.execute("DELETE FROM footage WHERE game = ? AND ply <= ?", recording[:2])
            database.execute(
                "INSERT INTO recordings (game, ply, played, saved_at, data) VALUES (?, ?, ?, ?, ?) "
                "ON CONFLICT (game, ply, played) DO UPDATE SET data = excluded.data",
                (*_key_of(recording), time.time(), recording.data),
            )
            _make_room(database, space_bytes)

        self._file.run(work, "write")

    def save_footage(self, footage: Footage) -> None:
        """It replaces whatever an earlier attempt at the duel has left."""
        key, data = (footage.game, footage.ply, footage.first_tick), footage.packed()

        def work(database: sqlite3.Connection) -> None:
            database.execute("DELETE FROM footage WHERE game = ? AND (ply != ? OR first_tick >= ?)", key)
            database.execute("INSERT INTO footage VALUES (?, ?, ?, ?, ?)", (*key, time.time(), data))

        self._file.run(work, "write")

    def of_game(self, game: Game) -> dict[int, Recording]:
        """By ply. One that cannot be read is reported and left out."""
        found = {}
        for ply, data in self._select("SELECT ply, data FROM recordings WHERE game = ?", game.id):
            try:
                if (recording := Recording.read(data)).belongs_to(game.plies):
                    found[recording.ply] = recording
            except UnreadableError as error:
                self._warn(f"The recording of ply {ply} in game {game.id} {error}.")
        return dict(sorted(found.items()))

    def at_hand(self, game: Game) -> dict[int, Recording]:
        """The same, but it only warns of a file that is out of reach: the game's moves can still be shown."""
        try:
            return self.of_game(game)
        except StoreError as error:
            self._warn(f"This game’s recordings are out of reach: {error}")
            return {}

    def unfinished(self, game: Game) -> list[Tick]:
        """What had been fought of its pending duel, if that can be read."""
        query = "SELECT data FROM footage WHERE game = ? AND ply = ? ORDER BY first_tick"
        if game.duel:
            with contextlib.suppress(UnreadableError, StoreError):
                takes = (data for (data,) in self._select(query, game.id, len(game.plies) + 1))
                return resumed_ticks(game.duel.setup, takes)
        return []

    def is_starred(self, recording: Recording) -> bool:
        query = "SELECT 1 FROM recordings WHERE game = ? AND ply = ? AND played = ? AND is_starred"
        return bool(self._select(query, *_key_of(recording)))

    def star(self, recording: Recording, is_starred: bool) -> None:
        """One that has made room meanwhile is stored again."""
        statement = (
            "INSERT INTO recordings VALUES (?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (game, ply, played) DO UPDATE SET is_starred = excluded.is_starred"
        )
        values = *_key_of(recording), time.time(), is_starred, recording.data
        self._file.run(lambda database: database.execute(statement, values), "write")

    def _select(self, query: str, *values: object) -> list[sqlite3.Row]:
        if not self._path.exists():
            return []
        rows = self._file.run(lambda database: database.execute(query, values).fetchall(), "read")
        self._file.close_if_read_only()
        return rows


def _key_of(recording: Recording) -> tuple[str, int, str]:
    return recording.game, recording.ply, msgspec.json.encode(recording.played).decode()


def _make_room(database: sqlite3.Connection, space_bytes: int) -> None:
    while _used_bytes(database) > space_bytes and (oldest := database.execute(_OLDEST).fetchone()):
        database.execute(f"DELETE FROM {oldest[0]} WHERE rowid = ?", (oldest[1],))


def _used_bytes(database: sqlite3.Connection) -> int:
    pages, free, size = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)
