import pytest

from fpschess.match.options import Options
from fpschess.store.settings import LobbySettings, Settings
from fpschess.store.settings_file import SettingsFile
from fpschess.ui.devices.layouts import pad_layout


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_a_change_applies_at_once_and_lasts(path):
    settings = SettingsFile(path, pytest.fail)
    assert settings.current == Settings()
    settings.change("profile", name='a"\n[aim]\\')
    settings.change("keys", fire=("Q", "Mouse 4"))
    assert settings.current.keys.fire == ("Q", "Mouse 4")
    settings.save()
    assert SettingsFile(path, pytest.fail).current == settings.current


def test_a_choice_that_a_lobby_refuses_is_not_stored_and_later_changes_still_are(path):
    settings = SettingsFile(path, pytest.fail)
    for mix in (("memory", "pong"), ("memory",)):
        settings.change("lobby", duel="mixed", mix=mix)
        settings.save()
    settings.change("sound", master=5)
    settings.save()
    stored = SettingsFile(path, pytest.fail).current
    assert (stored.lobby.mix, stored.sound.master) == (("memory", "pong"), 5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_edited_by_hand_keeps_its_comments_and_unknown_keys(path, encoding):
    path.write_bytes(
        '# mine\r\n[profile]\r\nname = "Zoë" # me\r\nhat = 3\r\n[keys]\r\njump = "left ctrl"\r\n'.encode(
            encoding
        )
    )
    settings = SettingsFile(path, pytest.fail)
    assert (settings.current.profile.name, settings.current.keys.jump) == ("Zoë", ("left ctrl",))
    settings.change("sound", master=5)
    settings.save()
    assert path.read_text("utf-8").startswith('# mine\n[profile]\nname = "Zoë" # me\nhat = 3\n')
    assert SettingsFile(path, pytest.fail).current.sound.master == 5


@pytest.mark.parametrize(
    ("mistake", "cause", "master"),
    [
        ("[aim]\nsensitivity = 999", "line 4: sensitivity", 7),
        ('[aim]\ninvert_y = "maybe"', "line 4: invert_y", 7),
        ('[keys]\nfire = ["Nose"]', "no key called 'Nose'", 7),
        ('[lobby]\nclock = "soon"', "line 4: clock", 7),
        ("[aim]\nsensitivity = = 2", "line 4", 80),
        ("[aim]\nInvert-Y = true", "line 4: Invert-Y does nothing. Write invert_y", 7),
        ("[Aim]\nsensitivity = 2", "line 3: Aim does nothing. Write aim", 7),
        ("[aim]\nsensitivity =\u00a02", "(at line 4, column 14). There stands a no-break space.", 80),
        ("[profile]\nname = “Zoë”", "There stands a left double quotation mark.", 80),
    ],
)
def test_a_mistake_names_its_line_falls_back_and_is_never_overwritten(path, mistake, cause, master):
    path.write_text(text := f"[sound]\nmaster = 7\n{mistake}\n", "utf-8")
    warnings = []
    settings = SettingsFile(path, warnings.append)
    assert cause in warnings[0]
    assert (settings.current.aim, settings.current.sound.master) == (Settings().aim, master)
    settings.change("sound", duel=1)
    settings.save()
    assert (path.read_text("utf-8"), settings.current.sound.duel) == (text, 1)
    assert "cannot be saved" in warnings[-1]


def test_two_windows_keep_each_others_changes(path):
    one, other = SettingsFile(path, pytest.fail), SettingsFile(path, pytest.fail)
    one.change("sound", master=1)
    other.change("sound", duel=2)
    one.save()
    other.save()
    sound = SettingsFile(path, pytest.fail).current.sound
    assert (sound.master, sound.duel) == (1, 2)


def test_the_lobbys_choices_are_remembered_except_a_set_position():
    options = Options(
        "random", "k7/8/8/8/8/8/P7/K7 w - - 0 1", None, "regicide", "off", rate=60, handicap=(150, 100)
    )
    assert LobbySettings.of(options).options() == Options(
        "random", clock=None, rules="regicide", duel="off", rate=60, handicap=(150, 100)
    )


@pytest.mark.parametrize(
    ("keys", "tactic"),
    [
        ('flip_board = "X"', ("F", "X")),
        ('fire = ["Left Mouse", "f"]', ("X",)),
        ('forward = "F"\nzoom = "X"\njump = "V"', ("G",)),
        ('fire = "F"\ntactic = "F"', ("F",)),
        ("tactic = []", ()),
    ],
)
def test_the_second_ability_takes_no_key_that_an_older_file_uses_in_duels(path, keys, tactic):
    path.write_text(f"[keys]\n{keys}\n")
    assert SettingsFile(path, pytest.fail).current.keys.tactic == tactic


def test_a_file_from_before_replays_keeps_its_own_use_of_their_key(tmp_path):
    (tmp_path / "settings.toml").write_text('[keys]\ntop_view = ["V"]\n')
    keys = SettingsFile(tmp_path / "settings.toml", pytest.fail).current.keys
    assert (keys.top_view, keys.replay) == (("V",), ("G",))


def test_a_mix_is_remembered_and_one_of_a_single_kind_is_named_as_a_mistake(path):
    warnings = []
    path.write_text(
        '[solo]\nduel = "mixed"\nmix = ["pong", "memory"]\n[lobby]\nmix = ["pong"]\nduel = "mixed"\n'
    )
    settings = SettingsFile(path, warnings.append).current
    assert (settings.solo.options().mix, settings.lobby.duel) == (("pong", "memory"), "arena")
    assert ["at least two kinds" in each for each in warnings] == [True]


def test_a_pads_buttons_may_be_spelt_in_any_case_and_a_wrong_one_is_named(path):
    path.write_text('[buttons]\nfire = " rb"\nzoom = "R2"\nreplay = ["start"]\n', encoding="utf-8")
    warnings = []
    buttons = SettingsFile(path, warnings.append).current.buttons
    assert (pad_layout(buttons)["fire"], buttons.zoom, buttons.replay) == (("RB",), ("LT",), ("X",))
    assert ["line 3" in warnings[0], "no button called 'R2'" in warnings[0]] == [True, True]
    assert "start is kept for the menus" in warnings[1]
