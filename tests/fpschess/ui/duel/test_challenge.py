"""The way from the board into a duel."""

import pygame
import pytest

from fpschess.match.duels.stretch import CHALLENGE_S, COUNTDOWN_S
from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.protocol import features
from fpschess.ui import theme
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.briefing import draw_briefing
from fpschess.ui.duel.intro import IN_CONTROL_S, Intro
from tests.support.window.staging import FRAME_S, Staged


@pytest.fixture
def arrow(window):
    """The strokes of this frame's arrow: the shaft, then its barbs."""
    strokes, canvas = [], window.app.ui.canvas
    line, begin = canvas.line, canvas.begin
    canvas.begin = lambda scale: strokes.clear() or begin(scale)

    def noting_line(start, end, color, width=2):
        strokes.extend([(start, end)] * (color == theme.ARROW))
        line(start, end, color, width)

    canvas.line = noting_line
    return strokes


@pytest.fixture
def without_extra_time(monkeypatch):
    """As with a player of release 0.1.0."""
    monkeypatch.setattr(features, "FEATURES", tuple(set(features.FEATURES) - {features.TACTICS}))


def time_while(stage, condition):
    began = stage.simulation.now
    stage.until(lambda: not condition())
    return stage.simulation.now - began


def is_in_the_eyes(window):
    return window.scene.camera.position[1] < 2 and window.shows("Your white")


@pytest.mark.parametrize("duel", ["arena", "pong"])
@pytest.mark.parametrize("seat", ["attacker", "defender", "spectator"])
def test_everyone_sees_an_arrow_from_the_attacker_to_the_defender_first(window, arrow, duel, seat):
    stage = Staged(window, duel=duel)
    stage.sit_at(stage.seat(seat))
    stage.play("e4", "d5")
    home = window.scene.camera
    stage.play("exd5")
    stage.run(1.0)
    (tail, tip), *_ = arrow
    assert tail == pytest.approx(window.square("e4"), abs=25)
    assert tip == pytest.approx(window.square("d5"), abs=25)
    assert (window.scene.camera, window.shows("Pawn attacks Pawn")) == (home, True)
    assert window.sounds.count(("challenge", "duel")) == 1
    stage.until(lambda: not arrow)
    assert not window.shows("when you are ready")


def test_a_camera_that_has_flown_off_comes_home_for_the_arrow(window):
    stage = Staged(window)
    home = window.scene.camera
    window.key("D", pygame.KEYDOWN)
    stage.until(lambda: window.scene.camera.position[0] > 8)
    window.key("D", pygame.KEYUP)
    stage.play("e4", "d5", "exd5")
    stage.run(1.0)
    assert window.scene.camera == home


def test_a_duel_that_follows_at_once_waits_for_the_ending_and_the_board(window, arrow):
    stage = Staged(window)
    stage.play("e4", "d5", "exd5")
    stage.see("You win the duel")
    stage.play("Qxd5")
    assert time_while(stage, lambda: window.shows("You win the duel")) > AFTERMATH_S - 0.2
    assert (window.shows("exd5"), window.shows("Queen attacks"), arrow) == (True, False, [])
    stage.see("Queen attacks Pawn")
    assert time_while(stage, lambda: arrow) > 1.2
    stage.until(lambda: is_in_the_eyes(window))
    assert stage.countdown_s > IN_CONTROL_S - FRAME_S


def test_without_extra_time_all_is_shown_briefly_and_the_player_is_in_control(
    window, arrow, without_extra_time
):
    stage = Staged(window)
    stage.play("e4", "d5")
    for capture in ("exd5", "Qxd5"):
        stage.play(capture)
        assert stage.countdown_s <= COUNTDOWN_S
        stage.until(lambda: arrow)
        assert time_while(stage, lambda: arrow) > 0.5
        stage.until(lambda: is_in_the_eyes(window))
        assert stage.countdown_s > IN_CONTROL_S - FRAME_S
        stage.see("the duel")


def test_a_seat_that_comes_into_a_running_fight_gets_no_arrow_no_dive_and_no_call(window, arrow):
    stage = Staged(window, levels=(None, None))
    stage.play("e4", "d5", "exd5")
    stage.until(lambda: stage.countdown_s < -2)
    window.sounds.clear()
    stage.sit_at(stage.simulation.host)
    stage.step()
    assert (is_in_the_eyes(window), arrow, window.sounds) == (True, [], [])


def test_reduced_motion_keeps_the_arrow_and_cuts_from_the_board_to_the_eyes(window, arrow):
    window.app.launcher.settings.change("picture", reduced_motion=True)
    stage = Staged(window)
    stage.play("e4", "d5", "exd5")
    first = list(arrow), window.scene.camera
    assert time_while(stage, lambda: (arrow, window.scene.camera) == first) > 1.0
    assert is_in_the_eyes(window)


def test_the_count_and_the_call_stand_on_a_dark_plate_below_the_middle(window):
    stage = Staged(window, levels=(None, None), arena="courtyard")
    stage.play("e4", "d5", "exd5")
    for countdown_s in (0.5, -0.1):
        stage.until(lambda at=countdown_s: stage.countdown_s < at)
        plate = window.pixels()[520:568, 612:668].max(axis=2)
        assert (plate < 50).mean() > 0.4
        assert (plate > 220).mean() > 0.08


def test_the_briefing_shows_seven_controls_whole_in_the_smallest_window(window):
    window.resize((800, 600))
    controls = [("WASD", "move"), ("Mouse / Arrows", "aim"), ("Left Mouse / E", "fire"), ("Space", "jump")]
    controls += [("Q / Right Mouse", "shield"), ("F / X", "sacrifice"), ("Esc", "free the mouse")]
    window.texts.clear()
    draw_briefing(window.app.ui, controls, "", "")
    assert window.texts[:14] == [text for control in controls for text in control]


def test_a_score_between_long_names_stands_whole_between_the_edge_and_the_panel(window, arrow, monkeypatch):
    score = "Wilhelmina Osterlindqvist  0 – 1  Bartholomew Featherstone"
    monkeypatch.setattr(Bout, "banner", score)
    window.resize((800, 600))
    stage, canvas, spans = Staged(window), window.app.ui.canvas, {}
    stage.play("e4", "d5", "exd5")
    stage.until(lambda: arrow)
    monkeypatch.setattr(
        canvas,
        "text",
        lambda text, at, style, *_: spans.setdefault(text, (at[0], canvas.width(text, style)))[1],
    )
    stage.step()
    middle, width = spans[score]
    assert (
        0 < middle - width / 2 < middle + width / 2 < window.app.ui.screen.width * (1 - window.scene.covered)
    )


def test_with_no_board_to_show_the_swoop_fills_the_time_of_the_challenge():
    intro = Intro({"swoop"}, 0.0)
    intro.advance(CHALLENGE_S, COUNTDOWN_S)
    assert 0.3 < intro.share("swoop") < 1
    intro.advance(CHALLENGE_S + 1, COUNTDOWN_S - 1)
    assert intro.share("swoop") == 1


def test_practice_draws_the_arena_unseen_before_its_duel(window):
    warmed = []
    window.app.renderer.warm_up = lambda *_: warmed.append(window.app.screen.table.view.game.duel)
    window.click("Practice")
    window.click("Start")
    window.see("Step out from behind your cover")
    assert warmed == [None]
