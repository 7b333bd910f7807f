"""Games that need no network, in a real window."""

import pygame
import pytest

from battle.arena import tuning
from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.match.state import Company
from fpschess.ui.screens.connect.table import open_local
from fpschess.wiring.local import LocalPlan


def opened(window, company, **options):
    open_local(window.app, LocalPlan(Options(**options), company))
    table = window.app.screen.table
    window.see("Takeback")
    return table


def test_a_bot_with_its_chess_and_aim_set_apart_answers_and_the_game_is_continued(window):
    window.click("Play a bot")
    for name in ("Champions", "More", "Its aim"):
        window.click(name)
    assert window.shows("Its aim is set apart")
    window.click("Start")
    window.see("Bot 2/3")
    table = window.app.screen.table
    assert table.view.options.loadout == "champions"
    window.move("e2", "e4")
    window.until(lambda: len(table.view.entries) == 2)
    window.key("Escape")
    window.click("Leave the game")
    window.click("Keep for later")
    window.click("Continue with Bot 2/3")
    window.see("Your move")
    assert window.app.screen.table.view.game.plies == table.view.game.plies


def test_hovering_a_capture_shows_both_healths_and_who_lends_them(window):
    opened(window, Company("bot"), fen="4k3/8/2n5/4p3/8/5N2/4R3/4R1K1 w - - 0 1", loadout="champions")
    window.click_at(window.square("e2"))
    window.point(window.square("e5"))
    window.pixels("stakes")
    rook, pawn = (tuning.CHAMPIONS[name].health for name in ("rook", "pawn"))
    for text in (f"{rook * 130 // 100} health", "+30% from", f"{pawn * 115 // 100} health", "+15% from"):
        assert window.shows(text)


def test_practice_goes_straight_into_a_duel_again_and_again_and_stores_nothing(window):
    window.click("Practice")
    for name, count in (("Your piece", 4), ("Its aim", 3)):
        window.click(name)
        for clicks in range(2, count + 1):
            window.click_again(clicks)
    window.click("Start")
    window.see("King attacks Bishop")
    window.see("when you are ready")
    window.key("Enter")
    window.see("Fight!")
    fov = window.scene.camera.fov
    window.key("Z", pygame.KEYDOWN)
    window.key("Q", pygame.KEYDOWN)  # a tap at this instant could still fall in the countdown's last tick
    window.until(
        lambda: window.scene.camera.fov < fov / 2 and ("shield",) in [each[:1] for each in window.sounds]
    )
    window.pixels("zoom")
    window.key("Z", pygame.KEYUP)
    window.key("Q", pygame.KEYUP)
    window.see("Won 0, lost 1")
    window.see("King attacks Bishop")
    window.key("Escape")
    window.click("Stop practising")
    window.see("The bot’s piece")
    assert window.app.games.history() == []


def test_the_guide_shows_the_tuning_table_itself(window):
    window.click("How to play")
    window.click("tab Champions")
    for kit in tuning.CHAMPIONS.values():
        assert window.shows(f"{kit.health} health, {kit.speed_m_s:g} m/s {kit.weapon.name.capitalize()}")


def test_on_a_couch_the_board_turns_and_each_player_has_keys_of_their_own(window):
    table = opened(window, Company("couch"), duel="pong", fen="4k3/3p3p/8/8/4P3/8/7P/4K3 b - - 0 1")
    window.until(lambda: window.shows("Friend to move") and window.square("a1")[1] < window.square("a8")[1])
    window.settle()
    window.move("d7", "d5")
    window.until(lambda: window.square("a1")[1] > window.square("a8")[1])
    window.settle()
    window.move("e4", "d5")
    window.see("when you are ready")
    window.pixels("couch-briefing")
    window.key("W")
    window.see("Fight!")
    window.key("W", pygame.KEYDOWN)
    window.key("Down", pygame.KEYDOWN)
    window.until(lambda: all(abs(view.duel.own[-1].x) > 3 for view in table.views.values()))
    window.pixels("couch-pong")
    heights = {
        view.color: window.scene.camera.project((view.duel.own[-1].x, 0, 0), (2, 2))[1]
        for view in table.views.values()
    }
    assert heights["white"] < 1 < heights["black"]
    window.until(lambda: {"return", "point"} & {name for name, *_ in window.sounds})


def test_on_a_couch_a_takeback_is_one_move_and_a_draw_is_asked_once(window):
    table = opened(window, Company("couch"), duel="off")
    window.move("e2", "e4")
    window.click("Takeback")
    window.until(lambda: not table.view.entries)
    window.click("Draw")
    window.click("We agree")
    window.see("Score: ½ for Player, ½ for Friend")
    window.click("Rematch")
    window.see("Friend to move")


@pytest.mark.parametrize(("button", "answer"), [("menu resign", "Resign"), ("Draw", "We agree")])
def test_a_game_whose_end_is_on_its_way_is_not_asked_to_go_on(window, monkeypatch, button, answer):
    table, sent = opened(window, Company("couch"), duel="off"), []
    if button == "menu resign":
        window.key("Escape")
    window.click(button)
    window.until(lambda: table.view.is_paused)
    monkeypatch.setattr(table, "submit", lambda intent, member=None: sent.append(intent))
    window.click(answer)
    window.step(2)
    assert sent in ([m.Resign()], [m.Propose("draw")])


def test_on_a_couch_the_board_ends_facing_the_player_whom_the_panel_shows_nearest(window):
    opened(window, Company("couch"), duel="off")
    window.move("e2", "e4")
    window.until(lambda: window.square("a1")[1] < window.square("a8")[1])
    window.click("Abort")
    window.until(lambda: window.square("a1")[1] > window.square("a8")[1], "the board from White's side")


def test_pong_follows_the_mouse_from_blacks_end_too(window):
    table = opened(
        window, Company("bot"), duel="pong", color="black", fen="4k3/7p/8/3p4/4P3/8/7P/4K3 b - - 0 1"
    )
    window.move("d5", "e4")
    window.see("when you are ready")
    window.key("Enter")
    window.see("Fight!")
    window.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(150, 0))
    window.until(lambda: abs(table.view.duel.own[-1].x) > 1.4)
    window.pixels("pong")
    assert window.scene.camera.project((-table.view.duel.own[-1].x, 0, -3), (2, 2))[0] > 1
