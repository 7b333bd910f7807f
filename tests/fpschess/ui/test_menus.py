"""The screens outside a game, in a real window."""

import select
import socket

import pygame
import pytest

from fpschess.render.flat import fonts
from fpschess.store.bindings import Keys
from fpschess.store.settings_file import SettingsFile
from fpschess.ui import theme
from fpschess.ui.window import MIN_SIZE, copy_text, pasted_text
from signaling import discovery
from signaling.codes import spaced
from tests.support.network.coturn import PASSWORD, config, coturn, free_port


def color_of(window, name):
    rect, scale = window.app.ui.rects[name], window.app.ui.canvas.scale
    return tuple(window.pixels()[round(rect.centre[1] * scale), round((rect.x + 8) * scale)])


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_every_screen_fits_the_window_and_esc_leads_back(window, size):
    window.resize(size)
    window.pixels(f"menu-{size[0]}")
    pages = [f"Settings/tab {tab}" for tab in ("Player", "Aim", "Keys", "Picture", "Sound", "Network")]
    for path in (
        "Join game (Black)",
        "Play over the internet/Invite a friend",
        "History/tab Profile",
        "Play a bot",
        "Play a bot/More",
        "Two players here",
        "Two players here/More",
        "Practice",
        "How to play/tab Rules",
        "How to play/tab Champions",
        "How to play/tab Tactics",
        *pages,
    ):
        for name in path.split("/"):
            window.click(name)
        rects, screen = list(window.app.ui.rects.values()), window.app.ui.screen
        assert all(screen.contains(rect[:2]) and screen.contains((rect.right, rect.bottom)) for rect in rects)
        assert all(sum(other.contains(rect.centre) for other in rects) == 1 for rect in rects)
        assert window.pixels(f"{path.split()[-1]}-{size[0]}".replace("/", "-"))[::8, ::8].std() > 15
        window.key("Escape")
        window.see("Every capture is a duel")


def test_the_menu_leads_with_hosting_and_joining_and_names_its_groups_where_there_is_room(window):
    assert list(window.app.ui.rects)[:2] == ["Host game (White)", "Join game (Black)"]
    for percent in (100, 110, 120):
        window.app.launcher.settings.change("picture", interface_scale=percent)
        window.step()
        rects, height = window.app.ui.rects, window.app.ui.screen.height
        assert window.shows("AT THIS COMPUTER") == (percent < 120)
        assert rects["Host game (White)"].y > 160, "no room for the title and an offer to go on"
        assert rects["Quit"].bottom < height - 46, "it covers the player's name"


def test_a_button_shows_hover_press_and_focus_and_the_keyboard_alone_works(window):
    name = "Host game (White)"
    looks = [color_of(window, name)]
    window.point(window.app.ui.rects[name].centre)
    looks.append(color_of(window, name))
    window.mouse(pygame.MOUSEBUTTONDOWN)
    looks.append(color_of(window, name))
    assert looks == [
        tuple(round(each * 255) for each in color[:3])
        for color in (theme.GOLD, theme.GOLD_BRIGHT, theme.GOLD_DEEP)
    ]
    window.point((900, 10))
    window.mouse(pygame.MOUSEBUTTONUP)
    before = window.pixels()
    window.key("Tab")
    assert (window.pixels() != before).any(axis=2).sum() > 1000
    window.key("Enter")
    window.see("Join a game")


@pytest.mark.real_input
@pytest.mark.filterwarnings("error::DeprecationWarning")
def test_the_mouse_is_captured_and_freed_by_no_call_that_pygame_is_giving_up(window):
    for is_wanted in (True, False):
        window.app.window.capture_mouse(is_wanted)
        assert pygame.mouse.get_relative_mode() == is_wanted


def test_a_name_in_another_script_is_typed_through_an_input_method_and_drawn(window):
    window.click("Settings")
    window.click("name")
    window.post(pygame.TEXTEDITING, text="шалом", start=0, length=0)
    window.see("шалом")
    window.type("שלום")
    window.click("avatar 6")
    window.click("Back")
    assert SettingsFile(window.app.launcher.settings.path, pytest.fail).current.profile == type(
        window.app.settings.profile
    )("שלום", 6)
    canvas = window.app.renderer.canvas
    assert canvas.width("ו", theme.BODY) < canvas.width(
        "ש", theme.BODY
    )  # a missing letter's box has one width
    assert [run for _, run in fonts.runs("שלום עולם 2", 20, "regular")] == ["שלום עולם", " 2"]
    assert canvas.width("سسس", theme.BODY) < 2.8 * canvas.width("س", theme.BODY)  # Arabic letters join


def test_a_key_is_chosen_by_pressing_it_and_a_slider_moves_by_arrow(window):
    for name in ("Settings", "tab Keys", "jump 1"):
        window.click(name)
    window.key("J")
    assert window.app.settings.keys.jump == ("Space", "J")
    window.click("tab Aim")
    window.app.ui.focus = "Sensitivity"
    window.key("Right")
    assert window.app.settings.aim.sensitivity == 4.1


def test_a_key_does_one_thing_at_a_time_and_a_click_elsewhere_chooses_none(window):
    for name in ("Settings", "tab Keys", "forward 0"):
        window.click(name)
    window.key("S")
    window.see("S is no longer a key for Back")
    window.click("jump 1")
    window.key("R")
    for name in ("zoom 1", "zoom 1", "full_screen 0", "full_screen 0", "Back"):
        window.click(name)
    window.see("Every capture is a duel")
    assert window.app.settings.keys == Keys(
        forward=("S",), back=(), jump=("Space", "R"), zoom=("Left Shift", "Left Mouse"), fire=("E",)
    )


def test_a_double_click_on_a_key_does_not_choose_the_mouse_button(window):
    for name in ("Settings", "tab Keys", "jump 0"):
        window.click(name)
    window.click_again()
    window.key("I")
    assert window.app.settings.keys == Keys(jump=("I",))


def test_a_double_click_does_not_undo_what_its_first_half_did(window):
    window.click("Play a bot")
    for page in ("Back to the presets", "More…"):
        window.click("More")
        window.click_again()
        assert window.shows(page)


def test_a_row_stays_under_the_pointer_while_it_is_stepped_through(window):
    window.click("Play a bot")
    for name, values in (("Captures", 9), ("Game", 4)):
        place = window.app.ui.rects[name]
        for _ in range(values):
            window.click(name)
            assert window.app.ui.rects[name] == place


def test_a_held_esc_goes_back_by_one_screen(window, tmp_path):
    (tmp_path / "one.pgn").write_text("1. e4 *")
    window.click("History")
    window.post(pygame.DROPFILE, file=str(tmp_path / "one.pgn"))
    window.see("Start")
    for _ in range(3):
        window.key("Escape", pygame.KEYDOWN)
    assert window.shows("The games that you play are kept here")


def test_a_turn_configuration_is_pasted_tested_and_cleared(window, tmp_path):
    port = free_port()
    window.click("Settings")
    window.click("tab Network")
    with coturn(tmp_path, port=port, tls_port=free_port()):
        for password, verdict in (("wrong", "refuses the username or password"), (PASSWORD, "works")):
            copy_text(config(f"turn:127.0.0.1:{port}", password=password))
            window.click("Paste")
            window.click("Test")
            window.see(verdict)
    copy_text("not that")
    window.click("Paste")
    window.pixels("turn")
    assert window.shows("cannot be used")
    assert PASSWORD in window.app.settings.network.turn
    assert not window.shows(PASSWORD)
    window.click("Clear")
    assert window.app.settings.network.turn == ""


@pytest.fixture
def listed_host(host, monkeypatch):
    """The only game in the list. Other tests' games come and go on loopback, and would move its row."""

    def start(*arguments):
        white, finder = host(*arguments), discovery.Finder

        def own(games):
            return [each for each in games if each.info.code == white.events[0]["code"]]

        monkeypatch.setattr(
            discovery, "Finder", lambda bind, show: finder(bind, lambda games: show(own(games)))
        )
        return white

    return start


def test_a_listed_game_is_joined_with_one_click_and_its_password_and_remembered(window, listed_host):
    white = listed_host("--password", "sesame")
    window.click("Join game (Black)")
    window.until(lambda: f"game {white.events[0]['code']}" in window.app.ui.rects)
    window.pixels("join-list")
    assert window.shows("Original · 10 min · Password needed")
    window.click("Join")
    assert window.shows("Choose a game in the list")
    window.click(f"game {white.events[0]['code']}")
    window.see("needs a password")
    window.click("Back")
    window.click(f"game {white.events[0]['code']}")
    for password, answer in (
        ("", "needs a password"),
        ("wrong", "password is wrong"),
        ("sesame", "Host’s game"),
    ):
        if password:
            window.step(2)
            window.type(password)
            window.key("Enter")
        window.see(answer)
    window.pixels("lobby-guest")
    assert window.until(lambda: window.app.settings.network.recent) == (white.address,)
    window.click("go")
    assert white.wait_for("started")["color"] == "white"


def test_a_crashed_game_leaves_the_list(window, listed_host):
    white = listed_host()
    name = f"game {white.events[0]['code']}"
    window.click("Join game (Black)")
    window.until(lambda: name in window.app.ui.rects)
    white.kill()
    window.until(lambda: name not in window.app.ui.rects)
    assert window.shows("Join a game")


def test_a_field_takes_the_first_key_struck_after_it_is_shown(window):
    window.point(window.app.ui.rects["Join game (Black)"].centre)
    window.mouse(pygame.MOUSEBUTTONDOWN)
    window.mouse(pygame.MOUSEBUTTONUP)
    window.step()
    assert window.shows("Join a game")
    assert window.app.ui.typing_area  # without one, the system sends keys but no text


def test_a_bad_address_and_a_failed_join_are_explained_and_lead_back(window):
    window.click("Join game (Black)")
    window.type("127.0.1")
    window.key("Enter")
    window.see("four numbers")
    window.key("A", modifiers=pygame.KMOD_LCTRL)
    copy_text(address := f"localhost:{free_port()}")
    window.key("V", modifiers=pygame.KMOD_LCTRL)
    window.click("Join")
    window.see("Nobody is hosting")
    window.pixels("join-failed")
    window.click("Try again")
    window.see(address)


def test_the_lobby_changes_options_removes_a_guest_and_remembers_the_choices(window, run):
    window.click("Host game (White)")
    where = window.until(lambda: window.app.screen.table.whereabouts)
    window.click(f"Copy {where.code}")
    window.pixels("lobby-waiting")
    assert pasted_text() == where.code
    window.click("More")
    window.click("Rules")
    window.see("Regicide")
    guest = run("join", f"localhost:{where.port}", "--headless", "--password", "x", folder="guest")
    window.click("Change")
    window.click("name")
    window.type("Renamed")
    window.click("Back")
    window.see("Renamed (you)")
    window.until(lambda: "Remove" in window.app.ui.rects)
    window.key("Escape")
    assert window.shows("Plain chess")
    window.click("chat")
    window.key("Escape")
    assert window.shows("To leave the room, press Close the room.")
    window.click("More")
    window.click("Spectators")
    window.see(f"To watch: code {spaced(where.code)}, or {where.address}.")
    window.pixels("lobby-host")
    window.click("Remove")
    assert guest.finish() == 1
    assert "removed you" in guest.errors
    window.click("Cancel")
    assert window.app.settings.lobby.rules == "regicide"


def test_an_invite_is_made_only_after_the_player_has_chosen_whom_to_ask(window, run):
    window.resize(MIN_SIZE)
    for name in ("Play over the internet", "I have an invite"):
        window.click(name)
    assert window.shows("Use my own server")
    window.click("Back")
    window.click("Play over the internet")
    window.click("Invite a friend")
    window.see("stun.l.google.com:19302")
    assert not window.app.launcher.is_busy
    window.click("Go on without")
    guest = run("join", "--invite", "--headless", "--bind", "127.0.0.1", folder="guest")
    window.click("Copy")
    window.click("Paste")
    window.see("That is the invite")
    window.pixels("invite")
    guest.type(pasted_text())
    window.click("Copy")
    copy_text(guest.wait_for("invite_reply")["text"])
    window.key("V", modifiers=pygame.KMOD_LCTRL)  # wherever the focus is
    window.click("go")
    assert guest.wait_for("started")["color"] == "black"


def test_a_public_stun_server_is_asked_only_with_consent_which_holds_for_one_game(window, monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        monkeypatch.setenv("FPSCHESS_PUBLIC_STUN", address := f"127.0.0.1:{server.getsockname()[1]}")
        for answer in ("Go on without", "Ask them"):
            window.click("Play over the internet")
            window.click("Invite a friend")
            window.see(f"public STUN servers: {address}.")
            window.click(answer)
            window.see("Send this invite")  # the wait before it has its Cancel in another place
            window.until(lambda: window.shows("FPSCHESS") or select.select([server], [], [], 0)[0])
            assert bool(select.select([server], [], [], 0)[0]) == (answer == "Ask them")
            window.click("Cancel")
    assert not window.app.launcher.may_use_public_stun


def test_a_dropped_file_opens_and_its_bad_game_hides_no_other(window, tmp_path):
    (path := tmp_path / "two.pgn").write_text('1. e5 *\n\n[White "Second"]\n1. e4 1-0')
    window.post(pygame.DROPFILE, file=str(path))
    window.see("Move 1 for White")
    window.click("Game after")
    window.click("last")
    assert window.shows("Second")
    assert window.shows("Result: 1-0")


def test_a_large_file_shows_its_first_game_while_the_rest_are_counted(window, tmp_path, monkeypatch):
    monkeypatch.setattr("fpschess.ui.screens.history.shelf._SLICE_S", -1)  # one game a frame
    (path := tmp_path / "many.pgn").write_text("".join(f'[White "No. {n}"] 1. e4 *\n' for n in range(1, 61)))
    window.post(pygame.DROPFILE, file=str(path))
    window.see("+")
    window.key("Page Up")
    assert window.shows("No. 1")
    assert not window.shows("of 60")
    window.see("Game 1 of 60")
    window.until(lambda: not window.shows("+"))
    window.click("Game before")
    window.see("No. 60")
