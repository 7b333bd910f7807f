"""How long the review of 40 moves takes, with each analyst, in plain chess and with duels."""

import json
import random
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine

from benchmarks.figures import Figure
from benchmarks.harness.programs import find_stockfish
from chess_rules.board import DuelBoard, LostAttack
from chess_rules.outcome import outcome_on
from chess_rules.pgn.writer import write_pgn
from chess_rules.search import STRENGTHS, Odds, choose_move
from fpschess.review.uci import NODES

PLIES = 80
TARGET_S = 20
_LEVEL = 3
_SEEDS = 50


def measure(call: Namespace) -> Iterator[Figure]:
    stockfish = find_stockfish()
    for kind, odds in (("plain chess", None), ("with duels", lambda board, capture: 0.5)):
        game = _game(odds)
        took_s, baseline_s = _reviewed_s(game, "own"), _searched_s(game, odds)
        name = f"40 moves, {kind}: our search, beside the level {_LEVEL} bot on each"
        yield Figure(name, took_s, "s", at_most=TARGET_S, baseline=baseline_s)
        if stockfish:
            took_s, baseline_s = _reviewed_s(game, stockfish), _analysed_s(game, stockfish)
            name = f"40 moves, {kind}: Stockfish, beside bare chess.engine on each"
            yield Figure(name, took_s, "s", at_most=TARGET_S, baseline=baseline_s)
    if not stockfish:
        print("  Stockfish is not installed, so it was not measured.", file=sys.stderr)


def _game(odds: Odds | None) -> DuelBoard:
    """The bot's first game against itself that lasts so long."""
    for seed in range(_SEEDS):
        board, chance = DuelBoard(), random.Random(seed)
        while board.ply() < PLIES and not outcome_on(board):
            move = choose_move(board, STRENGTHS[_LEVEL], odds, chance.getrandbits(32))
            is_lost = odds and board.is_capture(move) and chance.random() > odds(board, move)
            board.push(LostAttack.of(move) if is_lost else move)
        if board.ply() == PLIES:
            return board
    raise RuntimeError(f"none of {_SEEDS} games lasted {PLIES} plies")


def _reviewed_s(game: DuelBoard, engine: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game.pgn")).write_text(write_pgn(game, {}), encoding="utf-8")
        call = ["review", str(path), "--engine", engine, "--json", "--data-dir", folder]
        start = time.perf_counter()
        output = subprocess.check_output([sys.executable, "-m", "fpschess", *call], timeout=300)
        assert len(json.loads(output)["moves"]) == PLIES, "moves were left out"
        return time.perf_counter() - start


def _positions(game: DuelBoard) -> Iterator[DuelBoard]:
    board = game.root()
    for move in game.move_stack:
        yield board
        board.push(move)


def _searched_s(game: DuelBoard, odds: Odds | None) -> float:
    start = time.perf_counter()
    for board in _positions(game):
        choose_move(board, STRENGTHS[_LEVEL], odds, seed=0)
    return time.perf_counter() - start


def _analysed_s(game: DuelBoard, stockfish: str) -> float:
    start = time.perf_counter()
    with chess.engine.SimpleEngine.popen_uci(stockfish) as engine:
        for board in filter(chess.Board.is_valid, (chess.Board(each.fen()) for each in _positions(game))):
            engine.analyse(board, chess.engine.Limit(nodes=NODES))
    return time.perf_counter() - start
