"""A UCI engine that thinks nothing, as a program: engine.py MANNER LOG. It logs its id and all that it hears.

`sound` always answers. `dies`, `hangs`, `cheats` and `scoreless` go wrong at the second position, and `mute`
from the start.
"""

import os
import sys
import time
from pathlib import Path

import chess


def say(line):
    print(line, flush=True)


def answer(manner, position, go):
    if manner == "dies":
        sys.exit(3)
    if manner == "hangs":
        time.sleep(300)
    board = chess.Board() if "startpos" in position else chess.Board(position.removeprefix("position fen "))
    moves = go.partition("searchmoves")[2].split() or [move.uci() for move in board.legal_moves]
    if manner != "scoreless":
        say("info depth 1 score cp 0")
    say(f"bestmove {'a1a8' if manner == 'cheats' else moves[0]}")


def serve(manner, log):
    print(os.getpid(), file=log, flush=True)
    if manner == "mute":
        time.sleep(300)
    positions = []
    for line in map(str.strip, sys.stdin):
        print(line, file=log, flush=True)
        if line == "uci":
            say("id name Dummy\nuciok")
        elif line == "isready":
            say("readyok")
        elif line.startswith("position"):
            positions.append(line)
        elif line.startswith("go"):
            answer(manner if len(positions) > 1 else "sound", positions[-1], line)


if __name__ == "__main__":
    with Path(sys.argv[2]).open("w") as file:
        serve(sys.argv[1], file)
