"""A game in a real window, against a real headless guest."""

import math
import time

import numpy as np
import pygame
import pytest

from battle.arena.geometry import angles_to
from battle.arena.sight import eye, trace_shot
from chess_rules.clocks import TimeControl
from fpschess.ui.devices.actions import RADIANS_PER_COUNT

PAWNS = "4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1"


def played(window, guest, count):
    window.until(lambda: len(guest.named("move")) >= count and len(window.table.view.entries) >= count)
    window.step(2)
    window.until(lambda: not window.scene.is_moving)
    return guest.named("move")[count - 1]["uci"]


def color_at(window, pixels, square, aside=0.0):
    (x, y), (next_x, _) = window.square(square, 0), window.square("b" + square[1], 0)
    width = abs(next_x - window.square("a" + square[1], 0)[0])
    return pixels[round(y), round(x + aside * width)]


def test_legal_moves_the_last_move_and_check_are_drawn_on_their_squares(window, game):
    guest = game(fen="4k3/8/8/8/8/8/r6P/4K3 b - - 0 1")
    guest.type("Ra1")
    played(window, guest, 1)
    window.click_at(window.square("e1"))
    pixels = window.pixels("check")
    for square, is_legal in (("d2", True), ("f2", True), ("f1", False), ("e3", False)):
        red, green, _ = color_at(window, pixels, square)
        assert (green > red + 30) == is_legal
    assert color_at(window, pixels, "a2")[2] < color_at(window, pixels, "c2")[2] - 25
    assert color_at(window, pixels, "e1", 0.42)[0] > color_at(window, pixels, "g1", 0.42)[0]
    assert window.shows("Check!")
    assert ("check",) in window.sounds


def test_dragging_a_premove_a_typed_move_and_a_promotion(window, game):
    guest = game(fen="7k/P7/8/8/8/8/4P3/4K3 w - - 0 1")
    window.point(window.square("e2"))
    window.mouse(pygame.MOUSEBUTTONDOWN)
    window.point(window.square("e4", 0))
    window.mouse(pygame.MOUSEBUTTONUP)
    assert played(window, guest, 1) == "e2e4"
    window.move("e4", "e5")
    guest.type("Kh7")
    assert played(window, guest, 3) == "e4e5"
    guest.type("Kh6")
    played(window, guest, 4)
    camera = window.scene.camera
    window.key("Enter")
    window.type("never mind")
    window.key("Escape")
    window.key("Enter")
    window.key("D")
    window.type("Kd1")
    window.key("Enter")
    assert (played(window, guest, 5), window.scene.camera) == ("e1d1", camera)
    guest.type("Kh5")
    played(window, guest, 6)
    window.move("a7", "a8")
    window.pixels("promotion")
    window.click("rook")
    assert played(window, guest, 7) == "a7a8r"


def test_the_camera_flies_looks_flips_and_comes_home(window, game):
    game()
    home = window.scene.camera
    for key, axis, sign in (("W", 2, -1), ("D", 0, 1), ("Space", 1, 1), ("Left Shift", 1, -1)):
        start = window.scene.camera.position[axis]
        window.key(key, pygame.KEYDOWN)
        window.until(
            lambda axis=axis, sign=sign, start=start: (
                (window.scene.camera.position[axis] - start) * sign > 0.5
            )
        )
        window.key(key, pygame.KEYUP)
    window.point((5, 5))
    window.mouse(pygame.MOUSEBUTTONDOWN, 3)
    window.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(100, 0))
    window.step()
    assert window.scene.camera.yaw == pytest.approx(-100 * 4 * RADIANS_PER_COUNT)
    window.mouse(pygame.MOUSEBUTTONUP, 3)
    window.key("R")
    window.until(lambda: window.scene.camera == home)
    window.key("F")
    window.key("T")
    window.until(lambda: not window.scene.is_moving)
    window.pixels("top")
    assert window.square("a1") > window.square("h1")


def test_a_takeback_and_a_confirmed_resignation(window, game):
    guest = game("--bot", 1, clock=TimeControl(59, 0), duel="off")
    window.move("e2", "e4")
    played(window, guest, 2)
    window.click("Takeback")
    window.see("No moves yet")
    window.move("d2", "d4")
    window.until(lambda: len(window.table.view.entries) == 2)
    window.click("panel resign")
    window.click("Play on")
    window.click("panel resign")
    window.click("Resign")
    window.see("You lose")
    window.pixels("result")
    assert window.shows("Score: 0 for you, 1 for Guest")
    assert ("lost",) in window.sounds


def test_an_offer_is_answered_and_closing_the_window_asks_first(window, game):
    guest = game()
    guest.type("/draw")
    window.see("Guest offers a draw")
    window.pixels("offer")
    window.click("Decline")
    assert guest.wait_for("declined")["by"] == "white"
    window.key("Slash")
    window.type("resign")
    window.key("Enter")
    window.click("Play on")
    window.post(pygame.QUIT)
    window.click("Stay")
    window.post(pygame.QUIT)
    window.see("Leave this game?")
    window.pixels("leave")
    window.click("Keep for later")
    assert window.app.screen is None
    assert guest.wait_for("suspended")["id"] == window.table.view.game.id


def test_an_absence_is_shown_and_the_game_is_continued_from_the_menu(window, game, join):
    guest = game()
    window.move("e2", "e4")
    played(window, guest, 1)
    time.sleep(5)  # a window that stands still drops nothing
    window.key("F3")
    window.see("Route direct")
    assert guest.named("paused") == []
    guest.kill()
    window.see("seconds to come back")
    window.pixels("paused")
    window.click("Keep for later")
    window.click("Continue with Guest")
    window.see("They can rejoin at")
    join(window.address).type("e5")
    window.see("Your move")


def outline_of(pixels):
    red, green, blue = pixels.transpose(2, 0, 1)
    rows, columns = np.nonzero((red > 230) & (green < 80) & (blue < 70))
    return np.array([columns.min(), rows.min(), columns.max(), rows.max()])


def test_the_opponent_is_drawn_where_shots_find_it_and_only_a_fresh_press_fires(window, game):
    guest = game(fen=PAWNS, arena="courtyard")
    window.click_at(window.square("e4"))
    window.point(window.square("d5"))
    assert window.shows("Lose, and your pawn falls")
    window.mouse(pygame.MOUSEBUTTONDOWN)  # and stays down
    window.see("when you are ready (13)")
    window.pixels("briefing")
    window.key("Enter")
    window.key("A", pygame.KEYDOWN)
    window.until(lambda: window.table.view.duel.own[-1].x < -14.4)
    window.key("A", pygame.KEYUP)
    samples = window.table.view.duel
    own, other = samples.own[-1], samples.other.states[-1]
    window.post(
        pygame.MOUSEMOTION, pos=(0, 0), rel=(-angles_to(eye(own), eye(other))[0] / RADIANS_PER_COUNT / 4, 0)
    )
    window.app.launcher.settings.change("picture", quality="medium")
    window.app.launcher.settings.change("aim", field_of_view=60, crosshair="dot")
    window.step(2)
    assert guest.named("shot") == []

    pixels, camera, size = window.pixels("duel"), window.scene.camera, window.app.window.size
    hits = [
        (x, y)
        for x in range(600, 680)
        for y in range(330, 420)
        if trace_shot(
            samples.duel.terrain, own, *angles_to((0, 0, 0), camera.ray((x, y), size)), other
        ).is_hit
    ]
    assert outline_of(pixels[300:450, 560:720]) + [560, 300] * 2 == pytest.approx(
        [*np.min(hits, axis=0), *np.max(hits, axis=0)], abs=7
    )

    window.key("E", pygame.KEYDOWN)  # holding keeps firing
    window.see("You win the duel")
    assert [name for name, *_ in window.sounds].count("hit") == 5
    window.see("Guest to move")


def test_the_others_shots_are_heard_from_its_side_and_esc_frees_the_mouse(window, game):
    game("--bot", 5, fen=PAWNS, handicap=(500, 100))
    window.move("e4", "d5")
    window.see("when you are ready (13)")
    window.key("E")
    window.until(lambda: ("hurt", "duel") in window.sounds)
    window.pixels("hurt")
    window.sounds.clear()
    *_, pan = window.until(
        lambda: next((each for each in window.sounds if each[0] == "blaster" and each[2] < 1), None)
    )
    other = window.table.view.duel.at(window.app.now).scene.other
    assert pan == pytest.approx(
        math.sin(window.scene.camera.yaw - angles_to(window.scene.camera.position, eye(other))[0]), abs=0.15
    )
    assert window.app.wants_mouse
    window.key("Escape")
    assert not window.app.wants_mouse


def test_clicks_meant_as_shots_do_not_answer_a_dialog_that_opens_by_itself(window, game):
    guest = game()
    guest.kill()

    def keep_clicking():
        window.click_at(getattr(window.app.ui.rects.get("Keep for later"), "centre", (5, 300)))
        return window.shows("28 seconds to come back")

    window.until(keep_clicking)
    assert not window.table.has_ended


def test_a_double_click_does_not_press_what_its_first_click_brought_up(window, game):
    game()
    window.key("Escape")
    resign = window.app.ui.rects["menu resign"]
    window.click_at(at := (resign.right - 20, resign.centre[1]))
    assert window.app.ui.rects["Resign"].contains(at)
    window.click_again()
    window.click_again(3)
    assert window.shows("Resign?")
    window.click_at(at)
    window.see("You lose")


def test_keys_struck_before_a_slow_frame_opens_the_command_box_are_not_lost(window, game):
    guest = game()
    for key, scancode, text in (
        (pygame.K_RETURN, 40, "\r"),
        (pygame.K_e, 8, "e"),
        (pygame.K_4, 33, "4"),
        (pygame.K_RETURN, 40, "\r"),
    ):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            window.post(kind, key=key, scancode=scancode, mod=0, unicode=text)
    assert played(window, guest, 1) == "e2e4"
