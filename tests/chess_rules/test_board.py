import random

import chess
import pytest

from chess_rules.board import BOARDS, DuelBoard, LostAttack, RegicideBoard
from chess_rules.outcome import Outcome, outcome_of_flag, outcome_on


def after_losing(fen, san, board_type=DuelBoard):
    board = board_type(fen)
    board.push(LostAttack.of(board.parse_san(san)))
    return board


def sans(board):
    return {board.san(move).rstrip("+#") for move in board.legal_moves}


@pytest.mark.parametrize("board_type", BOARDS.values())
@pytest.mark.parametrize(
    ("fen", "san", "after"),
    [
        (
            "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
            "exd5",
            "rnbqkbnr/ppp1pppp/8/3p4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2",
        ),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "exd6", "4k3/8/8/3p4/8/8/8/4K3 b - - 0 2"),
        ("1r2k3/P7/8/8/8/8/8/4K3 w - - 0 1", "axb8=Q", "1r2k3/8/8/8/8/8/8/4K3 b - - 0 1"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 5 9", "Rxh8", "r3k2r/8/8/8/8/8/8/R3K3 b Qkq - 0 9"),
        ("r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 5 9", "Rxa1", "4k2r/8/8/8/8/8/8/R3K2R w KQk - 0 10"),
        ("k3r3/8/8/8/8/8/4R3/4K3 w - - 0 1", "Rxe8", "k3r3/8/8/8/8/8/8/4K3 b - - 0 1"),
    ],
)
def test_a_lost_attack_removes_the_attacker_and_can_be_undone(board_type, fen, san, after):
    board = after_losing(fen, san, board_type)
    assert board.fen() == after
    board.pop()
    assert board.fen() == fen


def test_a_king_left_open_may_be_attacked_and_falls():
    board = after_losing("k3r3/8/8/8/8/8/4R3/4K3 w - - 0 1", "Rxe8")
    board.push_san("Rxe1")
    assert outcome_on(board) == Outcome("0-1", "king fell")
    assert not any(board.legal_moves)


def test_a_king_that_loses_its_own_attack_loses_the_game():
    assert outcome_on(after_losing("4k3/8/8/8/8/8/4p3/4K3 w - - 0 1", "Kxe2")) == Outcome("0-1", "king fell")


def test_with_both_kings_attacked_the_side_to_move_may_flee_block_or_attack():
    board = after_losing("k7/8/8/8/1b6/8/N7/R3K3 w - - 0 1", "Nxb4")
    assert sans(board) == {"Kb8", "Kb7", "Ba5", "Ba3", "Bxe1"}


def test_a_pinned_piece_may_attack_the_king():
    board = DuelBoard("1k6/8/8/8/1b6/8/8/1R2K3 b - - 0 1")
    assert {san for san in sans(board) if san.startswith("B")} == {"Bxe1"}
    assert board.is_legal(chess.Move.from_uci("b4e1"))


def test_it_is_no_mate_while_the_other_king_can_be_attacked():
    assert outcome_on(DuelBoard("R5k1/5ppp/8/8/8/5n2/8/4K3 b - - 0 1")) is None
    assert outcome_on(DuelBoard("R5k1/5ppp/8/8/8/5n2/8/3K4 b - - 0 1")) == Outcome("1-0", "checkmate")


def test_a_lone_bishop_that_attacks_the_king_is_material_enough():
    board = after_losing("k7/8/8/8/1b6/8/N7/4K3 w - - 0 1", "Nxb4")
    assert outcome_on(board) is None
    board.push(LostAttack.of(board.parse_san("Bxe1")))
    assert outcome_on(board) == Outcome.draw("insufficient material")


def test_regicide_allows_moving_into_check_but_not_castling_through_it():
    board = RegicideBoard("4kr2/8/8/8/8/8/8/R3K2R w KQ - 0 1")
    assert {"Kf1", "O-O-O"} <= sans(board)
    assert "O-O" not in sans(board)


@pytest.mark.parametrize(
    ("fen", "standard", "regicide"),
    [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", "checkmate", None),
        ("7k/5Q2/8/8/8/8/8/4K3 b - - 0 1", "stalemate", None),
        ("7k/8/8/8/8/8/8/4KN2 b - - 0 1", "insufficient material", None),
        ("7k/8/8/8/8/8/8/R3K3 b - - 100 80", "fifty moves", "fifty moves"),
        ("7k/8/8/8/8/8/8/R3K3 b - - 99 80", None, None),
    ],
)
def test_what_ends_a_game_under_each_rule_set(fen, standard, regicide):
    for board_type, reason in ((DuelBoard, standard), (RegicideBoard, regicide)):
        outcome = outcome_on(board_type(fen))
        assert (outcome and outcome.reason) == reason


def test_regicide_is_drawn_when_no_piece_can_move():
    assert outcome_on(RegicideBoard("7K/8/8/8/8/8/pppppppp/kbbbbbbb b - - 0 1")) == Outcome.draw("stalemate")


@pytest.mark.parametrize("board_type", BOARDS.values())
def test_the_third_repetition_draws_also_after_a_lost_attack(board_type):
    board = after_losing("rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2", "exd5", board_type)
    for san in ["Nf6", "Nf3", "Ng8", "Ng1"] * 2:
        assert outcome_on(board) is None
        board.push_san(san)
    assert outcome_on(board) == Outcome.draw("threefold repetition")
    assert isinstance(board.move_stack[0], LostAttack)


def test_a_flag_is_a_draw_only_where_the_other_side_could_never_win():
    bare_king = "7k/8/8/8/8/8/8/R3K3 w - - 0 1"
    assert outcome_of_flag(DuelBoard(bare_king), chess.WHITE).result == "1/2-1/2"
    assert outcome_of_flag(RegicideBoard(bare_king), chess.WHITE) == Outcome("0-1", "timeout")
    assert outcome_of_flag(DuelBoard(bare_king.replace(" w ", " b ")), chess.BLACK) == Outcome(
        "1-0", "timeout"
    )


def perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += perft(board, depth - 1)
        board.pop()
    return total


@pytest.mark.parametrize(
    ("board_type", "fen", "depth", "count"),
    [
        (DuelBoard, chess.STARTING_FEN, 4, 197_281),
        (DuelBoard, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 3, 97_862),
        (DuelBoard, "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43_238),
        (DuelBoard, "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9_467),
        (DuelBoard, "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
        (RegicideBoard, chess.STARTING_FEN, 4, 197_742),  # the known count of pseudo-legal paths
    ],
)
def test_perft(board_type, fen, depth, count):
    assert perft(board_type(fen), depth) == count


def moves_by_the_rules(board):
    """Worked out the slow way, on a plain board."""
    plain = chess.Board(board.fen(en_passant="fen"))
    if isinstance(board, RegicideBoard):
        return set(plain.pseudo_legal_moves)
    allowed = set()
    for move in plain.pseudo_legal_moves:
        attacks_king = plain.piece_type_at(move.to_square) == chess.KING
        plain.push(move)
        if attacks_king or not plain.is_attacked_by(plain.turn, plain.king(not plain.turn)):
            allowed.add(move)
        plain.pop()
    return allowed


@pytest.mark.parametrize("board_type", BOARDS.values())
@pytest.mark.parametrize("seed", range(15))
def test_random_games_with_lost_duels_keep_to_the_rules_and_undo(board_type, seed):
    chance, board, fens = random.Random(seed), board_type(), []
    while not outcome_on(board):
        moves = list(board.legal_moves)
        assert len(moves) == len(set(moves))
        assert set(moves) == moves_by_the_rules(board)
        fens.append(board.fen())
        move, before = chance.choice(moves), board.piece_map()
        if board.is_capture(move) and chance.random() < 0.5:
            board.push(LostAttack.of(move))
            del before[move.from_square]
            assert board.piece_map() == before
        else:
            board.push(move)
    assert board.copy().move_stack == board.move_stack
    for fen in reversed(fens):
        board.pop()
        assert board.fen() == fen
