"""The settings of the crosshair, the sounds and the second ability, in a real window."""

import numpy as np

from fpschess.ui import theme
from fpschess.ui.window import copy_text
from tests.support.network.coturn import config


def open_page(window, tab):
    window.click("Settings")
    window.click(f"tab {tab}")


def test_the_crosshairs_preview_follows_its_colour_and_its_size(window):
    def green_pixels():
        green = np.round(np.array(theme.CROSSHAIR_COLORS["green"][:3]) * 255)
        return (np.abs(window.pixels("settings-aim") - green).max(axis=2) < 30).sum()

    open_page(window, "Aim")
    assert green_pixels() == 0
    window.click("Crosshair colour")
    usual, slider = green_pixels(), window.app.ui.rects["Crosshair size"]
    window.click_at((slider.right - 4, slider.centre[1]))
    assert (window.app.settings.aim.crosshair_color, window.app.settings.aim.crosshair_size) == ("green", 200)
    assert green_pixels() > 2 * usual > 0


def test_a_long_list_of_turn_servers_has_pages_and_a_failure_is_shown_from_any(window):
    open_page(window, "Network")
    copy_text(config(*(f"turn:127.0.0.1:{port}" for port in range(4001, 4009))))
    window.click("Paste")
    window.click("Page after")
    window.see("127.0.0.1:4008")
    copy_text("not that")
    window.click("Paste")
    window.see("cannot be used")


def test_each_volume_is_heard_as_it_is_set(window):
    open_page(window, "Sound")
    window.sounds.clear()
    for name in ("Board and menus", "Duels", "Ambience"):
        window.click(name)
    assert window.sounds == [("move",), ("blaster", "duel")]
    assert window.app.settings.sound.ambience == 60


def test_the_second_ability_takes_its_key_from_the_duel_and_not_from_the_board(window):
    open_page(window, "Keys")
    for slot, key in enumerate("ER"):
        window.click(f"tactic {slot}")
        window.key(key)
    window.pixels("settings-keys")
    keys = window.app.settings.keys
    assert (keys.tactic, keys.fire, keys.reset_camera) == (("E", "R"), ("Left Mouse",), ("R",))
    assert window.shows("Second ability")
