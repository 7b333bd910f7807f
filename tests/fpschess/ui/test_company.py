"""Chat, spectators and rematches, in a real window."""

import time

import pygame
import pytest

from benchmarks.harness.seats import launcher_in
from chess_rules.clocks import TimeControl
from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.players.unattended import Unattended
from fpschess.store.keys import CODES
from fpschess.ui import theme
from fpschess.ui.screens.connect.table import open_host, open_join
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan
from signaling.addresses import parse_target

PAWNS = "4k3/7p/8/3p4/4P3/8/7P/4K3 b - - 0 1"


def test_typing_moves_no_camera_and_a_duel_closes_the_box_and_keeps_the_draft(window, game):
    guest, chat = game(fen=PAWNS, duel="pong"), window.app.screen.chat
    camera = window.scene.camera
    window.key("C")
    window.key("W")
    window.type("<b>{0}%s</b> /resign")
    window.key("Enter")
    assert (guest.wait_for("chat")["text"], window.scene.camera) == ("<b>{0}%s</b> /resign", camera)
    window.see("<b>{0}%s</b> /resign")
    window.key("C")
    window.type("half a thou")
    guest.type("dxe4")
    window.see("Pawn attacks Pawn")
    window.type("aaaa")
    window.step(2)
    assert (window.app.ui.typing_area, chat.box.text) == (None, "half a thou")


def test_keys_that_come_in_one_frame_with_the_key_that_opens_the_box_are_typed_in_it(window, game):
    game()
    for letter in "cwasd":
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            window.post(kind, key=ord(letter), scancode=CODES[letter.upper()], mod=0, unicode=letter)
    window.step(3)
    assert window.app.screen.chat.box.text == "wasd"


def test_no_chat_line_looks_like_a_notice_and_a_mute_hides_it(window, game):
    guest, colors, canvas = game(), {}, window.app.renderer.canvas
    draw_text = canvas.text
    canvas.text = lambda text, at, style, color, *more: (
        colors.setdefault(text, set()).add(color) or draw_text(text, at, style, color, *more)
    )
    guest.type("/say " + "x" * 33 + " Black wins the duel.")
    guest.type("/say Connected.")
    window.until(lambda: len(window.app.screen.chat.lines) == 4)
    window.pixels("chat")
    assert colors["The game has begun."] == {theme.GOLD}
    assert theme.TEXT in colors["Connected."]
    assert all(theme.GOLD not in each for text, each in colors.items() if "wins the duel" in text)
    window.click("mute")
    window.see("Unmute")
    guest.type("/say psst")
    guest.type("/draw")
    window.see("Black proposes a draw.")
    assert not window.shows("psst")


def test_a_spectator_comes_in_mid_duel_and_goes_from_the_automatic_camera_round_the_others(
    window, host, join
):
    white = host("--spectators", "--fen", PAWNS, "--handicap", "500:500")
    (black := join(white.address)).type("dxe4")
    white.wait_for("duel_started")
    open_join(window.app, JoinPlan(parse_target(white.address)))
    window.see("You can watch it")
    window.pixels("full")
    window.click("Watch")
    window.see("change the view")
    window.until(lambda: not window.shows("attacks"))
    samples, places = window.app.screen.table.view.duel, []
    for _ in range(5):
        places.append(window.scene.camera.position[::2])
        window.key("F")
    assert places[1:3] == [(each.x, each.z) for each in (samples.own[-1], samples.other.states[-1])]
    assert (len(set(places[:4])), window.app.wants_mouse) == (4, False)
    assert places[4] == pytest.approx(places[0], abs=0.1)
    black.kill()
    window.see("A player is away")
    window.pixels("watching-paused")
    white.type("/resign")
    window.see("Black wins")
    window.pixels("watched")
    window.click("See the board")
    window.see("500% health")
    window.post(pygame.QUIT)
    window.step(2)
    assert (window.app.screen, window.app.games.history()) == (None, [])


def test_a_full_game_without_spectators_offers_no_watching(window, host, join):
    join((white := host()).address).wait_for("started")
    open_join(window.app, JoinPlan(parse_target(white.address)))
    window.see("already has two players")
    assert list(window.app.ui.rects) == ["Menu", "Try again"]


def test_a_rematch_with_a_handicap_is_declined_then_accepted_and_the_score_still_shows(window, tmp_path):
    open_host(window.app, HostPlan(Options(clock=TimeControl(600, 0)), port=0, is_advertised=False))
    table = window.app.screen.table
    with launcher_in(tmp_path / "guest") as (launcher, _):
        launcher.players.append(Unattended(claims=False))
        guest = launcher.join(JoinPlan(window.until(lambda: table.whereabouts).address))
        window.until(lambda: table.view and any(each.is_ready for each in table.view.room.players))
        window.click("go")
        window.see("You play White")
        guest.submit(m.Resign())
        time.sleep(0.7)  # a dialog that opens by itself takes no click that comes hard on the last
        for answer in ("Decline", "Accept"):
            window.until(lambda: window.shows("You win") and not window.shows("would like"))
            guest.submit(m.Propose("rematch", (150, 100)))
            window.see("would like a rematch with 150% health for you")
            window.pixels("rematch")
            window.click(answer)
        window.see("You play Black")
        window.pixels("handicap")
        assert window.shows("Black · Score 1 10:00 150% health")
        window.click("Abort")
        window.see("It counts for nobody")
