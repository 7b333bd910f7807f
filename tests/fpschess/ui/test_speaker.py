"""What really comes out of the mixer, recorded by SDL's disk driver."""

import os
import subprocess
import sys

import numpy as np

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


def play(tmp_path, pan, volume=100, driver="disk"):
    environment = os.environ | {"SDL_AUDIODRIVER": driver, "SDL_DISKAUDIOFILE": str(tmp_path / "out.raw")}
    return subprocess.run(
        [sys.executable, "-c", PLAY, str(pan), str(volume)],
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
