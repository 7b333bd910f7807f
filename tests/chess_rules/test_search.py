import pytest

from chess_rules.board import DuelBoard, RegicideBoard
from chess_rules.search import STRENGTHS, choose_move


def chosen(board, level, duels=True, seed=0):
    return board.san(choose_move(board, STRENGTHS[level], duels, seed))


@pytest.mark.parametrize("level", STRENGTHS)
def test_every_level_takes_a_mate_in_one(level):
    assert chosen(DuelBoard("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), level) == "Ra8#"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_it_takes_a_free_queen_and_leaves_a_guarded_pawn(level):
    assert chosen(DuelBoard("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1"), level) == "exd5"
    assert chosen(DuelBoard("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1"), level) != "Qxd5"


def test_it_finds_a_mate_in_two():
    assert chosen(DuelBoard("r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1"), 3) == "Re8+"


def test_it_attacks_an_open_king():
    assert chosen(RegicideBoard("k3r3/8/8/8/8/8/8/4K3 b - - 0 1"), 2).startswith("Rxe1")


def test_its_king_stakes_the_game_for_a_knight_only_where_there_is_no_duel():
    board = DuelBoard("4k3/7p/8/8/8/8/4n2P/4K3 w - - 0 1")
    assert chosen(board, 2, duels=False) == "Kxe2"
    assert chosen(board, 2, duels=True) != "Kxe2"


def test_a_seed_repeats_a_choice_and_seeds_vary_the_opening():
    openings = [chosen(DuelBoard(), 2, seed=seed) for seed in range(8)]
    assert openings[0] == chosen(DuelBoard(), 2, seed=0)
    assert len(set(openings)) > 2
