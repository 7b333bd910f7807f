"""Stored games. Each program keeps its own copy of a match, under the role that it played."""

import contextlib
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from chess_rules.clocks import Clocks
from chess_rules.outcome import Outcome
from fpschess.match.options import Options
from fpschess.match.state import Company, MatchState, PendingDuel, Player, Ply, Role, Tally
from fpschess.store.database import StoreError, open_database


class Claim(NamedTuple):
    """What a program needs in order to take its place at a game again."""

    role: Role
    secret: str
    address: str
    """For a guest, the host's. For a host, what it was bound to, or empty."""
    port: int


class StoredGame(NamedTuple):
    state: MatchState
    claim: Claim
    started_at: float
    is_both_sides: bool
    """Both players used this data folder."""


class Games:
    """Any thread may call it. Every method raises StoreError when the disk does not cooperate."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = path, warn
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()
        self._written: tuple[str, Role, tuple[Ply, ...]] | None = None

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def open(self) -> None:
        """Optional: every other method opens the file when it must."""
        with self._database():
            pass

    def check_writable(self) -> None:
        with self._database() as database, database:
            database.execute("BEGIN IMMEDIATE")
            database.execute("DELETE FROM games WHERE 0")

    def save(self, state: MatchState, claim: Claim) -> None:
        with self._database() as database:
            written, self._written = self._written, None
            known = written[2] if written and written[:2] == (state.id, claim.role) else ()
            kept = len(known) if state.plies[: len(known)] == known else 0
            row = _game_row(state, claim)
            changes = ", ".join(f"{column} = :{column}" for column in row if column != "started_at")
            with database:
                database.execute("BEGIN IMMEDIATE")
                database.execute(
                    f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)}) "
                    f"ON CONFLICT (id, role) DO UPDATE SET {changes}",
                    row,
                )
                key = state.id, claim.role
                database.execute("DELETE FROM plies WHERE game = ? AND role = ? AND number > ?", (*key, kept))
                database.executemany(
                    "INSERT INTO plies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    [
                        (*key, number, *_ply_row(ply))
                        for number, ply in enumerate(state.plies[kept:], kept + 1)
                    ],
                )
            self._written = state.id, claim.role, state.plies

    def history(self) -> list[StoredGame]:
        """Each match once, newest first. Where both copies are here, the host's is the truth."""
        return self._select("role = 'host' OR NOT is_both_sides")

    def unfinished(self, role: Role) -> list[StoredGame]:
        is_over = "id IN (SELECT id FROM games WHERE result IS NOT NULL)"
        return self._select(f"role = ? AND NOT {is_over}", role)

    def at_table(self, code: str, role: Role) -> list[StoredGame]:
        return self._select("code = ? AND role = ?", code, role)

    def _select(self, condition: str, *values: str) -> list[StoredGame]:
        with self._database() as database, database:
            database.execute("BEGIN")  # another window may write between a game and its plies
            rows = database.execute(
                "SELECT *, (SELECT count(*) FROM games AS g WHERE g.id = games.id) > 1 AS is_both_sides "
                f"FROM games WHERE {condition} ORDER BY started_at DESC, rowid DESC",
                values,
            ).fetchall()
            games = []
            for row in rows:
                query = "SELECT * FROM plies WHERE game = ? AND role = ? ORDER BY number"
                try:
                    games.append(
                        _stored_game(row, database.execute(query, (row["id"], row["role"])).fetchall())
                    )
                except (ValueError, TypeError) as error:
                    self._warn(f"The stored game {row['id']} cannot be read, and is left out ({error}).")
            return games

    @contextlib.contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if self._connection is None:
                self._connection = open_database(self._path, self._warn)
                self._connection.row_factory = sqlite3.Row
            try:
                yield self._connection
            except sqlite3.Error as error:
                self._disconnect()  # the next call starts afresh, in case the disk has recovered
                raise StoreError(f"{self._path} cannot be used ({error}).") from error

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._written = None


def _game_row(state: MatchState, claim: Claim) -> dict[str, Any]:
    now = time.time()
    row: dict[str, Any] = {
        **claim._asdict(),
        "id": state.id,
        "code": state.code,
        "started_at": now,
        "saved_at": now,
        "options": msgspec.json.encode(state.options).decode(),
        "by_invite": state.by_invite,
        "company": state.company and msgspec.json.encode(state.company).decode(),
        "host_color": state.host_color,
        "white_ms": state.clocks and state.clocks.white_ms,
        "black_ms": state.clocks and state.clocks.black_ms,
        "duel": state.duel and msgspec.json.encode(state.duel).decode(),
        "result": state.outcome and state.outcome.result,
        "reason": state.outcome and state.outcome.reason,
    }
    for role, player in (("host", state.host or Player("")), ("guest", state.guest or Player(""))):
        row |= {f"{role}_name": player.name, f"{role}_avatar": player.avatar, f"{role}_points": player.points}
    return row


def _ply_row(ply: Ply) -> tuple[str | int | None, ...]:
    return ply.uci, ply.duel, *(ply.tallies[0] + ply.tallies[1] if ply.tallies else (None,) * 4)


def _stored_game(row: sqlite3.Row, plies: list[sqlite3.Row]) -> StoredGame:
    host, guest = (
        Player(row[f"{role}_name"], row[f"{role}_avatar"], True, True, row[f"{role}_points"])
        for role in ("host", "guest")
    )
    state = MatchState(
        row["code"],
        msgspec.json.decode(row["options"], type=Options),
        id=row["id"],
        phase="over" if row["result"] else "suspended",
        host=host,
        guest=guest,
        host_color=row["host_color"],
        by_invite=bool(row["by_invite"]),
        company=msgspec.json.decode(row["company"], type=Company) if row["company"] else None,
        plies=tuple(map(_stored_ply, plies)),
        clocks=None if row["white_ms"] is None else Clocks(row["white_ms"], row["black_ms"]),
        duel=msgspec.json.decode(row["duel"], type=PendingDuel) if row["duel"] else None,
        outcome=Outcome(row["result"], row["reason"]) if row["result"] else None,
    )
    claim = Claim(row["role"], row["secret"], row["address"], row["port"])
    return StoredGame(state, claim, row["started_at"], bool(row["is_both_sides"]) or state.is_couch)


def _stored_ply(row: sqlite3.Row) -> Ply:
    if row["attacker_shots"] is None:
        return Ply(row["uci"], row["duel"])
    attacker, defender = (
        Tally(row[f"{side}_shots"], row[f"{side}_hits"]) for side in ("attacker", "defender")
    )
    return Ply(row["uci"], row["duel"], (attacker, defender))
