"""Parties, each as one packed record, and the ratings that a host keeps from one to the next."""

import contextlib
import sqlite3
import time
import zlib
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from fpschess.match.party.ratings import to_keep
from fpschess.match.party.state import Ratings
from fpschess.match.record import PartyRecord, Role
from fpschess.store.sql import rows
from fpschess.store.sql.reading import Warn

_NEWEST_FIRST = "ORDER BY started_at DESC, rowid DESC"


def write(database: sqlite3.Connection, record: PartyRecord) -> None:
    """A room has one party at a time, so an earlier one of that room is no longer open."""
    key = record.party.id, record.role
    database.execute(
        "UPDATE parties SET is_open = 0 WHERE id != ? AND role = ? AND code = ? AND is_open",
        (*key, record.code),
    )
    database.execute(
        "INSERT INTO parties VALUES (?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (id, role) DO UPDATE SET is_open = excluded.is_open, record = excluded.record",
        (*key, record.code, time.time(), record.is_open, rows.packed(record)),
    )
    if record.role == "host":
        kept = [(name, *each.games, *each.duels) for name, each in to_keep(record.party).items()]
        database.executemany("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", kept)


def ratings(database: sqlite3.Connection) -> dict[str, Ratings]:
    known = {}
    for name, *figures in database.execute("SELECT * FROM ratings"):
        with contextlib.suppress(ValueError):  # that player begins again
            known[name] = msgspec.convert((figures[:2], figures[2:]), Ratings)
    return known


def every(database: sqlite3.Connection, warn: Warn) -> Iterator[PartyRecord]:
    """Where both copies are here, the host's."""
    hosted = "SELECT id FROM parties WHERE role = 'host'"
    return _records(database, warn, f"role = 'host' OR id NOT IN ({hosted})")


def still_open(database: sqlite3.Connection, warn: Warn, role: Role) -> Iterator[PartyRecord]:
    return _records(database, warn, "is_open AND role = ?", role)


def in_room(database: sqlite3.Connection, warn: Warn, code: str, role: Role) -> Iterator[PartyRecord]:
    return _records(database, warn, "code = ? AND role = ?", code, role)


def _records(database: sqlite3.Connection, warn: Warn, condition: str, *values: str) -> Iterator[PartyRecord]:
    query = f"SELECT id, started_at, record FROM parties WHERE {condition} {_NEWEST_FIRST}"
    for party_id, started_at, packed in database.execute(query, values):
        try:
            record = msgspec.json.decode(zlib.decompress(packed), type=PartyRecord)
            record.party.check()
        except (ValueError, TypeError, zlib.error) as error:
            warn(f"The stored party {party_id} cannot be read, and is left out ({error}).")
        else:
            yield replace(record, started_at=started_at)
