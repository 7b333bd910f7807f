"""Opens a database, and brings it up to this version's schema.

A file that is not ours to change is never written: a damaged one is set aside, a newer one refused.
"""

import contextlib
import functools
import sqlite3
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import filelock

from fpschess.store.sql import format_1, format_2, format_3

Migration = Sequence[str | Callable[[sqlite3.Connection], None]]

# Step N takes a database from version N to N + 1. A released step is never edited: add another.
MIGRATIONS: tuple[Migration, ...] = (format_1.STEP, format_2.STEP, format_3.STEP)

_BUSY_S = 1.0
_OPENING_S = 10.0
_ALWAYS_CHECKED_BYTES = 1 << 20
_PAGE_BYTES = 2048  # a commit logs whole pages, and this is the least that always holds a game's row


class StoreError(Exception):
    """Games cannot be read or written. The message says why."""


class LockedError(StoreError):
    """Another program is writing to the database, and has not finished in time."""


class _DamagedError(Exception):
    pass


def is_damage(error: Exception) -> bool:
    return _code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def store_error(what: str, cause: Exception) -> StoreError:
    is_locked = isinstance(cause, filelock.Timeout) or _code_of(cause) == sqlite3.SQLITE_BUSY
    kind = LockedError if is_locked else StoreError
    return kind(f"{what} ({getattr(cause, 'strerror', None) or cause}).")


def open_database(
    path: Path,
    warn: Callable[[str], None],
    migrations: Sequence[Migration] = MIGRATIONS,
    *,
    is_suspect: bool = False,
    must_write: bool = False,
    shrinks: bool = False,
) -> sqlite3.Connection:
    """On a disk that cannot be written, an existing database is opened for reading, unless it `must_write`.

    Checking a file for damage reads all of it, so a large one is checked only if it `is_suspect`, or is
    about to be migrated.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Two windows may start at once.
        with filelock.FileLock(path.with_suffix(".lock"), timeout=_OPENING_S):
            try:
                return _open(path, migrations, is_suspect, shrinks)
            except _DamagedError:
                warn(f"The stored {path.stem} were damaged. Their file is kept as {_rename_damaged(path)}.")
                return _open(path, migrations, is_suspect, shrinks)
    except (OSError, sqlite3.Error, _DamagedError) as error:
        if not must_write:
            with contextlib.suppress(sqlite3.Error):
                return _open_for_reading(path, migrations)
        raise store_error(f"{path} cannot be opened", error) from error


def is_read_only(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA query_only").fetchone()[0])


def _open(path: Path, migrations: Sequence[Migration], is_suspect: bool, shrinks: bool) -> sqlite3.Connection:
    if not path.exists():
        path.touch(mode=0o600)  # it holds the seats' secrets
    is_small = path.stat().st_size <= _ALWAYS_CHECKED_BYTES
    connection = _connect(str(path.absolute()))
    try:
        version = _checked_version(connection, path, len(migrations))
        is_checked = is_suspect or is_small or version < len(migrations)
        if is_checked and connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise _DamagedError
        connection.execute(f"PRAGMA page_size = {_PAGE_BYTES}")  # only a new file heeds it
        if shrinks and not version:
            connection.execute("PRAGMA auto_vacuum = FULL")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA secure_delete = FAST")  # a password that is cleared leaves no trace
        _migrate(connection, version, migrations)
    except Exception as error:
        connection.close()
        if is_damage(error):
            raise _DamagedError from error
        raise
    return connection


def _open_for_reading(path: Path, migrations: Sequence[Migration]) -> sqlite3.Connection:
    """One of an older format is migrated in memory."""
    # Even to read, SQLite would write: a log, unless told that nothing can change; or else the log's index.
    mode = "mode=ro&readonly_shm=1" if path.with_name(f"{path.name}-wal").exists() else "mode=ro&immutable=1"
    with contextlib.ExitStack() as unwanted:
        original = unwanted.enter_context(contextlib.closing(_connect(f"{path.absolute().as_uri()}?{mode}")))
        version = _checked_version(original, path, len(migrations))
        readable = original
        if version < len(migrations):
            readable = unwanted.enter_context(contextlib.closing(_connect(":memory:")))
            original.backup(readable)
            original.close()
            _migrate(readable, version, migrations)
        readable.execute("PRAGMA query_only = ON")  # or a game would seem to be saved in the copy
        unwanted.pop_all()
        return readable


def _connect(target: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        target, uri=True, timeout=_BUSY_S, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = functools.partial(str, errors="replace")  # one bad byte would fail a listing
    return connection


def _migrate(connection: sqlite3.Connection, version: int, migrations: Sequence[Migration]) -> None:
    for number, migration in enumerate(migrations[version:], version + 1):
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for statement in (*migration, f"PRAGMA user_version = {number}"):
                if isinstance(statement, str):
                    connection.execute(statement)
                else:
                    statement(connection)


def _checked_version(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > newest:
        raise StoreError(
            f"{path} was written by a newer FPS Chess, and is left as it is. Update the game to use it."
        )
    return version


def _code_of(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _rename_damaged(path: Path) -> Path:
    aside = path.with_name(
        f"{path.stem}-damaged-{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() % 10**6}.sqlite3"
    )
    for ending in ("-wal", "-shm", ""):
        with contextlib.suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return aside
