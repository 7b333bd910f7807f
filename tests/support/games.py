"""Games and records made by hand, for the store."""

import contextlib
import sqlite3

import chess
from msgspec.structs import replace

from chess_rules.board import DuelBoard
from chess_rules.outcome import Outcome
from fpschess.match.duels.staging import stage
from fpschess.match.options import Options
from fpschess.match.record import Record
from fpschess.match.state import Game, Ply, Tally, Team
from fpschess.store.games import Games
from fpschess.wiring.arenas import load_arenas

WHITE_WINS = Outcome("1-0", "resignation")


def plies(text):
    """UCI moves; `+` after one marks a won duel and `-` a lost one."""
    tallies = {"+": ("won", (Tally(8, 5), Tally(6, 2))), "-": ("lost", (Tally(4, 1), Tally(10, 5)))}
    return tuple(Ply(word.rstrip("+-"), *tallies.get(word[-1], ())) for word in text.split())


def match(moves="", game="aa11", outcome=None, names=("Host", "Guest"), takebacks=0, **options):
    """A game between White and Black, who have the member ids that a stored one comes back with."""
    white, black = (Team(member, member, name, member - 1) for member, name in enumerate(names, 1))
    return Game(game, Options(**options), white, black, plies(moves), takebacks, outcome=outcome)


def in_duel(game="aa11", **options):
    """A game in which a pawn has just attacked another."""
    game, board = match("e2e4 d7d5", game, **options), DuelBoard()
    for ply in game.plies:
        board.push(ply.move)
    return replace(game, duel=stage(board, chess.Move.from_uci("e4d5"), game.options, load_arenas()))


def stored(game, role="host", **fields):
    """The host's record of it, who is White, or the guest's."""
    own = {"color": "white"} if role == "host" else {"color": "black", "address": "127.0.0.1"}
    usual = {"code": "TABLE7", "secrets": ("", "s3cret"), "port": 8080, "started_at": 1_800_000_000}
    return Record(game, role=role, **usual | own | fields)


def records_in(database, warn=print):
    """The whole record of each game in that file's history."""
    with contextlib.closing(Games(database, warn)) as games:
        return [games.copies(summary.id)[0] for summary in games.history()]


def run_sql(database, statement, *values):
    """As another program would. Returns the rows."""
    with contextlib.closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement, values).fetchall()
