"""Whether reading a PGN file takes time in proportion to its games, and how soon the first one comes."""

import io
import statistics
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import chess.pgn

from benchmarks.figures import Figure
from benchmarks.harness.positions import long_game
from benchmarks.harness.screens import probe
from chess_rules.board import DuelBoard
from chess_rules.pgn.splitting import split_games
from chess_rules.pgn.writer import write_pgn
from fpschess.store.files.pgn import MAX_BYTES, file_replay

RUNS = 5


def measure(call: Namespace) -> Iterator[Figure]:
    games = []
    for seed in range(20):
        board = DuelBoard()
        for uci in long_game(seed)[:80]:
            board.push_uci(uci)
        games.append(write_pgn(board, {}))
    few, many = ("".join(games * copies) for copies in (5, 50))
    few_s, many_s = _ours(few), _ours(many)
    start, stream = time.perf_counter(), io.StringIO(many)
    while chess.pgn.read_game(stream):
        pass
    yield Figure(
        "1,000 games of 40 moves, beside python-chess's reader",
        many_s,
        "s",
        baseline=time.perf_counter() - start,
    )
    yield Figure("Time for each game, 1,000 games over 100", many_s / few_s / 10, "times", at_most=1.25)
    yield from _large_file_figures("".join(games), games[0])


def _large_file_figures(games: str, one_game: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.pgn"), Path(folder, "large.pgn")
        small.write_bytes(one_game.encode())
        large.write_bytes(games.encode() * (MAX_BYTES // len(games)))
        runs = [
            [probe("first_line", "replay", str(path), "--json") for path in (small, large)]
            for _ in range(RUNS)
        ]
        assert all(one["line"] == other["line"] for one, other in runs), "the first games differ"
        small_s, large_s = (statistics.median(run[side]["s"] for run in runs) for side in (0, 1))
        yield Figure(
            f"First game of a 16 MB file, beside a file of one, median of {RUNS}",
            large_s,
            "s",
            at_most=1,
            baseline=small_s,
        )
        bare, ours = (probe("command", "replay", str(path), "--json") for path in (small, large))
        assert not ours["status"], "a game was refused"
        yield Figure("Most memory while printing all its games", ours["mb"], "MB", baseline=bare["mb"])


def _ours(text: str) -> float:
    start = time.perf_counter()
    for number, game in enumerate(split_games(text)):
        file_replay(game, number)
    return time.perf_counter() - start
