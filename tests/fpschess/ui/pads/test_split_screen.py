import math
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from battle.duel import SIDES
from fpschess.match.options import Options
from fpschess.match.state import Company
from fpschess.render.scene import WHOLE
from fpschess.ui.duel import hud
from fpschess.ui.duel.arena.hud import sights
from fpschess.ui.duel.couch import Echoes
from fpschess.ui.screens.connect.table import open_local
from fpschess.wiring.local import LocalPlan
from tests.support.window.turning import Turning

DOWN, UP = pygame.KEYDOWN, pygame.KEYUP


def on_halves(window, **options):
    duel = Turning(window, "arena", "couch", **options)
    duel.see("Who plays with what?")
    window.key("Space")
    window.key("Enter")
    window.pixels("split-halves")
    assert window.shows("Left half of the keyboard")
    window.key("Enter")
    return duel


def fighters(duel):
    return [each.view.duel.last.own for each in duel.seats]


def couch(window, **options):
    open_local(window.app, LocalPlan(Options(**options), Company("couch"), ("Anna", "Ben")))
    table = window.app.screen.table
    window.see("Anna to move")
    return table


@pytest.mark.parametrize("duel", ["arena", "off"])
def test_a_mouse_alone_finds_the_way_out_of_choosing_devices(window, plug, duel):
    pad = plug()
    couch(window, duel=duel)
    if duel == "off":
        pad.press("A")
    window.see("Who plays with what?")
    window.pixels(f"claiming-{duel}")
    window.click("Game menu")
    window.see("Back to the game")
    assert not window.shows("Who plays with what?")


def test_each_half_of_the_keyboard_works_only_its_own_fighter(window):
    duel = on_halves(window)
    duel.see("Fight!")
    white, black = fighters(duel)
    for key in ("A", "Right", "Enter"):
        window.key(key, DOWN)
    window.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(300, 0))
    duel.run(0.4)
    walker, turner = fighters(duel)
    assert (walker.yaw, walker.shots) == (white.yaw, 0)
    assert math.dist((walker.x, walker.z), (white.x, white.z)) > 1
    assert (turner.x, turner.z) == (black.x, black.z)
    assert turner.shots
    assert turner.yaw != black.yaw
    for view in duel.views.values():
        assert view.referee_time(window.app.now) == pytest.approx(duel.simulation.now, abs=0.01)


@pytest.mark.parametrize("stacked", [False, True], ids=["side by side", "stacked"])
def test_each_view_has_its_own_eyes_hud_and_a_fitting_field(window, size, stacked):
    window.app.launcher.settings.change("picture", stacked=stacked)
    duel = on_halves(window, loadout="champions")
    duel.see("Fight!")
    window.pixels(f"split-{stacked}-{size}")
    (white, black), names = window.scene.parts, duel.shown._bout.names
    assert white.viewport == (WHOLE._replace(bottom=0.5) if stacked else WHOLE._replace(right=0.5))
    for part, fighter in zip((white, black), fighters(duel), strict=True):
        assert part.camera.position[::2] == (fighter.x, fighter.z)
        area = math.tan(part.camera.fov / 2) ** 2 * part.viewport.aspect(window.app.window.size)
        assert area == pytest.approx(0.75**2 * 4 / 3, rel=0.01)
    assert {*names, *(f"Against {each}" for each in names), "Leap", "Blink"} <= set(window.texts)


@pytest.mark.parametrize("quality", ["low", "high"])
@pytest.mark.parametrize("stacked", [False, True], ids=["side by side", "stacked"])
def test_nothing_of_one_view_is_drawn_in_the_other(window, stacked, quality):
    def halves(is_hurt):
        def frame(app):
            with app.ui.within(scene.viewport, (1, 1)):
                if is_hurt:
                    sights._draw_tint(app.ui, (1, 0, 0, 1), 80)
                    app.ui.canvas.disc((app.ui.screen.width, app.ui.screen.height), 90, (0, 1, 0, 1))
            return scene._replace(camera=scene.camera._replace(yaw=float(is_hurt)))

        window.app.show(SimpleNamespace(frame=frame))
        return np.split(window.pixels(f"split-{quality}-{stacked}"), 2, axis=int(not stacked))

    window.resize((1280, 720))
    window.app.launcher.settings.change("picture", stacked=stacked, quality=quality)
    on_halves(window).see("Fight!")
    scene = window.scene
    (calm, other), (hurt, other_meanwhile) = halves(False), halves(True)
    assert np.abs(calm - hurt).mean() > 10
    assert np.array_equal(other, other_meanwhile)
    assert other.std() > 20


@pytest.mark.parametrize("stacked", [False, True], ids=["side by side", "stacked"])
def test_either_split_says_what_the_duel_decides(window, size, stacked, monkeypatch):
    window.app.launcher.settings.change("picture", stacked=stacked)
    duel = on_halves(window, duels_only=1)
    duel.see("The winner takes the game")
    duel.until(lambda: "2" in window.texts)
    assert window.shows("The winner takes the game")
    counting = window.pixels(f"split-stakes-{stacked}-{size}")
    if stacked:  # the lower player's row of pieces, and then their enemy's health, hang from the seam
        monkeypatch.setattr(hud, "draw_count", lambda *_: None)
        monkeypatch.setattr(duel.simulation, "run", lambda _: None)
        is_changed = (counting != window.pixels()).any(axis=2)
        upper, lower = np.split(is_changed[:, size // 2], 2)
        assert (upper.any(), lower[:40].any()) == (True, False)


def test_each_chooses_a_piece_with_their_own_keys(window):
    open_local(window.app, LocalPlan(Options(duels_only=3, loadout="champions"), Company("couch")))
    table = window.app.screen.table
    window.see("Who plays with what?")
    window.until(lambda: table.view.is_paused)
    for key in ("Space", "Enter", "Enter"):
        window.key(key)
    window.see("Press Q or E to choose")
    window.see("Press Enter when you are ready")
    window.key("Q")
    window.key("O")
    window.until(lambda: table.view.game.duel.pieces == ("queen", "pawn"))
    window.until(lambda: window.app.screen._game._duels.current._intro.share("swoop") == 1)
    window.pixels("split-choosing")
    window.app.launcher.settings.change("picture", stacked=True)
    window.pixels("split-choosing-stacked")


def test_a_shot_is_heard_once_on_a_split_screen(window):
    duel = on_halves(window)
    duel.see("Fight!")
    window.key("Space", DOWN)
    duel.run(1.5)
    window.key("Space", UP)
    duel.run(0.5)
    assert duel.heard("blaster") == fighters(duel)[0].shots > 1


def test_the_end_of_a_split_duel_leaves_the_foot_to_the_offer_of_a_replay(window):
    duel = on_halves(window, levels=(5, None))
    duel.see("Against Host")
    duel.see("V replay")
    window.pixels("split-verdict")
    assert (window.shows("Health left"), window.texts.count("Against Host")) == (True, 0)


def test_a_sound_that_both_views_notice_is_heard_once_and_two_shots_twice():
    echoes = Echoes()
    heard = [
        echoes.is_new(*each)
        for each in ((0, 0.0, "gun"), (1, 0.05, "step"), (1, 0.08, "gun"), (0, 1.0, "step"))
    ]
    assert heard == [True, True, False, True]
    assert sum(echoes.is_new(side, at, "gun") for at in (2.0, 2.08) for side in SIDES) == 2


def test_beside_a_pad_the_mouse_and_the_keyboard_move_only_their_own_pieces(window, plug):
    pad, table = plug(), couch(window, duel="off")
    assert not window.shows("Who plays with what?")
    pad.press("A")
    window.key("Up")
    assert window.shows("Mouse and keyboard")
    window.pixels("split-mixed-devices")
    window.click("Play")
    board = window.app.screen._game.board
    window.until(lambda: table.view.may_move)
    window.move("e2", "e4")
    window.key("Enter")
    assert window.shows("only on your own turn")
    assert (table.view.entries, window.app.ui.focus) == ((), None)
    pad.move(board, "d2", "d4")
    window.until(lambda: board.display.camera.yaw and not window.scene.is_moving)
    pad.press("A", "D-pad Up", "A")
    window.move("e7", "e5")
    window.until(lambda: len(table.view.entries) == 2)
    assert [each.san for each in table.view.entries] == ["d4", "e5"]


@pytest.mark.parametrize("kind", ["pong", "sea-battle"])
def test_with_a_device_each_nobody_ends_the_others_briefing(window, plug, kind):
    pad, table = plug(), couch(window, duel=kind, fen="4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1")
    pad.press("A")
    window.key("Up")
    pad.choose("Play")
    window.until(lambda: table.view.may_move)
    pad.move(window.app.screen._game.board, "e4", "d5")
    window.see("when you are ready")
    pad.press("A", "A")
    window.see("Ben:  Click or press Enter when you are ready")
    assert table.view.game.duel.unready == ("black",)
    window.pixels(f"pad-briefing-{kind}")
    window.key("Enter")
    window.until(lambda: table.view.game.duel.unready == (), "Ben’s answer")


def test_a_pad_resigns_for_its_own_player_and_stays_with_them_through_a_rematch(window, plug):
    anna, ben, table = plug(), plug(), couch(window)
    window.see("Who plays with what?")
    ben.press("A")
    anna.press("A")
    anna.choose("Swap")
    anna.choose("Play")
    window.until(lambda: table.view.may_move)
    ben.press("Start")
    ben.choose("menu resign")
    ben.choose("Resign")
    window.see("White wins")
    since = window.app.now
    window.until(lambda: window.app.now > since + 0.7)
    ben.choose("Rematch")
    window.see("Ben to move")
    window.until(lambda: table.view.may_move)
    ben.move(window.app.screen._game.board, "e2", "e4")
    window.see("Anna to move")


@pytest.mark.parametrize("which", [0, 1], ids=["first", "second"])
def test_either_pad_can_go_and_come_back_while_the_other_stays(window, plug, which):
    pads, table = [plug("One"), plug("Two")], couch(window)
    for pad in (*pads, pads[0]):
        pad.press("A")
    window.until(lambda: table.view.may_move)
    pads[which].unplug()
    window.see(f"{('Anna', 'Ben')[which]}’s pad is gone")
    pads[1 - which].press("D-pad Down", "A", "Start")
    pads[which] = plug("Three")
    window.until(lambda: window.app.ui.rects)
    pads[which].press("A")
    assert [each for each in window.texts if each in ("One", "Two", "Three")] == [
        ["Three", "Two"],
        ["One", "Three"],
    ][which]
    pads[1 - which].choose("Play")
    window.until(lambda: table.view.may_move)
    pads[0].move(window.app.screen._game.board, "e2", "e4")
    window.see("Ben to move")


def test_two_can_share_one_pad(window, plug):
    pad, table = plug(), couch(window, duel="off")
    pad.press("A")
    pad.choose("Share one pad")
    board = window.app.screen._game.board
    window.until(lambda: table.view.may_move)
    pad.move(board, "e2", "e4")
    window.until(lambda: board.display.camera.yaw and not window.scene.is_moving)
    pad.move(board, "e7", "e5")
    window.until(lambda: len(table.view.entries) == 2)
