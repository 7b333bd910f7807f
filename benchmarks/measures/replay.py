"""Whether reading a PGN file takes time in proportion to its games."""

import io
import time
from argparse import Namespace
from collections.abc import Iterator

import chess.pgn

from benchmarks.figures import Figure
from benchmarks.harness.positions import long_game
from chess_rules.board import DuelBoard
from chess_rules.pgn.splitting import split_games
from chess_rules.pgn.writer import write_pgn
from fpschess.store.pgn import file_replay


def measure(call: Namespace) -> Iterator[Figure]:
    games = []
    for seed in range(20):
        board = DuelBoard()
        for uci in long_game(seed)[:80]:
            board.push_uci(uci)
        games.append(write_pgn(board, {}))
    few, many = ("\n".join(games * copies) for copies in (5, 50))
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


def _ours(text: str) -> float:
    start = time.perf_counter()
    for number, game in enumerate(split_games(text)):
        file_replay(game, number)
    return time.perf_counter() - start
