import math

import chess
import pygame
import pytest

from battle.arena import tuning
from battle.duel import FIRE, FORWARD, RIGHT, SIDES, wrapped
from chess_rules import mates
from fpschess.match.options import Options
from fpschess.match.protocol import features
from fpschess.match.state import Company
from fpschess.ui.devices.repeating import STEPS
from fpschess.ui.screens.connect.table import open_local
from fpschess.wiring.local import LocalPlan
from netcode.replica import Control
from tests.support.window.duelling import FRAME_S, OPEN, PILLAR, Duelling
from tests.support.window.pads import D_PAD
from tests.support.window.turning import Turning

PROMOTES = "7k/P7/8/8/8/8/7p/K7 w - - 0 1"


@pytest.fixture
def fight(window, plug):
    def begin(arena=OPEN, **options):
        pad, duel = plug(), Duelling(window, "pawn", "pawn", arena, "hands", handicap=(500, 500), **options)
        pad.step = lambda: duel.run(FRAME_S)
        pad.press("B")
        duel.until(lambda: duel.glimpse.countdown_s < 0)
        return pad, duel

    return begin


def last_command(duel):
    return next(each.command for each in reversed(duel.sent) if isinstance(each, Control))


def test_a_pad_moves_promotes_looks_back_and_reaches_the_buttons(window, plug, game):
    guest, pad = game(fen=PROMOTES), plug()
    board = window.app.screen._game.board
    pad.move(board, "a1", "a1")
    pad.press("A", "B")
    assert (board.hand.selected, window.app.screen._game.dialogs.asked) == (None, None)
    pad.move(board, "a7", "a8")
    pad.press("B")
    assert not window.shows("Promote to")
    pad.move(board, "a7", "a8")
    pad.go_to("knight")
    window.pixels("pad-promotion")
    pad.press("A")
    assert guest.wait_for("move")["uci"] == "a7a8n"
    window.until(lambda: board.stepper.ply == 1)
    pad.press("LB")
    assert window.shows("Press A to return")
    pad.press("A", "Back")
    pad.choose("chat")
    pad.type("gg!")
    pad.press("Start")
    assert guest.wait_for("chat")["text"] == "gg!"
    assert (window.app.ui.focus, board.is_looking_back) == (None, False)


def test_up_is_away_from_the_camera_on_a_flipped_and_a_flat_board(window, plug, game):
    game()
    pad, board = plug(), window.app.screen._game.board
    pad.press("Y", "LS", "D-pad Up", "D-pad Left")
    window.pixels("pad-flat")
    assert board.cursors[chess.WHITE] == chess.F1


def test_half_a_response_walks_at_half_speed_between_the_keys_ways(fight):
    pad, duel = fight()
    tilt = 0.16 + 0.82 * math.sqrt(0.5)
    pad.tilt(0, tilt * math.sin(0.4), tilt * math.cos(0.4))
    duel.run(0.7)
    own = duel.simulation.guest.view.duel.last.other
    assert math.hypot(own.vx, own.vz) == pytest.approx(tuning.CHAMPIONS["pawn"].speed_m_s / 2, abs=0.02)
    assert math.atan2(own.vx, -own.vz) == pytest.approx(0.4, abs=0.05)


def test_with_an_older_program_a_stick_has_eight_ways_and_no_assist(fight, monkeypatch):
    monkeypatch.setattr(features, "FEATURES", tuple(set(features.FEATURES) - {features.STICKS}))
    pad, duel = fight()
    pad.tilt(0, 0.4, 0.6)
    duel.run(0.1)
    assert (last_command(duel).buttons, duel.view.allows_aim_assist) == (FORWARD | RIGHT, False)


@pytest.mark.parametrize(
    ("arena", "is_allowed", "is_wanted", "share"),
    [(OPEN, True, True, 0.5), (PILLAR, True, True, 1), (OPEN, False, True, 1), (OPEN, True, False, 1)],
    ids=["in sight", "behind cover", "forbidden", "switched off"],
)
def test_the_aim_slows_only_over_an_enemy_in_sight_and_only_if_it_may(
    window, fight, arena, is_allowed, is_wanted, share
):
    window.app.launcher.settings.change("pad", aim_assist=is_wanted)
    pad, duel = fight(arena, aim_assist=is_allowed)
    before = last_command(duel).yaw
    pad.tilt(1, 0.57, 0)
    duel.run(FRAME_S)
    assert math.degrees(wrapped(before - last_command(duel).yaw)) == pytest.approx(
        40 * FRAME_S * share, rel=0.03
    )


@pytest.mark.parametrize("rumbles", [True, False])
def test_a_hit_rumbles_unless_that_is_switched_off(window, fight, rumbles):
    window.app.launcher.settings.change("pad", rumble=rumbles)
    pad, duel = fight()
    duel.black.buttons = FIRE
    duel.until(lambda: duel.heard("hurt"))
    assert bool(pad.rumbles) == rumbles


def test_over_the_network_a_fighter_whose_pad_goes_stands_and_the_keyboard_takes_over(window, fight):
    pad, duel = fight()
    pad.tilt(0, 1, 0)
    pad.hold("RT")
    duel.run(0.3)
    assert last_command(duel).buttons == RIGHT | FIRE
    pad.unplug()
    duel.run(0.3)
    assert (last_command(duel).buttons, duel.view.is_paused) == (0, False)
    assert window.shows("Player’s pad is gone. The keyboard takes over.")
    window.key("W", pygame.KEYDOWN)
    assert last_command(duel).buttons == FORWARD


def test_what_was_held_at_a_menu_does_nothing_in_the_duel_behind_it(window, fight):
    pad, duel = fight()
    pad.press("Start")
    assert window.shows("The game goes on meanwhile")
    pad.tilt(1, 1, 0)
    for button in ("RT", "RB", "A"):
        pad.hold(button)
        duel.run(0.1)
    assert not window.shows("The game goes on meanwhile")
    duel.run(0.5)
    assert last_command(duel)[:2] == (0, 0)


@pytest.mark.parametrize("is_in_use", [True, False])
def test_a_game_against_a_bot_pauses_when_the_pad_in_use_goes(window, plug, is_in_use):
    pad = plug()
    open_local(window.app, LocalPlan(Options(), Company("bot")))
    window.see("Your move")
    pad.press("D-pad Up")
    if not is_in_use:
        window.key("R")
    pad.unplug()
    window.step(3)
    assert (window.shows("Paused"), window.shows("Player’s pad is gone")) == (is_in_use, is_in_use)


def test_a_pad_steers_a_paddle(window, plug):
    pad, duel = plug(), Turning(window, "pong")
    duel.see("Fight!")
    pad.tilt(0, -0.7, 0)
    duel.run(0.4)
    gently = duel.view.duel.last.own.x
    pad.tilt(0, 0, 0)
    pad.hold("D-pad Right")
    duel.run(0.4)
    assert gently < 0 < -gently < duel.view.duel.last.own.x


def test_a_pad_drops_a_disc(window, plug):
    pad, duel = plug(), Turning(window, "four-in-a-row").begun()
    pad.press("D-pad Left", "D-pad Left", "A")
    duel.run(0.2)
    assert [(each.column, each.is_forced) for each in duel.state.drops] == [(1, False)]


def test_a_pad_shuffles_a_fleet_and_fires(window, plug):
    pad, duel = plug(), Turning(window, "sea-battle", levels=(None, 1), duels_only=1).begun()
    fleet = duel.state.fleets[0]
    pad.press("D-pad Up", "LB")
    window.pixels("pad-shipyard")
    assert duel.state.fleets[0] != fleet
    assert window.app.ui.focus is None
    pad.press("Y")
    duel.see("Fire into")
    pad.press("RT")
    duel.until(lambda: duel.state.fired_by(0), limit_s=2.5)


def test_two_pads_that_draw_in_one_frame_are_both_heard(window, plug):
    pads, duel = [plug(), plug()], Turning(window, "quick-draw", "couch")
    window.app.claims.held = dict(zip(duel.views, window.app.pads, strict=True))
    duel.begun()
    duel.until(lambda: duel.state.lamp == duel.view.duel.duel.setup.wanted).run(0.3)
    for pad in pads:
        pad.hold("A")
    duel.until(lambda: duel.state.rounds)
    first, second = duel.state.rounds[0].draws
    assert first == second is not None


def test_each_cursor_at_sea_has_its_players_colour(window, size):
    duel = Turning(window, "sea-battle", "couch").begun()
    pixels, view = window.pixels(f"sea-cursors-{size}"), duel.shown
    for side in SIDES:
        x, y = (round(each * window.app.ui.canvas.scale) for each in duel.at(view._trays[1 - side].middle))
        near = pixels[y - size // 16 : y + size // 16, x - size // 16 : x + size // 16]
        counts = [
            (abs(near - [255 * part for part in view.color_of(each)[:3]]).max(axis=2) < 4).sum()
            for each in (side, 1 - side)
        ]
        assert counts[0] > 50 > counts[1]


def test_a_pad_repeats_a_sequence(window, plug):
    pad, duel = plug(), Turning(window, "memory").begun()
    duel.see("Now repeat them")
    pad.press(*(D_PAD[STEPS[each]] for each in duel.state.sequence))
    duel.run(0.2)
    assert duel.state.attempts[0].right == len(duel.state.sequence)


def test_a_pad_finds_the_mate(window, plug):
    pad, duel = plug(), Turning(window, "mate-race").begun()
    mate, at = chess.Move.from_uci(mates.answer(duel.state.position)), chess.D4
    for goal in (mate.from_square, mate.to_square):
        files, ranks = (part(goal) - part(at) for part in (chess.square_file, chess.square_rank))
        pad.press(*["D-pad Right"] * files, *["D-pad Left"] * -files)
        pad.press(*["D-pad Up"] * ranks, *["D-pad Down"] * -ranks, "A")
        at = goal
    duel.see("Your knight takes e5")


def test_the_lesson_speaks_of_the_pad_and_its_way_back_never_skips_it(window, plug):
    pad = plug()
    pad.choose("Lesson")
    window.see("Press A on the pawn and then its square.")
    lesson = window.app.screen
    pad.press("B", "Start", "B")
    window.until(lambda: lesson.table.view.may_move)
    pad.move(lesson._play[0], "e2", "e4")
    window.see("Take their pawn")
    window.until(lambda: lesson.table.view.may_move)
    pad.move(lesson._play[0], "e4", "d5")
    window.see("Walk with the left stick, aim with the right one, and hold RT")
    window.pixels("pad-lesson")
