"""Opens the database of games, and brings it up to this version's schema.

A file that is not ours to change is never written: a damaged one is set aside, a newer one refused.
"""

import contextlib
import sqlite3
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import filelock

Migration = Sequence[str]

# Step N takes a database from version N to N + 1. A released step is never edited: add another.
MIGRATIONS: tuple[Migration, ...] = (
    (
        """CREATE TABLE games (
            id TEXT NOT NULL,
            role TEXT NOT NULL CHECK (role IN ('host', 'guest')),
            code TEXT NOT NULL,
            started_at REAL NOT NULL,
            saved_at REAL NOT NULL,
            options TEXT NOT NULL,
            host_color TEXT NOT NULL,
            host_name TEXT NOT NULL,
            host_avatar INTEGER NOT NULL,
            host_points REAL NOT NULL,
            guest_name TEXT NOT NULL,
            guest_avatar INTEGER NOT NULL,
            guest_points REAL NOT NULL,
            white_ms INTEGER,
            black_ms INTEGER,
            duel TEXT,
            result TEXT,
            reason TEXT,
            secret TEXT NOT NULL,
            address TEXT NOT NULL,
            port INTEGER NOT NULL,
            by_invite INTEGER NOT NULL,
            company TEXT,
            PRIMARY KEY (id, role)
        )""",
        "CREATE INDEX games_by_code ON games (code)",
        """CREATE TABLE plies (
            game TEXT NOT NULL,
            role TEXT NOT NULL,
            number INTEGER NOT NULL,
            uci TEXT NOT NULL,
            duel TEXT CHECK (duel IN ('won', 'lost')),
            attacker_shots INTEGER,
            attacker_hits INTEGER,
            defender_shots INTEGER,
            defender_hits INTEGER,
            PRIMARY KEY (game, role, number),
            FOREIGN KEY (game, role) REFERENCES games (id, role)
        ) WITHOUT ROWID""",
    ),
)

_BUSY_S = 1.0
_OPENING_S = 10.0
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoreError(Exception):
    """Games cannot be read or written. The message says why."""


class _DamagedError(Exception):
    pass


def open_database(
    path: Path, warn: Callable[[str], None], migrations: Sequence[Migration] = MIGRATIONS
) -> sqlite3.Connection:
    """On a disk that cannot be written, an existing database is opened for reading."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(
            path.with_suffix(".lock"), timeout=_OPENING_S
        ):  # two windows may start at once
            try:
                return _open(path, migrations)
            except _DamagedError:
                warn(f"The stored games were damaged. Their file is kept as {_set_aside(path)}.")
                return _open(path, migrations)
    except (OSError, sqlite3.Error, _DamagedError) as error:
        with contextlib.suppress(sqlite3.Error):
            return _open_for_reading(path, len(migrations))
        raise StoreError(f"{path} cannot be opened ({getattr(error, 'strerror', None) or error}).") from error


def _open(path: Path, migrations: Sequence[Migration]) -> sqlite3.Connection:
    if not path.exists():
        path.touch(mode=0o600)  # it holds the seats' secrets
    connection = sqlite3.connect(path, timeout=_BUSY_S, isolation_level=None, check_same_thread=False)
    try:
        version = _checked_version(connection, path, len(migrations))
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise _DamagedError
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        for number, migration in enumerate(migrations[version:], version + 1):
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for statement in (*migration, f"PRAGMA user_version = {number}"):
                    connection.execute(statement)
    except Exception as error:
        connection.close()
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
            raise _DamagedError from error
        raise
    return connection


def _open_for_reading(path: Path, newest: int) -> sqlite3.Connection:
    # Without its log, SQLite would need to make one even to read, unless told that nothing can change.
    mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "mode=ro&immutable=1"
    connection = sqlite3.connect(
        f"{path.as_uri()}?{mode}", uri=True, isolation_level=None, check_same_thread=False
    )
    if _checked_version(connection, path, newest) != newest:
        connection.close()
        raise sqlite3.OperationalError("it needs an upgrade")
    return connection


def _checked_version(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > newest:
        raise StoreError(
            f"{path} was written by a newer FPS Chess, and is left as it is. Update the game to use it."
        )
    return version


def _set_aside(path: Path) -> Path:
    aside = path.with_name(
        f"{path.stem}-damaged-{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() % 10**6}.sqlite3"
    )
    for ending in ("-wal", "-shm", ""):
        with contextlib.suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return aside
