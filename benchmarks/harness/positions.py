"""The chess that several benchmarks play: a long game, and a capture between two queens."""

import random

from chess_rules.board import DuelBoard
from chess_rules.outcome import outcome_on
from fpschess.match.messages import Move
from fpschess.match.options import Options

PLIES = 200
QUEENS = Options(fen="rnb1kbnr/pppppppp/8/3q4/3Q4/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1", loadout="champions")
CAPTURE = Move(1, "d4d5")


def long_game(seed: int) -> list[str]:
    """Random moves that leave the game open."""
    chance, board = random.Random(seed), DuelBoard()
    while len(board.move_stack) < PLIES:
        board.push(chance.choice(list(board.legal_moves)))
        if outcome_on(board):
            board.reset()
    return [move.uci() for move in board.move_stack]
