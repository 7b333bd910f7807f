"""The player's record, which is summed from what was stored with each game."""

import random
from collections import defaultdict

import chess
import pytest
from msgspec.structs import replace

from chess_rules.board import KingsBoard, RegicideBoard
from chess_rules.outcome import ABORTED, Outcome
from fpschess.match.options import color_of
from fpschess.match.state import Company, Ply, Tally
from fpschess.store.career import career_of
from fpschess.store.marksmanship import Marksmanship
from tests.support.games import WHITE_WINS, match, stored

# Castling, promotion and en passant are all at hand.
BUSY = "r3k2r/1P1p1pP1/8/2P1P3/2p1p3/8/1p1P1Pp1/R3K2R b KQkq - 0 1"


def test_a_career_counts_results_opponents_and_duels_but_no_game_against_oneself(opened):
    games = opened()
    for record in (
        stored(match("e2e4 d7d5 e4d5+ d8d5-", "won", WHITE_WINS)),
        stored(match("e2e4 d7d5 e4d5+ d8d5-", "lost", WHITE_WINS), "guest"),
        stored(match("", "drawn", Outcome.draw("agreement"), names=("Guest", "Host")), color="black"),
        stored(match("", "aborted", ABORTED)),
        stored(match("", "unfinished")),
        stored(match("e2e4 d7d5 e4d5+", "windows", WHITE_WINS)),
        stored(match("e2e4 d7d5 e4d5+", "windows", WHITE_WINS), "guest"),
        stored(match("e2e4 d7d5 e4d5+", "couch", WHITE_WINS), company=Company("couch")),
        stored(match("e2e4 d7d5 e4d5+", "refereed", WHITE_WINS), color=None),
    ):
        games.save(record)
    career = career_of(games.history())
    assert career.results == {"won": 1, "lost": 1, "drawn": 1}
    assert career.opponents == {"Guest": {"won": 1, "drawn": 1}, "Host": {"lost": 1}}
    assert career.pieces == {chess.PAWN: Marksmanship(3, 2, 24, 12), chess.QUEEN: Marksmanship(1, 0, 4, 1)}


def test_a_duel_that_is_taken_back_no_longer_counts(opened):
    games = opened()
    games.save(stored(match("e2e4 d7d5 e4d5+")))
    games.save(stored(match("e2e4 d7d5", takebacks=1)))
    assert career_of(games.history()).pieces == {}


def test_the_duels_of_a_game_without_chess_count_for_no_piece(opened):
    games = opened()
    games.save(stored(match("e4e5+ e5e4+ e4e5+", fen=KingsBoard.FEN, duels_only=2)))
    career = career_of(games.history())
    assert (career.pieces, career.duels_only.duels, career.duels_only.won) == ({}, 3, 2)


def random_game(chance, own, expected):
    """Adds to `expected` what a real board says of each duel."""
    board, plies = RegicideBoard(BUSY), []
    while (moves := list(board.legal_moves)) and len(plies) < 60:
        rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        move = chance.choice(rare if rare and chance.random() < 0.3 else moves)
        ply, is_attacker = Ply(move.uci()), board.turn == own
        if board.is_capture(move):
            ply = Ply(ply.uci, chance.choice(("won", "lost")), (Tally(7, 3), Tally(5, 2)))
            piece = board.piece_type_at(move.from_square if is_attacker else board.defender_square(move))
            tally = ply.tallies[0 if is_attacker else 1]
            expected[piece].add(Marksmanship(1, (ply.duel == "won") == is_attacker, *tally))
        plies.append(ply)
        board.push(ply.move)
    return tuple(plies)


@pytest.mark.parametrize("own", chess.COLORS)
def test_each_duel_counts_for_the_piece_that_a_real_board_says(opened, own):
    games, chance, expected = opened(), random.Random(own), defaultdict(Marksmanship)
    for number in range(100):
        game = match(game=f"game{number}", fen=BUSY, rules="regicide")
        games.save(stored(replace(game, plies=random_game(chance, own, expected)), color=color_of(own)))
    assert career_of(games.history()).pieces == expected
    assert set(expected) == set(chess.PIECE_TYPES)
