import chess
import pygame
import pytest
from chess import A1, A7, A8, C1, D5, E1, E2, E4, E5, G1, H1

from chess_rules.board import DuelBoard
from fpschess.render.camera import Camera
from fpschess.render.things.board import centre_of, square_seen
from fpschess.ui.board.hand import Hand
from fpschess.ui.board.motion import GLIDE_S, Motion
from fpschess.ui.board.panel import clock_text
from fpschess.ui.text.editing import Editing


def hand_on(fen=chess.STARTING_FEN, may_move=True):
    hand = Hand(chess.WHITE, chess.Board())
    hand.look(DuelBoard(fen), may_move)
    return hand


def click(hand, square):
    return hand.press(square) or hand.release(square)


def test_two_clicks_or_one_drag_make_a_move_and_a_second_click_puts_the_piece_down():
    hand = hand_on()
    assert [click(hand, E2), click(hand, E4)] == [None, chess.Move(E2, E4)]
    assert [hand.press(E2), hand.release(E4)] == [None, chess.Move(E2, E4)]
    assert [click(hand, E2), click(hand, E2), click(hand, E4), click(hand, E2), click(hand, E5)] == [None] * 5
    assert hand.selected is None


@pytest.mark.parametrize(("target", "end"), [(G1, G1), (H1, G1), (C1, C1), (A1, C1)])
def test_the_king_castles_by_either_gesture(target, end):
    hand = hand_on("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1")
    click(hand, E1)
    assert click(hand, target) == chess.Move(E1, end)


@pytest.mark.parametrize(
    ("rank", "king", "target", "played"),
    [
        ("RK4R1", "b1", "g1", "b1g1"),
        ("RK4R1", "b1", "a1", "b1a1"),
        ("RK4R1", "b1", "c1", "b1c1"),  # a plain step, though castling would end there too
        ("RK5R", "b1", "g1", "b1h1"),
        ("R5KR", "g1", "h1", "g1h1"),
    ],
)
def test_in_chess960_the_king_castles_by_going_to_its_rook(rank, king, target, played):
    hand = Hand(chess.WHITE, chess.Board())
    hand.look(DuelBoard(f"4k3/8/8/8/8/8/8/{rank} w KQ - 0 1", chess960=True), may_move=True)
    click(hand, chess.parse_square(king))
    assert click(hand, chess.parse_square(target)).uci() == played


def test_chess960s_castling_can_be_a_premove():
    hand, fen = Hand(chess.WHITE, chess.Board()), "4k3/8/8/8/8/8/8/R4KR1 {} KQ - 0 1"
    hand.look(DuelBoard(fen.format("b"), chess960=True), may_move=False)
    hand.press(chess.F1)
    hand.release(G1)
    assert hand.look(DuelBoard(fen.format("w"), chess960=True), may_move=True) == chess.Move(chess.F1, G1)


def test_a_promotion_asks_but_a_premove_queens():
    fen = "4k3/P7/8/8/8/8/8/4K3 {} - - 0 1"
    now, early = hand_on(fen.format("w")), hand_on(fen.format("b"), may_move=False)
    assert [click(hand, square) for hand in (now, early) for square in (A7, A8)] == [None] * 4
    assert now.promoting.to_square == A8
    assert early.look(DuelBoard(fen.format("w")), True) == chess.Move(A7, A8, chess.QUEEN)


@pytest.mark.parametrize(("reply", "played"), [("d5", chess.Move(E4, D5)), ("d6", None)])
def test_a_premove_is_played_only_if_it_has_become_legal(reply, played):
    board = DuelBoard()
    board.push_san("e4")
    hand = hand_on(board.fen(), may_move=False)
    click(hand, E4)
    click(hand, D5)
    board.push_san(reply)
    assert (hand.look(board, True), hand.premove) == (played, None)


def test_a_click_picks_what_the_eye_sees_also_a_pawn_behind_a_king():
    pieces, camera = chess.Board().piece_map(), Camera.looking((0.5, 2.2, 9), (0.5, 0, 0))

    def seen(square, aside, height):
        x, _, z = centre_of(square)
        return square_seen(
            pieces,
            camera.position,
            camera.ray(camera.project((x + aside, height, z), (1280, 720)), (1280, 720)),
        )

    assert seen(E1, 0, 0.6) == seen(E2, 0, 0.3) == E1
    assert seen(E2, 0.24, 0.06) == E2  # beside the king's thin stem
    assert seen(E5, 0.45, 0) == E5


def test_castling_glides_both_pieces_and_ends_on_their_squares():
    board, motion = chess.Board("4k3/8/8/8/8/8/8/4K2R w K - 0 1"), Motion()
    motion.show(board.piece_map(), 0)
    board.push_san("O-O")
    motion.show(board.piece_map(), 10)
    assert [motion.placed(10 + GLIDE_S / 2)[square].at[0] for square in (G1, chess.F1)] == pytest.approx(
        [1.5, 2.5]
    )
    assert all(placed.at == centre_of(square) for square, placed in motion.placed(11).items())


def test_a_clock_shows_tenths_only_under_ten_seconds():
    assert list(map(clock_text, (600_000, 59_999, 10_000, 9_999, 0))) == [
        "10:00",
        "0:59",
        "0:10",
        "0:09.9",
        "0:00.0",
    ]


def test_text_is_edited_with_the_usual_keys_and_kept_to_its_limit():
    line = Editing("one two three", limit=16)
    line.strike(pygame.K_LEFT, pygame.KMOD_CTRL | pygame.KMOD_SHIFT)
    line.insert("3\n\x00four five six")
    assert line.text == "one two 3 four f"
    for key, modifiers in (
        (pygame.K_HOME, 0),
        (pygame.K_DELETE, pygame.KMOD_CTRL),
        (pygame.K_END, 0),
        (pygame.K_BACKSPACE, 0),
    ):
        line.strike(key, modifiers)
    assert line.text == " two 3 four "
