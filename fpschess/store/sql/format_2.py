"""The step from format 1, which knew a host and a guest, to format 2, which knows colours.

It copies a row that it cannot make sense of as it is. Whoever reads that game later reports it.
"""

import sqlite3
import zlib

import msgspec

from fpschess.match.state import DuelResult, Ply, Tally
from fpschess.store.marksmanship import marksmanship_json

_GAMES = """CREATE TABLE games_2 (
    id TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('host', 'guest')),
    code TEXT NOT NULL,
    kept_from TEXT,
    started_at REAL NOT NULL,
    saved_at REAL NOT NULL,
    options TEXT NOT NULL,
    color TEXT,
    white_name TEXT NOT NULL,
    white_avatar INTEGER NOT NULL,
    white_points REAL NOT NULL,
    white_away_s REAL NOT NULL DEFAULT 0,
    white_ms INTEGER,
    white_secret TEXT NOT NULL,
    black_name TEXT NOT NULL,
    black_avatar INTEGER NOT NULL,
    black_points REAL NOT NULL,
    black_away_s REAL NOT NULL DEFAULT 0,
    black_ms INTEGER,
    black_secret TEXT NOT NULL,
    plies INTEGER NOT NULL,
    plies_digest BLOB,
    takebacks INTEGER NOT NULL DEFAULT 0,
    marksmanship TEXT NOT NULL DEFAULT '[]',
    result TEXT,
    reason TEXT,
    owed TEXT NOT NULL DEFAULT '',
    seal TEXT NOT NULL DEFAULT '',
    password TEXT NOT NULL DEFAULT '',
    admits_spectators INTEGER NOT NULL DEFAULT 0,
    address TEXT NOT NULL,
    port INTEGER NOT NULL,
    by_invite INTEGER NOT NULL,
    company TEXT,
    setup_digest BLOB,
    duel BLOB,
    PRIMARY KEY (id, role)
)"""

_SETUPS = """CREATE TABLE setups (
    game TEXT NOT NULL,
    role TEXT NOT NULL,
    setup BLOB NOT NULL,
    PRIMARY KEY (game, role),
    FOREIGN KEY (game, role) REFERENCES games (id, role)
)"""

_SHARED = (
    "rowid, id, role, code, started_at, saved_at, options, white_ms, black_ms, result, reason, "
    "address, port, by_invite, company"
)


def _copy_games(host: str, guest: str, condition: str) -> str:
    return f"""INSERT INTO games_2 (
        {_SHARED}, color, plies,
        {host}_name, {host}_avatar, {host}_points, {host}_secret,
        {guest}_name, {guest}_avatar, {guest}_points, {guest}_secret
    ) SELECT
        {_SHARED}, CASE role WHEN 'host' THEN '{host}' ELSE '{guest}' END, 0,
        host_name, host_avatar, host_points, '',
        guest_name, guest_avatar, guest_points, secret
    FROM games WHERE {condition}"""


def _split_duels(database: sqlite3.Connection) -> None:
    query = "SELECT rowid, CAST(duel AS BLOB) FROM games WHERE duel IS NOT NULL"
    for rowid, duel in database.execute(query):
        try:
            fields = msgspec.json.decode(duel, type=dict[str, msgspec.Raw])
            setup = fields.pop("setup")
        except (ValueError, KeyError, RecursionError):
            standing = duel
        else:
            fields.pop("unready", None)  # it named roles
            standing = msgspec.json.encode(fields)
            database.execute(
                "INSERT INTO setups SELECT id, role, ? FROM games WHERE rowid = ?",
                (zlib.compress(bytes(setup)), rowid),
            )
        database.execute("UPDATE games_2 SET duel = ? WHERE rowid = ?", (zlib.compress(standing), rowid))


class _Start(msgspec.Struct):
    fen: str


def _count_plies(database: sqlite3.Connection) -> None:
    # One row for each game, not for each ply: it is the rows that take the time.
    query = """SELECT games_2.rowid, CAST(options AS BLOB), color, count, moves, duels FROM (
        SELECT game, role, count(*) AS count, group_concat(uci, ' ') AS moves, group_concat(
            CASE WHEN duel IS NOT NULL THEN printf(
                '[%d,"%s",%d,[%d,%d],[%d,%d]]', number, duel, attacker_shots IS NOT NULL,
                attacker_shots, attacker_hits, defender_shots, defender_hits
            ) END
        ) AS duels FROM plies GROUP BY game, role
    ) AS played JOIN games_2 ON id = game AND games_2.role = played.role"""
    for rowid, options, color, count, moves, duels in database.execute(query):
        try:
            fen, ucis = msgspec.json.decode(options, type=_Start).fen, moves.split()
            fought = {
                number - 1: Ply(ucis[number - 1], result, (attacker, defender) if is_tallied else None)
                for number, result, is_tallied, attacker, defender in _DUELS.decode(f"[{duels or ''}]")
            }
            marksmanship = marksmanship_json(fen, ucis, fought, color)
        except (ValueError, LookupError, RecursionError):
            marksmanship = "[]"
        database.execute(
            "UPDATE games_2 SET plies = ?, marksmanship = ? WHERE rowid = ?", (count, marksmanship, rowid)
        )


_DUELS = msgspec.json.Decoder(list[tuple[int, DuelResult, int, Tally, Tally]])

STEP = (
    _GAMES,
    _SETUPS,
    "CREATE TABLE seats (code TEXT PRIMARY KEY, secret TEXT NOT NULL)",
    _copy_games("white", "black", "host_color = 'white'"),
    _copy_games("black", "white", "host_color != 'white'"),
    _split_duels,
    _count_plies,
    "DROP TABLE games",
    "ALTER TABLE games_2 RENAME TO games",
    "CREATE INDEX games_by_code ON games (code)",
    "CREATE INDEX unfinished_games ON games (role, started_at) WHERE result IS NULL",
)
