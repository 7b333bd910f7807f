"""What a duel leaves behind: keys still held, a winner in the air, a fallen king, and memory."""

import gc
import weakref

import pygame
import pytest
from pyglm import glm

from battle.duel import FIRE, JUMP
from fpschess.ui.board.panel import layout_of
from tests.support.window.duelling import Duelling
from tests.support.window.staging import Staged


def placements(things, mesh):
    return [glm.mat4.from_bytes(each.instance[:64]) for each in things if each.mesh == mesh]


def at_an_ending(window):
    stage = Staged(window)
    stage.play("e4", "d5")
    home = window.scene.camera
    stage.play("exd5")
    stage.see("You win the duel")
    return stage, home


@pytest.mark.parametrize(
    ("keys", "is_calm"), [(["W"], False), (["Left Ctrl", "Left"], False), (["Space"], True)]
)
def test_a_key_held_since_a_duel_steers_only_once_it_has_been_let_go(window, keys, is_calm):
    window.app.launcher.settings.change("picture", reduced_motion=is_calm)
    stage, home = at_an_ending(window)
    for key in keys:
        window.key(key, pygame.KEYDOWN)
    stage.run(4)
    assert window.scene.camera == home
    for key in keys:
        window.key(key, pygame.KEYUP)
        window.key(key, pygame.KEYDOWN)
    stage.run(0.2)
    assert window.scene.camera != home


@pytest.mark.parametrize("is_calm", [False, True])
def test_a_duels_tactic_and_ability_neither_flip_the_board_nor_take_the_mouse(window, is_calm):
    window.app.launcher.settings.change("picture", reduced_motion=is_calm)
    stage, home = at_an_ending(window)
    window.mouse(pygame.MOUSEBUTTONDOWN, button=3)
    stage.until(lambda: not window.shows("You win the duel"))
    for _ in range(3):
        window.key("F")
    stage.run(2)
    assert (window.scene.camera, window.app.wants_mouse) == (home, False)
    window.key("F")
    stage.run(2)
    assert window.scene.camera.position[2] == -home.position[2]


@pytest.mark.parametrize(
    ("fen", "capture", "levels"),
    [
        ("4k3/7p/8/8/8/8/4r2P/4K3 w - - 0 1", "Kxe2", (None, 5)),
        ("8/7p/8/4k3/8/8/4R2P/4K3 w - - 0 1", "Rxe5", (5, None)),
    ],
)
def test_a_king_that_fell_in_a_duel_is_there_once_and_whole_until_it_lies(window, fen, capture, levels):
    stage = Staged(window, levels=levels, fen=fen, rules="regicide")
    stage.play(capture)
    stage.see("The king falls")
    stage.see("REPLAY")
    stage.until(lambda: not window.shows("REPLAY"))
    for frame in range(30):
        sizes = [glm.length(each[1]) for each in placements(window.scene.casters, "king")]
        assert sizes == pytest.approx([1, 1], abs=0.01), frame
        stage.step()


@pytest.mark.parametrize("winner", ["white", "black"])
def test_a_winner_in_the_air_comes_down_in_the_ending(window, winner):
    duel = Duelling(window, "queen", "queen", loadout="classic")
    getattr(duel, winner).buttons = FIRE | JUMP
    duel.until(lambda: duel.view.aftermath)

    def height():
        if winner == "white":
            return window.scene.camera.position[1] - 1.65
        return placements(window.scene.actors, "queen")[0][3].y

    assert height() > 0.2
    duel.run(1.0)
    assert height() == pytest.approx(0, abs=0.06)


@pytest.mark.parametrize("size", [(800, 600), (1280, 720)])
@pytest.mark.parametrize("seat", ["attacker", "spectator"])
def test_pongs_card_covers_no_place_where_the_winner_can_stand(window, size, seat):
    window.resize(size)
    stage = Staged(window, duel="pong")
    stage.sit_at(stage.seat(seat))
    stage.play("e4", "d5", "exd5")
    stage.see("Settled by")
    stage.run(0.4)
    window.pixels(f"pong-ending-{seat}-{size[0]}")
    screen = window.app.ui.screen
    card = layout_of(screen).moves
    for x in (-3.6, 0, 3.6):
        for z in (-4.7, 4.7):
            left, top = window.scene.camera.project((x, 0.8, z), screen[2:])
            assert left < card.x or top > card.y + 200, (x, z)


def test_a_games_screen_is_freed_as_soon_as_it_is_left(window):
    stage, _ = at_an_ending(window)
    screen = weakref.ref(stage.game)
    gc.disable()
    try:
        stage.sit_at(stage.program)
        assert screen() is None
    finally:
        gc.enable()


def test_the_last_tables_referee_is_freed_when_the_next_game_begins(window):
    simulation = weakref.ref(Staged(window).simulation)
    gc.disable()
    try:
        Staged(window)
        assert simulation() is None
    finally:
        gc.enable()
