"""Reads whole records. One that cannot be read is reported, and hides no other."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec.structs import replace

from fpschess.match.record import Record, Role
from fpschess.store.sql import rows

Warn = Callable[[str], None]
Way = Literal["network", "bot", "couch"]
"""Where the other player is."""

WITH_TWIN = "LEFT JOIN games AS twin ON twin.id = games.id AND twin.role != games.role"
"""The twin is the same game's copy under the other role."""
HAS_TWIN = "twin.color IS NOT NULL AND games.color IS NOT NULL"
IS_FIRST_CHOICE = "(games.role = 'host' OR twin.id IS NULL)"
NEWEST_FIRST = "games.started_at DESC, games.rowid DESC"

_IS_PLAYED: dict[Way | None, str] = {
    None: "1",
    "network": "games.company IS NULL",
    "bot": """instr(games.company, '"bot"')""",
    "couch": """instr(games.company, '"couch"')""",
}


def copies(database: sqlite3.Connection, warn: Warn, game_id: str) -> Iterator[Record]:
    return _records(database, warn, "games.id = ?", game_id, order="games.role DESC")


def starting_with(database: sqlite3.Connection, warn: Warn, start: str) -> Iterator[Record]:
    return _records(database, warn, f"games.id BETWEEN ? AND ? AND {IS_FIRST_CHOICE}", start, f"{start}~")


def in_room(database: sqlite3.Connection, warn: Warn, code: str, role: Role) -> Iterator[Record]:
    return _records(database, warn, "games.code = ? AND games.code != '' AND games.role = ?", code, role)


def unfinished(database: sqlite3.Connection, warn: Warn, role: Role, way: Way | None) -> Iterator[Record]:
    condition = "games.role = ? AND games.result IS NULL AND twin.result IS NULL AND games.code != ''"
    return _records(database, warn, f"{condition} AND {_IS_PLAYED[way]}", role)


def plies_at(database: sqlite3.Connection, game_id: str, role: str) -> list[sqlite3.Row]:
    return database.execute(
        "SELECT uci, duel, attacker_shots, attacker_hits, defender_shots, defender_hits "
        "FROM plies WHERE game = ? AND role = ? ORDER BY number",
        (game_id, role),
    ).fetchall()


def left_out(game_id: str, error: Exception) -> str:
    return f"The stored game {game_id} cannot be read, and is left out ({error})."


def _records(
    database: sqlite3.Connection, warn: Warn, condition: str, *values: str, order: str = NEWEST_FIRST
) -> Iterator[Record]:
    query = (
        f"SELECT games.*, {HAS_TWIN} AS has_twin FROM games {WITH_TWIN} WHERE {condition} ORDER BY {order}"
    )
    for row in database.execute(query, values):
        try:
            record = rows.record_of(row, plies_at(database, row["id"], row["role"]))
        except (ValueError, TypeError) as error:
            warn(left_out(row["id"], error))
        else:
            yield record if row["duel"] is None else _with_duel(database, warn, record, row["duel"])


def _with_duel(database: sqlite3.Connection, warn: Warn, record: Record, standing: bytes) -> Record:
    query = "SELECT setup FROM setups WHERE game = ? AND role = ?"
    (setup,) = database.execute(query, (record.game.id, record.role)).fetchone() or (b"",)
    try:
        return replace(record, game=replace(record.game, duel=rows.duel_of(standing, setup)))
    except (ValueError, TypeError) as error:
        warn(f"The duel in the stored game {record.game.id} cannot be read, and is left out ({error}).")
        return record
