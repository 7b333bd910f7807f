"""From one game to the next, and pauses, in a real window."""

import contextlib
import time

import pygame
import pytest

from benchmarks.harness.seats import launcher_in
from fpschess.match import messages as m
from fpschess.match.game.game import LiveGame
from fpschess.match.options import Options
from fpschess.match.protocol import features
from fpschess.match.seat.intents import Typed
from fpschess.match.state import Company
from fpschess.players.unattended import Unattended
from fpschess.ui.screens.connect.table import open_host, open_join, open_local
from fpschess.ui.window import copy_text, pasted_text
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.local import LocalPlan
from signaling.addresses import parse_target

PAWNS = "4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1"


@pytest.fixture
def friend(tmp_path):
    """Opens a table in another program that has a window of its own, and so outlasts a game."""
    with contextlib.ExitStack() as stack:

        def open_table(plan, name="Sam"):
            launcher, _ = stack.enter_context(launcher_in(tmp_path / name))
            launcher.name, launcher.players = name, [Unattended(claims=False)]
            return launcher.open(plan)

        yield open_table


def hosting(window, friend, **options):
    open_host(window.app, HostPlan(Options(**options), port=0, is_advertised=False, admits_spectators=True))
    table = window.app.screen.table
    guest = friend(JoinPlan(window.until(lambda: table.whereabouts).address))
    window.click("go")
    window.see("You play")
    return table, guest


def answer(window, label):
    """A dialog that opens by itself takes no click that comes hard on the last."""
    window.until(lambda: label in window.app.ui.rects, label)
    time.sleep(0.7)
    window.click(label)


def test_the_lobby_keeps_code_chat_and_score_and_the_next_game_has_other_options(window, friend):
    table, guest = hosting(window, friend)
    friend(JoinPlan(table.whereabouts.address, watches=True), "Kim")
    window.see("Watching: Kim")
    guest.submit(m.Say("good game"))
    guest.submit(m.Resign())
    window.see("You win")
    window.pixels("result-lobby")
    answer(window, "Lobby")
    for text in ("Your game", "Score 1", "good game", "Watching: Kim"):
        window.see(text)
    window.key("Escape")
    window.see("To leave the room")
    window.pixels("lobby-again")
    window.click("Host plays")
    window.until(lambda: guest.view.room.revision and guest.view.member.is_ready)
    window.click("go")
    window.see("You play Black")
    assert window.shows("Black · Score 1")


def test_a_double_click_on_rematch_leaves_the_offer_open(window, friend):
    table, guest = hosting(window, friend)
    guest.submit(m.Resign())
    answer(window, "Rematch")
    window.see("Waiting for Sam")
    window.click_again()
    time.sleep(0.2)
    window.pixels("rematch-waiting")
    assert (table.view.phase, table.view.game.offer.kind) == ("over", "rematch")


def test_a_spectator_is_invited_over_the_running_game(window, run):
    def exchange(program):
        window.click("Copy")
        program.type(pasted_text())
        copy_text(program.wait_for("invite_reply")["text"])
        window.pixels("invite-spectator")
        window.click("Paste")

    guest, fan = (
        run("join", "--invite", "--headless", "--bind", "127.0.0.1", "--name", name, folder=name)
        for name in ("Sam", "Kim")
    )
    open_host(
        window.app, HostPlan(Options(), port=0, by_invite=True, is_advertised=False, admits_spectators=True)
    )
    exchange(guest)
    window.click("go")
    window.see("You play")
    window.key("Escape")
    window.click("Invite a spectator")
    assert (window.shows("Your game goes on meanwhile"), window.shows("10:00")) == (True, True)
    exchange(fan)
    window.until(lambda: window.shows("Watching: Kim") and not window.shows("Invite a spectator"))


def test_the_viewer_says_that_a_friend_waits_and_stays_open_when_they_go_to_the_lobby(window, friend):
    _, guest = hosting(window, friend)
    window.move("e2", "e4")
    window.until(lambda: guest.view.game.plies)
    guest.submit(m.Resign())
    guest.submit(m.Propose("rematch"))
    window.see("would like a rematch")
    answer(window, "Replay and review")
    guest.submit(m.Say("one more?"))
    for text in ("Sam is waiting", "one more?"):
        window.see(text)
    window.pixels("viewer-rematch")
    guest.submit(m.Lobby())
    window.see("gone back to the lobby")
    window.click("To the lobby")
    window.see("Your game")


def test_a_guest_who_leaves_frees_the_seat_and_the_host_sees_who_takes_it(window, friend):
    table, guest = hosting(window, friend)
    guest.submit(m.Resign())
    guest.close()
    window.see("Sam has left. The seat is free.")
    friend(JoinPlan(table.whereabouts.address), "Kim")
    window.see("Kim has taken the seat")
    window.pixels("seat-taken")
    answer(window, "Lobby")
    window.click("go")
    window.until(lambda: table.view.followed and table.view.game.black.name == "Kim")


def test_a_spectator_takes_the_free_seat_and_plays(window, friend):
    host = friend(HostPlan(Options(), port=0, is_advertised=False, admits_spectators=True))
    open_join(window.app, JoinPlan(window.until(lambda: host.whereabouts).address, watches=True))
    window.see("Watching: Player")
    window.pixels("lobby-watching")
    window.click("sit")
    window.click("go")
    window.see("You play Black")


def test_an_agreed_pause_hides_the_board_until_its_countdown_has_ended(window, friend):
    table, guest = hosting(window, friend)
    window.move("e2", "e4")
    window.see("Sam to move")
    window.key("Escape")
    window.pixels("menu-network")
    window.click("Offer a pause")
    window.until(lambda: guest.view.game.offer)
    board = window.scene.casters
    guest.submit(Typed("/accept"))
    window.see("the board is hidden")
    window.pixels("agreed-pause")
    assert (window.shows("e4"), window.scene.casters == board) == (False, False)
    window.key("Escape")
    window.see("Either player can end the pause")
    guest.submit(m.Continue())
    window.see("The game goes on in 2")
    window.pixels("pause-countdown")
    window.see("Sam to move")
    assert table.view.game.pause is None


def host_an_older_program(window, friend, monkeypatch, options):
    open_host(window.app, HostPlan(options, port=0, is_advertised=False))
    table = window.app.screen.table
    window.see("Your game")
    monkeypatch.setattr(features, "FEATURES", (features.ROOMS,))
    friend(JoinPlan(table.whereabouts.address))


def test_what_an_older_program_lacks_is_greyed_out_with_who_should_update(window, friend, monkeypatch):
    host_an_older_program(window, friend, monkeypatch, Options())
    window.see("Sam should update")
    window.pixels("lobby-older")
    for duel in ("pong", "off"):  # and none of the kinds between them
        window.click("Captures")
        window.until(lambda duel=duel: window.app.screen.table.view.options.duel == duel)
    window.click("go")
    window.see("You play")
    window.key("Escape")
    window.see("Sam should update")
    window.pixels("menu-older")
    assert (window.shows("Offer a pause"), "Offer a pause" in window.app.ui.rects) == (True, False)


def test_the_lobby_says_what_champions_lose_against_an_older_program(window, friend, monkeypatch):
    host_an_older_program(window, friend, monkeypatch, Options(loadout="champions"))
    window.see("second abilities, head hits and climbing")
    window.pixels("lobby-older-champions")


@pytest.mark.parametrize("event", ["escape", "focus"])
def test_a_bot_shoots_nobody_behind_the_menu(window, event):
    open_local(
        window.app, LocalPlan(Options(fen=PAWNS, handicap=(500, 100)), Company("bot", 1, 5), is_briefed=True)
    )
    table = window.app.screen.table
    window.see("Your move")
    window.move("e4", "d5")
    window.until(lambda: ("hurt", "duel") in window.sounds)
    window.key("Escape") if event == "escape" else window.post(pygame.WINDOWFOCUSLOST)
    window.until(lambda: table.view.game.pause)
    window.see("The game waits for you")
    window.pixels("local-pause")
    held = table.view.game.duel
    time.sleep(1.5)
    assert (table.view.game.duel, held.schedule) == (held, None)
    window.post(pygame.WINDOWFOCUSGAINED)
    window.click("Back to the game")
    window.see("Fight!")


def test_losing_the_focus_stops_a_couchs_clock_and_a_practice_duel(window):
    open_local(window.app, LocalPlan(Options(duel="off"), Company("couch")))
    table = window.app.screen.table
    for count, move in enumerate(("e4", "e5"), 1):
        window.until(lambda: table.view and table.view.may_move)
        table.submit(Typed(move))
        window.until(lambda count=count: len(table.view.entries) == count)
    assert table.view.game.clocks.running is not None
    window.post(pygame.WINDOWFOCUSLOST)
    window.until(lambda: table.view.game.clocks.running is None)
    window.post(pygame.WINDOWFOCUSGAINED)
    for name in ("Leave the game", "Keep for later", "Practice", "Start"):
        window.click(name)
    window.see("when you are ready")
    window.post(pygame.WINDOWFOCUSLOST)
    window.see("The duel waits for you")
    window.pixels("practice-pause")
    window.until(lambda: window.app.screen.table.view.game.duel.schedule is None)
    window.post(pygame.WINDOWFOCUSGAINED)
    window.key("Escape")
    window.see("Fight!")


def test_a_guest_in_a_window_waits_for_a_host_that_left(window, host):
    white = host()
    open_join(window.app, JoinPlan(parse_target(white.address)))
    window.click("go")
    window.see("You play Black")
    white.process.terminate()
    window.see("goes on by itself")
    window.pixels("host-left")
    white.finish()
    (again := host("--resume", port=None)).wait_for("resumed")
    again.type("e4")
    window.see("Your move")


def test_a_chat_line_that_came_too_soon_goes_back_into_the_box(window, game):
    game()
    for _ in range(5):
        window.table.submit(m.Say("hi"))
    window.see("hi")
    for attempt in range(20):  # a slow machine may earn another line or two meanwhile
        window.key("C")
        window.type(line := f"line {attempt}")
        window.key("Enter")
        window.until(
            lambda line=line: window.shows("too fast") or window.app.screen.chat.lines[-1].text == line
        )
        if window.shows("too fast"):
            break
    assert window.app.screen.chat.box.text == line


def test_a_fault_is_told_and_the_game_can_be_continued(window, game, monkeypatch):
    guest = game()
    with monkeypatch.context() as broken:
        broken.setattr(LiveGame, "request", lambda *_: 1 / 0)
        guest.type("/draw")
        window.see("The game had to stop")
        window.pixels("fault")
        window.click("Menu")
        window.see("Continue with Guest")
