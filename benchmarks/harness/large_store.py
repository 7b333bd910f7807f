"""Writes a store of many games in format 1, so that its migration can be measured too."""

import contextlib
import random
import sqlite3
from pathlib import Path

import chess
import msgspec

from chess_rules.board import DuelBoard, LostAttack
from chess_rules.outcome import outcome_on
from fpschess.match.duels.staging import stage
from fpschess.match.options import Options
from fpschess.store.database import MIGRATIONS, open_database
from fpschess.wiring.arenas import load_arenas

PLIES = 80

_DIFFERENT_GAMES = 100
_OPPONENTS = 200
_RESULTS = (("1-0", "checkmate"), ("0-1", "resignation"), ("1/2-1/2", "agreement"), ("1-0", "timeout"))

PlyRow = tuple[object, ...]


def game_id(number: int) -> str:
    return f"{number * 2_654_435_761 % 2**32:08x}"


def write_large_store(path: Path, count: int) -> None:
    """A fifth of the games are unfinished, and half of those stopped in a duel."""
    games, duel = [_played(seed) for seed in range(_DIFFERENT_GAMES)], _duel()
    with contextlib.closing(open_database(path, print, MIGRATIONS[:1])) as database, database:
        database.execute("BEGIN")
        for number in range(count):
            _add(database, number, games[number % len(games)], duel)


def _add(database: sqlite3.Connection, number: int, plies: list[PlyRow], duel: str) -> None:
    key, at = (game_id(number), "host" if number % 3 else "guest"), 1_700_000_000 + number * 3600
    options = msgspec.json.encode(Options()).decode()
    host, guest = ("Player", 1, 0.0), (f"Opponent {number % _OPPONENTS}", 2, 0.0)
    players = (*host, *guest) if key[1] == "host" else (*guest, *host)
    ending = (None, *_RESULTS[number % 4]) if number % 5 else (None if number % 10 else duel, None, None)
    opening = (
        *key,
        f"{number:06}",
        at,
        at,
        options,
        "white" if number % 7 else "black",
        *players,
        1234,
        5678,
    )
    row = (*opening, *ending, "5" * 32, "127.0.0.1", 8080, 0, None)
    database.execute(f"INSERT INTO games VALUES ({', '.join('?' * len(row))})", row)
    database.executemany("INSERT INTO plies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", [key + ply for ply in plies])


def _played(seed: int) -> list[PlyRow]:
    """Random moves, with a duel for each capture."""
    chance, board, plies = random.Random(seed), DuelBoard(), list[PlyRow]()
    while len(plies) < PLIES and not outcome_on(board):
        move = chance.choice(list(board.legal_moves))
        duel = chance.choice(("won", "won", "lost")) if board.is_capture(move) else None
        tallies = (chance.randint(5, 20), chance.randint(0, 5)) * 2 if duel else (None,) * 4
        plies.append((len(plies) + 1, move.uci(), duel, *tallies))
        board.push(LostAttack.of(move) if duel == "lost" else move)
    return plies


def _duel() -> str:
    board = DuelBoard("rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2")
    return msgspec.json.encode(
        stage(board, chess.Move.from_uci("e4d5"), Options(), load_arenas(), 0)
    ).decode()
