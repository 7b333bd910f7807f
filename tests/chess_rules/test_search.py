import pytest

from chess_rules.board import DuelBoard, LostAttack, RegicideBoard
from chess_rules.evaluation import Evaluation
from chess_rules.outcome import outcome_on
from chess_rules.search import STRENGTHS, choose_move


def chosen(board, level, chance=None, seed=0):
    return board.san(choose_move(board, STRENGTHS[level], chance and (lambda board, move: chance), seed))


@pytest.mark.parametrize("chance", [None, 0.5])
@pytest.mark.parametrize("level", STRENGTHS)
def test_every_level_takes_a_mate_in_one(level, chance):
    assert chosen(DuelBoard("6k1/5ppp/8/8/8/8/q7/1R5K w - - 0 1"), level, chance) == "Rb8#"


@pytest.mark.parametrize("level", [2, 3])
def test_it_takes_a_free_queen_and_leaves_a_guarded_pawn(level):
    assert chosen(DuelBoard("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1"), level) == "exd5"
    assert chosen(DuelBoard("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1"), level) != "Qxd5"


def test_level_1_sees_no_recapture():
    assert chosen(DuelBoard("4k3/8/4p3/3n4/8/8/8/3QK3 w - - 0 1"), 1) == "Qxd5"


def test_it_finds_a_mate_in_two():
    assert chosen(DuelBoard("r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1"), 3) == "Re8+"


def test_it_attacks_an_open_king():
    assert chosen(RegicideBoard("k3r3/8/8/8/8/8/8/4K3 b - - 0 1"), 2, 0.6).startswith("Rxe1")


def test_a_queen_takes_a_free_knight_only_if_the_odds_are_good():
    board = DuelBoard("r3k3/ppp5/8/7n/8/8/PPP5/1K1Q4 w - - 0 1")
    assert chosen(board, 3, 0.95) == "Qxh5+"
    assert chosen(board, 3, 0.5) != "Qxh5+"


def test_its_king_stakes_the_game_for_a_knight_only_where_there_is_no_duel():
    board = DuelBoard("4k3/7p/8/8/N7/8/4n2P/4K3 w - - 0 1")
    assert chosen(board, 2) == "Kxe2"
    assert chosen(board, 2, 0.5) != "Kxe2"


@pytest.mark.parametrize("level", [2, 4])
def test_a_seed_repeats_a_choice_and_seeds_vary_the_opening(level):
    strength = STRENGTHS[level]._replace(positions=300)
    openings = [choose_move(DuelBoard(), strength, None, seed) for seed in (*range(8), 0)]
    assert openings[0] == openings[-1]
    assert len(set(openings)) > 2


def test_out_of_time_it_still_has_a_sound_move_and_looks_no_further():
    asked = []
    board = DuelBoard("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1")
    assert choose_move(board, STRENGTHS[5], None, 0, lambda: asked.append(1) or True).uci() == "e4d5"
    assert len(asked) == 1


@pytest.mark.parametrize("fen", ["8/8/8/4k3/8/8/8/1Q2K3 w - - 0 1", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"])
def test_it_converts_a_won_ending(fen):
    board = DuelBoard(fen)
    while not (outcome := outcome_on(board)):
        board.push(choose_move(board, STRENGTHS[3 if board.turn else 2], None, board.ply()))
    assert outcome == ("1-0", "checkmate")


def test_the_gains_of_moves_add_up_to_the_evaluation():
    board = DuelBoard("r3k3/1P6/8/3pP3/8/2n5/1B6/4K3 w - d6 0 2")
    evaluation = Evaluation(board)
    for move in [*board.legal_moves, *map(LostAttack.of, board.generate_legal_captures())]:
        expected = evaluation.material(board) + evaluation.gain(board, move)
        board.push(move)
        assert -evaluation.material(board) == expected
        board.pop()


def test_under_regicide_even_level_1_minds_a_check():
    board = RegicideBoard("rnbqk1nr/pppp1ppp/8/4p3/1b1P4/8/PPP1PPPP/RNBQKBNR w - - 0 3")
    for seed in range(4):
        board.push(choose_move(board, STRENGTHS[1], None, seed))
        assert not board.exposed_king_mask()
        board.pop()
