"""The secrets of the seats that this program has had as a guest, by the room's code."""

import sqlite3

MAX_SEATS = 100


def save_secret(database: sqlite3.Connection, code: str, secret: str) -> None:
    database.execute("INSERT OR REPLACE INTO seats VALUES (?, ?)", (code, secret))
    database.execute(
        "DELETE FROM seats WHERE rowid NOT IN (SELECT rowid FROM seats ORDER BY rowid DESC LIMIT ?)",
        (MAX_SEATS,),
    )


def secret_at(database: sqlite3.Connection, code: str) -> str:
    in_games = (
        "SELECT CASE color WHEN 'white' THEN white_secret ELSE black_secret END FROM games "
        "WHERE code = ? AND role = 'guest' ORDER BY started_at DESC, rowid DESC LIMIT 1"
    )
    for query in ("SELECT secret FROM seats WHERE code = ?", in_games):
        if row := database.execute(query, (code,)).fetchone():
            return str(row[0])
    return ""
