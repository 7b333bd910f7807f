"""The start and the end of a game: the moment on the board, and the result beside it."""

import chess
import pytest
from pyglm import glm

from fpschess.match import messages as m
from fpschess.render.things.finale import way_to_fall
from tests.support.window.staging import Staged

FOOLS_MATE = "f3", "e5", "g4", "Qh4"


def kings_upright(window):
    """Whether each king on the table stands, White's first."""
    kings = sorted((each.instance for each in window.scene.casters if each.mesh == "king"), key=_darkness)
    return [glm.mat4.from_bytes(each[:64])[1].y > 0.5 for each in kings]


def _darkness(instance):
    return -glm.vec4.from_bytes(instance[64:80]).x


@pytest.mark.parametrize(
    ("seat", "title", "sound", "result"),
    [
        ("defender", "Victory!", "victory", "You win"),
        ("attacker", "Defeat", "lost", "You lose"),
        ("spectator", "Victory for Guest", "victory", "Black wins Guest"),
    ],
)
def test_the_beaten_king_topples_before_the_result_and_the_board_then_rests(
    window, seat, title, sound, result
):
    stage = Staged(window)
    assert window.sounds.count(("start",)) == 1
    stage.sit_at(stage.seat(seat))
    stage.play(*FOOLS_MATE)
    home = window.scene.camera
    assert kings_upright(window) == [True, True]
    stage.run(1.6)
    assert (window.shows(title), window.shows(result), window.sounds[-1]) == (True, False, (sound,))
    assert (kings_upright(window), window.scene.camera != home) == ([False, True], True)
    assert bool(window.scene.actors) == (sound == "victory"), "confetti"
    stage.see(result)
    stage.until(lambda: not window.scene.is_moving, limit_s=2)
    assert (kings_upright(window), window.scene.camera) == ([False, True], home)


def test_a_key_skips_to_the_result_and_does_nothing_more(window):
    stage = Staged(window)
    stage.play(*FOOLS_MATE)
    stage.run(0.6)
    window.key("Enter")
    stage.run(0.2)
    assert (window.shows("You lose"), stage.view.game.offer, window.scene.is_moving) == (True, None, False)
    window.key("Escape")
    assert window.shows("Game over")


def test_reduced_motion_shows_the_fallen_king_in_a_still_picture(window):
    window.app.launcher.settings.change("picture", reduced_motion=True)
    stage = Staged(window, color="black")
    stage.play(*FOOLS_MATE)
    home = window.scene.camera
    stage.run(0.5)
    assert (window.shows("Victory!"), kings_upright(window)) == (True, [False, True])
    assert (window.scene.camera, window.scene.actors, window.scene.is_moving) == (home, (), False)


def test_a_draw_leaves_both_kings_standing(window):
    stage = Staged(window, fen="7k/8/5K2/8/8/8/8/6Q1 w - - 0 1")
    stage.play("Qg6")
    stage.see("Honours even")
    stage.see("See the board")
    assert (kings_upright(window), window.sounds[-1]) == ([True, True], ("drawn",))


def test_a_king_that_fell_in_a_duel_lies_on_the_board_and_nowhere_else(window):
    stage = Staged(window, levels=(None, 5), fen="4k3/7p/8/8/8/8/4r2P/4K3 w - - 0 1")
    stage.play("Kxe2")
    stage.see("See the board")
    assert kings_upright(window) == [False, True]


@pytest.mark.parametrize("size", [(800, 600), (1280, 720)])
def test_the_result_tallies_the_duels_and_leaves_the_board_as_bright_as_it_was(window, size):
    window.resize(size)
    stage = Staged(window)
    stage.play("e4", "d5")
    for capture in ("exd5", "Qxd5"):
        stage.play(capture)
        stage.until(lambda: stage.view.game.duel is None)
    stage.simulation.intend(stage.simulation.guest, m.Resign())
    stage.see("See the board")
    stage.until(lambda: not window.scene.is_moving)
    attack, defence = (ply.tallies[side] for side, ply in enumerate(stage.view.game.plies[2:]))
    shots, hits = attack.shots + defence.shots, attack.hits + defence.hits
    assert window.shows(f"You 2 {hits} of {shots} {hits / shots:.0%} Guest 0 0 of 0 –")
    assert window.shows("Pawn beat queen move 2 Pawn beat pawn move 2")
    board = slice(100, size[1] - 60), slice(0, size[0] * 7 // 10)
    beside_result = window.pixels()[board]
    window.key("Escape")
    assert (window.pixels()[board] == beside_result).all()


def test_a_king_falls_where_there_is_room():
    assert way_to_fall(chess.E4, {chess.F4}) == (-1, 0)
    assert way_to_fall(chess.E1, chess.Board().piece_map())[1] > 0
