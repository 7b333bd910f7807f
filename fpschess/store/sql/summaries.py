"""Lists every game from its row alone, without its moves."""

import sqlite3
from typing import Any

import msgspec

from chess_rules.outcome import Outcome
from fpschess.match.options import Color, Options
from fpschess.match.record import Role
from fpschess.store.sql import rows
from fpschess.store.sql.reading import HAS_TWIN, IS_FIRST_CHOICE, NEWEST_FIRST, WITH_TWIN, Warn, left_out

# Left to itself, SQLite visits the rows in the order of their ids, which is all over the file.
_QUERY = f"""SELECT
    games.id, games.code, games.role, games.color, games.started_at, games.white_name, games.black_name,
    games.plies, games.marksmanship, games.kept_from,
    games.result, games.reason, games.options, games.company, games.owed, {HAS_TWIN}, twin.role, twin.result
FROM games NOT INDEXED {WITH_TWIN} WHERE {IS_FIRST_CHOICE} ORDER BY {NEWEST_FIRST}"""


class Summary(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What a line of the history and the profile need of a record."""

    id: str
    code: str
    role: Role
    color: Color | None
    started_at: float
    white: str
    black: str
    plies: int
    marksmanship: str
    """For `read_marksmanship`."""
    kept_from: str | None
    """The game of which this is a copy that would otherwise have been lost."""
    outcome: Outcome | None
    is_both_sides: bool
    reopens_as: tuple[Role, ...]
    """The copies that can go on with it or, if it is over, hand its ending over. The host's is first."""
    options: Options


def summaries(database: sqlite3.Connection, warn: Warn) -> list[Summary]:
    found = []
    for row in database.execute(_QUERY):
        try:
            found.append(_summary(row))
        except (ValueError, TypeError) as error:
            warn(left_out(row[0], error))
    return found


def _summary(row: sqlite3.Row) -> Summary:
    *plain, result, reason, options, company, owed, has_twin, twin_role, twin_result = row
    _, code, role, color, *_ = plain
    company = rows.company_of(company)
    reopens_as: tuple[Any, ...] = ()
    if code and not (result or twin_result):
        reopens_as = (role, twin_role) if twin_role else (role,)
    elif code and role == "host" and company is None and owed not in ("", color):
        reopens_as = (role,)
    outcome = (result, reason) if result else None
    return msgspec.convert(
        (*plain, outcome, rows.is_both_sides(has_twin, company), reopens_as, rows.options_of(options)),
        Summary,
    )
