import chess
import pytest

from chess_rules.board import LostAttack, Variant
from chess_rules.chess960 import POSITIONS, start_fen, start_number
from chess_rules.evaluation import Evaluation
from chess_rules.notation.moves import parse_move
from chess_rules.notation.positions import parse_start
from chess_rules.search import STRENGTHS, choose_move

CHESS960 = Variant(is_chess960=True)
OPEN_RANKS = "rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w {} - 0 1"


def test_the_positions_go_by_their_usual_numbers():
    assert [start_fen(number)[:8] for number in (0, 518, 959)] == ["bbqnnrkr", "rnbqkbnr", "rkrnnqbb"]
    assert [start_number(start_fen(number)) for number in range(POSITIONS)] == list(range(POSITIONS))
    assert start_number(OPEN_RANKS.format("KQkq")) is None


@pytest.mark.parametrize(
    ("text", "is_chess960", "castling"),
    [
        (start_fen(0), True, "KQkq"),
        (OPEN_RANKS.format("GAga"), True, "KQkq"),
        (f"lichess.org/analysis/chess960/{OPEN_RANKS.format('Kq').replace(' ', '_')}", True, "Kq"),
        (f'[Variant "Chess960"] [FEN "{OPEN_RANKS.format("KQ")}"]', True, "KQ"),
        (OPEN_RANKS.format("KQkq"), False, "-"),
        (chess.STARTING_FEN.replace("KQkq", "HAha"), False, "KQkq"),
    ],
)
def test_a_pasted_position_is_chess960_only_where_it_shows_that(text, is_chess960, castling):
    board = parse_start(text, Variant())
    assert (board.chess960, board.castling_xfen()) == (is_chess960, castling)


@pytest.mark.parametrize(
    ("typed", "rank"), [("O-O", "R4RK1"), ("b1g1", "R4RK1"), ("b1a1", "2KR2R1"), ("Kc1", "R1K3R1")]
)
def test_castling_is_typed_as_usual_or_as_the_king_to_its_rook(typed, rank):
    board = CHESS960.board(OPEN_RANKS.format("KQkq"))
    board.push(parse_move(board, typed))
    assert board.board_fen().endswith(rank)


def test_a_rook_that_falls_in_its_own_attack_takes_its_castling_right_along():
    board = CHESS960.board("rk4r1/8/8/8/8/8/8/RK4R1 w KQkq - 0 1")
    board.push(LostAttack(chess.G1, chess.G8))
    assert board.castling_xfen() == "Qkq"


def test_the_bot_does_not_take_castling_for_the_gain_of_a_rook():
    board = CHESS960.board("1k6/pppppppp/8/8/3n4/4P3/PPPP1PPP/RK4R1 w KQ - 0 1")
    assert abs(Evaluation(board).gain(board, board.parse_san("O-O"))) < 100
    assert board.san(choose_move(board, STRENGTHS[3], None, seed=1)) == "exd4"


def test_the_bot_finds_a_mate_that_only_castling_gives():
    board = CHESS960.board("2rkr3/2p1p3/8/8/8/8/8/RK6 w Q - 0 1")
    assert board.san(choose_move(board, STRENGTHS[3], None, seed=1)) == "O-O-O#"
