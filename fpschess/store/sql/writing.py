"""Writes what differs from the stored copy. Only a takeback loses moves, and nothing loses a result.

Nothing is remembered from one save to the next, so it does not matter who wrote the stored copy.
"""

import sqlite3
import time
from typing import Any

from msgspec.structs import replace

from fpschess.match.record import Record, would_lose
from fpschess.match.state import Game
from fpschess.store.marksmanship import marksmanship_json
from fpschess.store.sql import rows
from fpschess.store.sql.reading import plies_at

_NOT_KEPT = {
    **dict.fromkeys(("code", "white_secret", "black_secret", "seal", "password", "owed"), ""),
    **dict.fromkeys(("rowid", "duel", "setup_digest")),
}


def write(database: sqlite3.Connection, record: Record, started_at: float | None = None) -> str | None:
    """Returns the id under which the stored copy is kept, if it had to be. `started_at` is for a new game."""
    game, columns = record.game, rows.columns_of(record)
    stored = _stored_row(database, record)
    if stored and _is_anothers(stored, record) and not is_ahead(database, record):
        return None
    shared, kept_as = _make_way(database, stored, game) if stored else (0, None)
    if not stored or shared < stored["plies"] or any(ply.duel for ply in game.plies[shared:]):
        columns["marksmanship"] = _marksmanship(record)
    if stored:
        columns = {name: value for name, value in columns.items() if value != stored[name]}
        _update(database, stored["rowid"], columns)
    else:
        now = time.time()
        key = {"id": game.id, "role": record.role}
        _insert(database, columns | key | {"started_at": started_at or now, "saved_at": now})
    _add_plies(database, record, shared)
    if "setup_digest" in columns or (not game.duel and "duel" in columns):
        _replace_setup(database, record)
    return kept_as


def is_ahead(database: sqlite3.Connection, record: Record) -> bool:
    """Whether it is further on than the stored copy."""
    game, stored = record.game, _stored_row(database, record)
    progress = game.takebacks, len(game.plies), bool(game.outcome)
    return not stored or progress > (stored["takebacks"], stored["plies"], bool(stored["result"]))


def _is_anothers(stored: sqlite3.Row, record: Record) -> bool:
    """Two guests of a party may use one data folder. Their game is stored by whichever hears first."""
    secrets = stored["white_secret"], stored["black_secret"]
    return record.role == "guest" and any(secrets) and any(record.secrets) and secrets != record.secrets


def _stored_row(database: sqlite3.Connection, record: Record) -> sqlite3.Row | None:
    query = "SELECT rowid, * FROM games WHERE id = ? AND role = ?"
    row: sqlite3.Row | None = database.execute(query, (record.game.id, record.role)).fetchone()
    return row


def _make_way(database: sqlite3.Connection, stored: sqlite3.Row, game: Game) -> tuple[int, str | None]:
    """Removes the plies that `game` does not begin with. Returns how many stay, and a kept copy's id."""
    outcome = rows.outcome_of(stored)
    if not outcome and stored["plies_digest"] == rows.digest(game.plies[: stored["plies"]]):
        return stored["plies"], None
    key = stored["id"], stored["role"]
    plies = tuple(map(rows.ply_of, plies_at(database, *key)))
    old = replace(game, plies=plies, outcome=outcome, takebacks=stored["takebacks"])
    kept_as = _keep(database, stored, old) if would_lose(old, game) else None
    pairs = enumerate(zip(plies, game.plies, strict=False))
    shared = next((index for index, (was, now) in pairs if was != now), min(len(plies), len(game.plies)))
    database.execute("DELETE FROM plies WHERE game = ? AND role = ? AND number > ?", (*key, shared))
    return shared, kept_as


def _keep(database: sqlite3.Connection, stored: sqlite3.Row, old: Game) -> str:
    """The same loss gives the same id, so that a copy is kept once."""
    kept_as, role = rows.digest((old.id, old.plies, old.outcome)).hex()[:8], stored["role"]
    if not database.execute("SELECT 1 FROM games WHERE id = ? AND role = ?", (kept_as, role)).fetchone():
        _insert(database, dict(stored) | _NOT_KEPT | {"id": kept_as, "kept_from": old.id})
        database.execute(
            "INSERT INTO plies SELECT ?, role, number, uci, duel, attacker_shots, attacker_hits, "
            "defender_shots, defender_hits FROM plies WHERE game = ? AND role = ?",
            (kept_as, old.id, role),
        )
    return kept_as


def _insert(database: sqlite3.Connection, columns: dict[str, Any]) -> None:
    marks = ", ".join("?" * len(columns))
    database.execute(f"INSERT INTO games ({', '.join(columns)}) VALUES ({marks})", tuple(columns.values()))


def _update(database: sqlite3.Connection, rowid: int, columns: dict[str, Any]) -> None:
    if columns:
        changes = "".join(f"{name} = ?, " for name in columns)
        database.execute(
            f"UPDATE games SET {changes}saved_at = ? WHERE rowid = ?", (*columns.values(), time.time(), rowid)
        )


def _add_plies(database: sqlite3.Connection, record: Record, shared: int) -> None:
    if added := record.game.plies[shared:]:
        key = record.game.id, record.role
        database.executemany(
            "INSERT OR REPLACE INTO plies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(*key, number, *rows.ply_columns(ply)) for number, ply in enumerate(added, shared + 1)],
        )


def _replace_setup(database: sqlite3.Connection, record: Record) -> None:
    key, duel = (record.game.id, record.role), record.game.duel
    if duel:
        database.execute("INSERT OR REPLACE INTO setups VALUES (?, ?, ?)", (*key, rows.packed(duel.setup)))
    else:
        database.execute("DELETE FROM setups WHERE game = ? AND role = ?", key)


def _marksmanship(record: Record) -> str:
    plies = record.game.plies
    duels = {index: ply for index, ply in enumerate(plies) if ply.duel}
    return marksmanship_json(record.game.options.fen, [ply.uci for ply in plies], duels, record.color)
