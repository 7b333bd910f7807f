"""What really comes out of the mixer, recorded by SDL's disk driver."""

import ast
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

import fpschess.ui
from assets.sounds import RATE, SOUND_NAMES, ambience_wave
from fpschess.store.settings_file import SettingsFile
from fpschess.ui.speaker import Speaker

PLAY = """
import pathlib, sys, time, pygame
from fpschess.store.settings_file import SettingsFile
from fpschess.ui.speaker import Speaker

settings = SettingsFile(pathlib.Path("absent.toml"), print)
settings.change("sound", duel=int(sys.argv[2]))
speaker = Speaker(settings)
speaker.open()
speaker.play("blaster", "duel", pan=float(sys.argv[1]))
while pygame.mixer.get_init() and pygame.mixer.get_busy():
    time.sleep(0.01)
pygame.quit()
"""
HUM = """
import os, pathlib, sys, time, pygame
from fpschess.store.settings_file import SettingsFile
from fpschess.ui.speaker import Speaker

settings = SettingsFile(pathlib.Path("absent.toml"), print)
settings.change("sound", ambience=int(sys.argv[2]), board=0, duel=0)
speaker = Speaker(settings)
speaker.open()
recording = pathlib.Path(os.environ["SDL_DISKAUDIOFILE"])
for is_present in (True, sys.argv[1] == "stays"):
    speaker.hum(is_present, 1.0)
    enough = recording.stat().st_size + 80_000
    while recording.stat().st_size < enough:
        time.sleep(0.01)
pygame.quit()
"""


def play(tmp_path, pan, volume=100, driver="disk", script=PLAY):
    environment = os.environ | {"SDL_AUDIODRIVER": driver, "SDL_DISKAUDIOFILE": str(tmp_path / "out.raw")}
    return subprocess.run(
        [sys.executable, "-c", script, str(pan), str(volume)],
        env=environment,
        capture_output=True,
        timeout=60,
        check=False,
    )


def loudness(tmp_path, *arguments):
    assert play(tmp_path, *arguments).returncode == 0
    return np.abs(np.fromfile(tmp_path / "out.raw", np.int16).reshape(-1, 2).astype(int)).max(
        axis=0, initial=0
    )


def test_a_sound_comes_from_its_side_at_the_chosen_volume(tmp_path):
    (left, right), (_, quiet) = loudness(tmp_path, -1), loudness(tmp_path, 1, 30)
    assert left > 5000 > 4 * right
    assert 0.2 * left < quiet < 0.4 * left


def test_no_audio_device_means_silence_and_no_error(tmp_path):
    done = play(tmp_path, 0, driver="no such driver")
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("player", "volume", "is_heard"),
    [("stays", 50, (True, True)), ("leaves", 50, (True, False)), ("stays", 0, (False, False))],
)
def test_the_ambience_is_quiet_and_is_heard_only_at_its_own_volume_in_the_window(
    tmp_path, player, volume, is_heard
):
    assert play(tmp_path, player, volume, script=HUM).returncode == 0
    heard = np.abs(np.fromfile(tmp_path / "out.raw", np.int16).astype(int))
    assert (heard.any(), heard[-8000:].any()) == is_heard
    assert heard.max() < 2000


def test_the_ambience_loops_without_a_click():
    wave = ambience_wave()
    bends = np.abs(np.diff(np.concatenate([wave[-RATE:], wave[:RATE]]), 2))
    assert bends[RATE - 3 : RATE + 1].max() < np.percentile(bends, 99.9)


def names_in(node):
    if isinstance(node, ast.IfExp):
        return names_in(node.body) | names_in(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) else set()


def test_every_sound_that_the_window_names_exists():
    named = {
        name
        for path in Path(fpschess.ui.__file__).parent.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("speaker.play")
        for name in names_in(call.args[0])
    }
    assert {"click", "check", "fight"} <= named <= set(SOUND_NAMES)


def test_the_mixer_is_left_alone_while_the_ambience_is_steady(tmp_path, monkeypatch):
    mixer = Mock()
    monkeypatch.setattr("pygame.mixer", mixer)
    settings = SettingsFile(tmp_path / "absent.toml", print)
    speaker, channel = Speaker(settings), mixer.Channel.return_value
    speaker.open()
    speaker.hum(True, 1.0)
    channel.reset_mock()
    speaker.hum(True, 0.01)
    assert channel.mock_calls == []
    settings.change("sound", ambience=0)
    speaker.hum(True, 0.01)
    channel.set_volume.assert_called_once_with(0)
