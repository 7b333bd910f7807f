"""What a Lichess player does at the board without thinking, with a real mouse and keyboard."""

import chess
import numpy as np
import pygame
import pytest

from chess_rules.chess960 import start_fen
from fpschess.match.options import Options
from fpschess.match.state import Company
from fpschess.render.flat.canvas import Rect
from fpschess.render.things.board import lined_up
from fpschess.ui import theme
from fpschess.ui.board.panel import layout_of
from fpschess.ui.screens.connect.table import open_local
from fpschess.wiring.local import LocalPlan

pytestmark = pytest.mark.real_input

OFF_THE_BOARD = (20, 200)


def played(window, guest, moves):
    """The window has White."""
    for move in moves.split():
        count = len(window.table.view.entries)
        if window.table.view.turn == "white":
            window.move(move[:2], move[2:])
        else:
            guest.type(move)
        window.until(lambda count=count: len(window.table.view.entries) > count, move)
        window.settle()


def board_of(window):
    return window.app.screen._game.board


def share_of(window, color, rect):
    """How much of that part of the screen has that colour."""
    x, y, width, height = (round(each * window.app.ui.canvas.scale) for each in rect)
    part = window.pixels()[y : y + height, x : x + width]
    return (np.abs(part - np.array(color[:3]) * 255).max(axis=2) < 6).mean()


def around(window, square, side=30):
    return Rect(*window.square(square, 0), 0, 0).centred(side, side)


def place_of(window, text):
    """Where it is drawn in the next frame."""
    canvas, places = window.app.ui.canvas, []
    draw = canvas.text

    def noting(each, at, *rest):
        places.extend([at] * each.startswith(text))
        return draw(each, at, *rest)

    canvas.text = noting
    window.step()
    canvas.text = draw
    return places[0]


def test_keys_buttons_and_the_list_step_back_and_a_new_move_returns(window, game, size):
    guest = game(duel="off")
    played(window, guest, "e2e4 e7e5 g1f3")
    present = window.scene.casters
    window.key("Left")
    window.see("Looking back: 1… e5")
    window.settle()
    window.pixels(f"past-{size}")
    assert window.scene.casters != present
    assert share_of(window, theme.PAST, Rect(0, 100, 4, 300)) > 0.9
    for act, name, move in (
        (window.key, "Home", "Start"),
        (window.click, "right", "1. e4"),
        (window.click, "first", "Start"),
        (window.click_at, place_of(window, "e5"), "1… e5"),
    ):
        act(name)
        assert window.shows(f"Looking back: {move}")
    guest.type("Nc6")
    window.see("Your move")
    assert not window.shows("Looking back")


def test_no_piece_moves_in_the_past_and_a_click_esc_or_a_duel_returns(window, game):
    guest = game()
    played(window, guest, "e2e4 d7d5")
    window.key("Left")
    assert window.shows("It is your move.")
    window.drag(window.square("d2"), window.square("d4"))
    assert (window.shows("Looking back"), len(window.table.view.entries)) == (False, 2)
    window.key("Up")
    window.key("Escape")
    assert window.shows("Your move")
    assert not window.shows("Back to the game")
    played(window, guest, "d2d4")
    window.key("Up")
    guest.type("dxe4")
    window.see("Pawn attacks Pawn")
    assert not board_of(window).is_looking_back


def test_after_the_game_the_left_arrow_leaves_the_result_and_the_king_stands_again(window, game):
    guest = game(duel="off")
    played(window, guest, "f2f3 e7e5")
    before = window.scene.casters
    played(window, guest, "g2g4 d8h4")
    window.see("You lose")
    window.key("Left")
    window.key("Left")
    window.settle()
    assert window.shows("Looking back: 1… e5")
    assert window.scene.casters == before
    window.key("End")
    window.click("What next?")
    window.see("You lose")


def test_the_right_button_draws_on_the_board_and_looks_around_beside_it(window, game, size):
    guest = game()
    home, green, red = window.scene.camera, *theme.PENS[:2]
    window.drag(window.square("e2"), window.square("e5"), button=3)
    window.key("Left Ctrl", pygame.KEYDOWN)
    window.drag(window.square("b5"), window.square("b5"), button=3)
    window.key("Left Ctrl", pygame.KEYUP)
    window.pixels(f"sketch-{size}")
    assert share_of(window, green, around(window, "e4")) > 0.2
    assert share_of(window, red, around(window, "b5", 70)) > 0.05
    assert (window.scene.camera, guest.named("move")) == (home, [])
    window.drag(window.square("e2"), window.square("e5"), button=3)
    assert list(board_of(window).display.sketch.shapes) == [(chess.B5, chess.B5)]
    window.click_at(window.square("d4"))
    assert share_of(window, red, around(window, "b5", 70)) == 0

    window.point(OFF_THE_BOARD)
    window.mouse(pygame.MOUSEBUTTONDOWN, 3)
    window.do("mousemove_relative", 60, 0)
    window.mouse(pygame.MOUSEBUTTONUP, 3)
    assert window.scene.camera.yaw < -0.01
    assert not board_of(window).display.sketch.shapes


def test_a_right_click_drops_a_premove_and_draws_nothing(window, game):
    played(window, game(), "e2e4")
    window.move("d2", "d4")
    assert board_of(window).hand.premove
    window.drag(window.square("a4"), window.square("a4"), button=3)
    assert (board_of(window).hand.premove, board_of(window).display.sketch.shapes) == (None, {})


def test_the_key_still_looks_around_and_the_arrows_orbit_with_ctrl(window, game):
    game()
    home = window.scene.camera
    window.key("L")
    window.do("mousemove_relative", 60, 0)
    assert window.scene.camera.yaw < -0.01
    window.key("R")
    window.until(lambda: window.scene.camera == home)
    window.key("Left", pygame.KEYDOWN)
    assert window.scene.camera == home
    window.key("Left Ctrl", pygame.KEYDOWN)
    window.until(lambda: window.scene.camera.position[0] < -1)


def test_the_flat_board_tells_every_piece_apart_plays_and_is_remembered(window, game, size):
    guest = game(duel="off", fen="4k3/8/8/8/8/8/P1N1B1R1/Q1K5 w - - 0 1")
    solid = window.scene.camera
    window.key("T")
    pixels, scale = window.pixels(f"flat-{size}"), window.app.ui.canvas.scale
    reach = round(abs(window.square("b1", 0)[0] - window.square("a1", 0)[0]) * scale * 0.45)
    centres = (
        [round(each * scale) for each in window.square(name, 0)]
        for name in ("a2", "c2", "e2", "g2", "a1", "c1")
    )
    shapes = [pixels[y - reach : y + reach, x - reach : x + reach].min(axis=2) > 235 for x, y in centres]
    for index, one in enumerate(shapes):
        assert all((one ^ other).sum() > 0.25 * (one | other).sum() for other in shapes[:index])
    window.drag(window.square("e2", 0), window.square("b5", 0))
    assert guest.wait_for("move")["uci"] == "e2b5"
    window.key("F")
    assert window.square("a1")[0] > window.square("h1")[0]
    assert window.app.settings.picture.flat_board
    window.key("R")
    window.key("T")
    window.until(lambda: window.scene.camera == solid, "the solid board again")


def test_a_duel_starts_from_the_flat_board_and_comes_back_to_it(window, game):
    game("--bot", 5, fen="4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1", handicap=(10, 500))
    window.key("T")
    flat = window.scene.camera
    window.move("e4", "d5")
    window.see("Pawn attacks Pawn")
    window.pixels("flat-challenge")
    window.see("when you are ready")
    window.key("Enter")
    window.key("Left", pygame.KEYDOWN)  # it turns the aim, and must not step back afterwards
    window.see("You lose the duel")
    window.until(lambda: window.scene.camera == flat and window.shows("Takeback"))
    assert share_of(window, theme.LIGHT_SQUARE, around(window, "b3")) == 1
    assert not board_of(window).is_looking_back


def test_a_click_reaches_the_pawn_and_the_target_behind_the_king(window, game):
    guest = game(duel="off")
    over_the_king = window.square("e1", 1.35)
    assert abs(over_the_king[1] - window.square("e2", 0)[1]) < 20
    window.click_at(over_the_king)
    assert board_of(window).hand.selected == chess.E2
    window.click_at(window.square("e4"))
    window.until(lambda: window.table.view.entries)
    played(window, guest, "e7e5")
    window.click_at(over_the_king)  # with nothing behind it, that is the king, and no move
    assert (board_of(window).hand.selected, len(guest.named("move"))) == (chess.E1, 2)
    window.click_at(window.square("g1"))
    window.click_at(over_the_king)
    assert guest.wait_for("move", 3)["san"] == "Ne2"


def test_what_is_typed_quickly_or_still_held_never_steers(window, game):
    guest = game(color="black")
    guest.type("e4")
    window.see("Your move")
    window.settle()
    home = window.scene.camera
    window.type("\rNf6\r")
    assert guest.wait_for("move", 2)["san"] == "Nf6"
    window.type("cfirst flat\r")
    assert guest.wait_for("chat")["text"] == "first flat"
    window.key("C")
    window.key("W", pygame.KEYDOWN)
    window.key("Enter")
    window.step(10)
    window.settle()
    assert (window.scene.camera, window.app.settings.picture.flat_board) == (home, False)


def test_nothing_behind_the_question_of_a_promotion_can_be_pressed(window, game):
    game(fen="7k/P7/8/8/8/8/4P3/4K3 w - - 0 1")
    window.move("a7", "a8")
    assert set(window.app.ui.rects) == {"queen", "rook", "bishop", "knight", "Cancel"}


def test_the_name_plates_follow_a_flip_and_reset_brings_ones_own_side_back(window, game):
    game(color="black")
    home, heights = window.scene.camera, []
    for key in ("F", "R"):
        window.key(key)
        heights.append(place_of(window, "Player")[1])
    window.until(lambda: window.scene.camera == home)
    assert heights[0] < window.app.ui.screen.height / 2 < heights[1]


def test_the_capture_card_gives_the_chance_in_true_colours_and_clear_of_the_chat(window, game, size):
    game(fen="4k3/8/2n5/4p3/8/5N2/4R3/4R1K1 w - - 0 1", loadout="champions")
    window.click_at(window.square("e2"))
    window.point(window.square("e5"))
    window.pixels(f"stakes-{size}")
    assert window.shows("Chance to win about 80%")
    for label, color in (("+30% from", theme.WHITE_PIECE), ("+15% from", theme.BLACK_PIECE)):
        x, y = place_of(window, label)
        assert share_of(window, color, Rect(x, y + 12, 22, 22)) > 0.08
    assert place_of(window, "Lose, and your rook")[1] < place_of(window, "Connected.")[1] - 30


def test_a_notice_stands_beside_the_board(window, game, size):
    game()
    window.type("\re5\r")
    window.see("not a legal move")
    window.pixels(f"notice-{size}")
    assert layout_of(window.app.ui.screen).moves.contains(place_of(window, "e5 is not"))


def test_the_balance_is_a_number_and_every_fallen_piece_is_in_sight(window, game, size):
    guest = game(duel="off")
    played(window, guest, "e2e4 d7d5 e4d5 d8d5 b1c3 d5g2 f1g2")
    window.pixels(f"spoils-{size}")
    assert place_of(window, "+8")[1] > window.app.ui.screen.height / 2
    fallen = [piece for piece in chess.Board().piece_map().values() if piece.piece_type != chess.KING]
    screen = window.app.ui.screen
    for _, (x, y, z), _ in lined_up(fallen, is_white_side=True):
        outer = window.scene.camera.project((x * 1.04, y, z), screen[2:])
        assert 0 < outer[0] < screen.width * (1 - window.scene.covered)


def test_in_chess960_the_king_is_dragged_to_its_rook_and_the_bot_plays_on(window):
    open_local(window.app, LocalPlan(Options(fen=start_fen(3), chess960=True, duel="off"), Company("bot", 1)))
    table = window.app.screen.table
    window.see("Your move")
    window.click_at(window.square("f1"))
    window.pixels("chess960-castling")
    assert ("castle", chess.G1) in board_of(window).hand.marks()
    window.drag(window.square("f1"), window.square("g1", 0))
    window.until(lambda: len(table.view.entries) == 2)
    assert table.view.entries[0].san == "O-O"
