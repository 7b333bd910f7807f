import chess
import pygame
import pytest

from fpschess.store.bindings import Buttons
from fpschess.store.files.game_file import game_file
from fpschess.store.settings_file import SettingsFile
from fpschess.ui import theme
from fpschess.ui.screens.menus.menu import MenuScreen
from tests.support.recorded import recorded_game
from tests.support.window.pads import PLAYSTATION, routes_from


def assert_all_in_reach(window):
    window.step(2)
    controls = window.app.ui.rects.keys()
    assert controls
    for start in controls:
        assert controls - routes_from(window, start).keys() == set(), f"out of reach from {start!r}"


@pytest.mark.parametrize(
    "path",
    [
        (),
        ("Join game (Black)",),
        ("Play over the internet",),
        ("Play a bot", "More"),
        ("Two players here", "More"),
        ("Practice",),
        ("How to play",),
        ("History",),
        *(("Settings", f"tab {each}") for each in ("Aim", "Keys", "Pad", "Picture", "Sound", "Network")),
    ],
    ids=" ".join,
)
def test_a_pad_reaches_every_control_of_a_menu_and_finds_its_way_back(window, plug, path):
    pad = plug()
    for name in path:
        assert_all_in_reach(window)
        pad.choose(name)
    assert_all_in_reach(window)
    window.pixels("pad-" + "-".join(path).replace(" ", "_"))
    pad.press("B")
    assert isinstance(window.app.screen, MenuScreen)
    assert window.app.ui.focus == (*path, "Host game (White)")[0]


@pytest.mark.parametrize("room", ["Host game (White)", "Host a party"])
def test_a_pad_reaches_every_control_of_a_lobby(window, plug, room):
    pad = plug()
    pad.choose(room)
    window.see("Aim assist" if "party" in room else "Waiting for a friend")
    assert_all_in_reach(window)
    window.pixels(f"pad-{room[5:9]}")
    if "party" in room:
        pad.choose("tab Game")
    pad.choose("More")
    assert_all_in_reach(window)


def test_the_stick_steps_once_and_then_repeats_and_a_choice_takes_left_and_right(window, plug):
    pad, ui = plug(), window.app.ui
    pad.tilt(0, 0, -1)
    window.step()
    assert ui.focus == "Join game (Black)"
    window.until(lambda: ui.focus != "Join game (Black)")
    pad.tilt(0, 0, 0)
    pad.choose("Settings")
    pad.press("RB")
    pad.go_to("Field of view")
    pad.press("D-pad Right", "D-pad Right", "D-pad Left")
    assert (window.app.settings.aim.field_of_view, ui.focus) == (91, "Field of view")


def test_nothing_that_is_held_leaks_into_the_next_screen(window, plug):
    pad, ui = plug(), window.app.ui
    pad.go_to("Play a bot")
    for button in ("A", "D-pad Down"):
        pad.hold(button)
    window.until(lambda: "Start" in ui.rects)
    since = window.app.now
    window.until(lambda: window.app.now > since + 0.6)
    assert ui.focus == "Start"


def test_a_window_without_the_focus_does_not_obey(window, plug):
    pad = plug()
    window.app.window.is_focused = False
    pad.press("D-pad Down", "A")
    assert (window.app.ui.focus, window.app.pads.in_use) == ("Host game (White)", None)


def test_hints_follow_the_device_last_used_and_its_make(window, plug):
    sony, other = plug("DualSense", PLAYSTATION), plug()
    window.click("How to play")
    assert window.shows("Move with WASD")
    assert "D-pad" not in window.texts
    sony.press("D-pad Down")
    assert {"Cross", "Circle", "L1 R1"} <= set(window.texts)
    assert window.shows("fire with R2")
    other.press("D-pad Up")
    assert window.shows("fire with RT")
    window.key("Tab")
    assert window.shows("Move with WASD")


def test_a_pad_that_lies_about_and_drifts_changes_nothing(window, plug):
    before = list(window.texts)
    plug().tilt(0, 0.3, 0.2)
    window.app.toasts.clear()
    window.step(3)
    assert (window.texts, window.app.actions.walk) == (before, (0, 0))


def test_a_code_is_typed_on_the_screen_and_joins_a_lobby_that_shows_aim_assist(window, plug, host):
    hosting, pad = host(), plug()
    pad.choose("Join game (Black)")
    pad.choose("address")
    pad.type(hosting.address + "x")
    window.pixels("pad-address")
    pad.press("X", "Start")
    window.see("Aim assist")
    window.pixels("pad-lobby")
    pad.choose("go")
    window.see("You play Black")


def test_a_notice_never_covers_the_keyboard_on_the_screen(window, plug):
    pad, ui = plug(), window.app.ui
    for screen, field in (("Join game (Black)", "address"), ("Two players here", "white")):
        pad.choose(screen)
        pad.choose(field)
        window.app.toasts.clear()
        before = window.pixels()
        window.app.toasts.add("A notice that is about as wide as the keyboard, so that it meets any key.")
        rows = (window.pixels(f"pad-notice-{field}") != before)[:, round(400 * ui.canvas.scale)].any(axis=1)
        gold = [round(255 * each) for each in theme.GOLD_DEEP[:3]]
        frame = (before[:, before.shape[1] // 2] == gold).all(axis=1).nonzero()[0]
        assert rows.any()
        assert not rows[frame[0] : frame[-1]].any()
        pad.press("B", "B")


def test_the_host_sees_who_has_aim_assist_and_can_forbid_it(window, plug):
    pad = plug()
    pad.choose("Host game (White)")
    window.until(lambda: "Aim assist" in window.texts)
    pad.choose("More")
    pad.choose("Aim assist")
    window.see("Aim assist: forbidden")
    window.pixels("pad-forbidden")
    assert "Aim assist" not in window.texts
    assert not window.app.screen.table.view.allows_aim_assist


def test_buttons_are_rebound_with_the_pad_and_kept_but_none_that_the_menus_need(window, plug):
    pad, settings = plug(), window.app.launcher.settings
    pad.choose("Settings")
    pad.choose("tab Pad")
    for slot, button in (
        ("fire 0", "RB"),
        ("zoom 1", "B"),
        ("replay 0", "B"),
        ("jump 1", "LS"),
        ("tactic 0", "Start"),
    ):
        pad.choose(slot)
        pad.press(button)
    assert window.shows("B is kept for the menus")
    assert window.shows("RB is no longer a button for Ability")
    chosen = Buttons(fire=("RB",), ability=(), zoom=("LT", "B"), jump=("A",))
    assert SettingsFile(settings.path, pytest.fail).current.buttons == chosen
    pad.choose("Usual buttons")
    assert settings.current.buttons == Buttons()


def test_a_key_for_one_half_of_the_keyboard_is_taken_from_the_other(window):
    for name in ("Settings", "tab Keys", "Right half", "jump 0"):
        window.click(name)
    window.key("C")
    window.pixels("pad-halves")
    settings = window.app.settings
    assert (settings.right_half.jump, settings.left_half.jump, settings.keys.chat) == (("C",), (), ("C",))


def test_a_position_is_set_up_with_a_pad(window, plug):
    pad = plug()
    for name in ("Play a bot", "More", "Editor"):
        pad.choose(name)
    editor = window.app.screen._panel._editor
    pad.press("D-pad Down", "D-pad Down", "A", "D-pad Up", "A", "D-pad Down", "D-pad Left", "X", "Back")
    assert_all_in_reach(window)
    pad.choose("white queen")
    pad.press("B", "A")
    window.pixels("pad-editor")
    pieces = [editor.draft.board.piece_at(each) for each in (chess.E2, chess.E3, chess.D2)]
    assert [each and each.symbol() for each in pieces] == [None, "P", "Q"]


def test_the_viewer_is_worked_with_a_pad(window, plug, tmp_path):
    def clock():
        return float(next(text for text in window.texts if " / " in text and text.endswith(" s")).split()[0])

    (tmp_path / "game.fpschess").write_bytes(game_file(recorded_game()))
    window.post(pygame.DROPFILE, file=str(tmp_path / "game.fpschess"))
    pad = plug()
    pad.press("RB", "RB", "LB")
    assert window.shows("1. ")
    pad.press("X", "A", "LB", "RB", *["D-pad Right"] * 6)
    assert clock() == 1.1
    pad.press("Y", "Y", "Y")
    window.pixels("pad-viewer")
    before = window.scene.camera
    pad.tilt(0, 0, 1)
    pad.tilt(1, 1, 0)
    window.step(3)
    assert window.scene.camera.position != before.position
    assert window.scene.camera.yaw < before.yaw
    assert clock() == 1.1
    pad.press("Back")
    assert_all_in_reach(window)
    pad.choose("To the board")
    assert window.shows("Autoplay")
