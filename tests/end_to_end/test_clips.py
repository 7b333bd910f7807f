"""`fpschess clip`, with no display and no audio device."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest

from assets.sounds import RATE
from fpschess.store.files.game_file import game_file
from fpschess.ui.film.cuts import Cut
from tests.support.disks import small_disk
from tests.support.films import pictures_in, saved, short_game, sound_in
from tests.support.forking import completed

films = pytest.mark.skipif(sys.platform != "linux", reason="needs Mesa's OpenGL without a display")


@pytest.fixture(autouse=True)
def no_devices(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")


@pytest.fixture
def out(tmp_path):
    (folder := tmp_path / "clips d'été 100%").mkdir()
    return folder


def command(*arguments):
    return [sys.executable, "-m", "fpschess", "clip", *map(str, arguments)]


def clip(*arguments):
    done = completed("clip", *arguments)
    assert done.stdout == ""
    return done.returncode, done.stderr


@films
def test_an_mp4_is_sharp_slows_the_deciding_shot_and_has_its_sound_whatever_the_volume(tmp_path, out):
    (data := Path(os.environ["FPSCHESS_DATA_DIR"])).mkdir()
    (data / "settings.toml").write_text('[sound]\nmaster = 0\n[picture]\nquality = "low"\n')
    status, errors = clip(saved(short_game(), tmp_path), 3, path := out / "duel.mp4")
    assert (status, list(out.iterdir())) == (0, [path])
    assert re.fullmatch(rf"(Filming: \d+0%\n){{5,10}}Saved as {re.escape(str(path))} .*\n", errors)
    with av.open(path) as film:
        video, audio = (each.codec_context for each in film.streams)
        assert (video.name, video.pix_fmt, video.framerate, audio.name) == ("h264", "yuv420p", 30, "aac")
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")

    pictures, sound = pictures_in(path), sound_in(path)
    assert pictures[0].shape == (720, 1280, 3)
    assert len(pictures) / 30 > 0.4 + 1.6 + 1
    assert sound.shape[1] / RATE == pytest.approx(len(pictures) / 30, abs=0.05)
    rises = np.abs(np.diff(pictures[0][100:, :, 1].astype(int)))
    assert rises[:, 0::2].sum() == pytest.approx(rises[:, 1::2].sum(), rel=0.25), "its pixels are doubled"

    fall_s = np.searchsorted(np.cumsum(Cut(3).steps_s(0.4, 1 / 30)), 0.4) / 30
    before, after = (sound[:, round(at * RATE) :][:, : RATE // 20].std() for at in (fall_s - 0.08, fall_s))
    assert after > max(0.05, 3 * before)


@films
def test_pongs_highlights_become_a_looping_gif_that_replaces_a_file_when_forced(tmp_path, out):
    (path := out / "best.GIF").write_text("older")
    arguments = saved(short_game("pong"), tmp_path), "highlights", path, "--camera", "following", "--force"
    assert (clip(*arguments)[0], list(out.iterdir())) == (0, [path])
    assert b"NETSCAPE2.0\x03\x01\x00\x00" in path.read_bytes()[:1000]
    first, second, *_, last = pictures_in(path)
    assert first.shape == (360, 640, 3)
    assert len(np.unique(first.reshape(-1, 3), axis=0)) > 64
    assert 0 < (first != second).mean() < 0.1 < (first != last).mean()
    assert np.abs(first[312:348, 12:60].astype(int) - last[312:348, 12:60]).mean() < 8, "no caption stays"


@films
@pytest.mark.parametrize(
    ("name", "is_whole_group"), [("SIGINT", True), ("SIGKILL", True), ("SIGKILL", False)]
)
def test_a_filming_that_is_stopped_or_killed_leaves_only_the_older_file(tmp_path, out, name, is_whole_group):
    (path := out / "duel.mp4").write_text("older")
    with subprocess.Popen(
        command(saved(short_game(), tmp_path), 3, path, "--force"),
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as filming:
        assert filming.stderr.readline().startswith(b"Filming: ")
        (os.killpg if is_whole_group else os.kill)(filming.pid, getattr(signal, name))
        ending = [line for line in filming.stderr if not line.startswith(b"Filming")], filming.wait(60)
    assert ending == (([b"Stopped.\n"], 1) if name == "SIGINT" else ([], -9))
    assert (list(out.iterdir()), path.read_text()) == ([path], "older")


@films
def test_a_disk_that_fills_up_on_the_way_is_named_and_harms_no_file(tmp_path, out):
    with small_disk(out) as fill:
        (path := out / "duel.mp4").write_text("older")
        filler = fill()
        os.truncate(filler, filler.stat().st_size - 50_000)
        status, errors = clip(saved(short_game(), tmp_path), 3, path, "--force")
        complaints = [line for line in errors.splitlines() if not line.startswith("Filming")]
        assert (status, complaints) == (1, [f"{path} cannot be written: No space left on device."])
        assert (set(out.iterdir()), path.read_text()) == ({path, filler}, "older")


@films
def test_with_no_opengl_at_all_it_says_what_to_install(tmp_path, out, monkeypatch):
    monkeypatch.setenv("DISPLAY", str(tmp_path / "no-such-display"))
    monkeypatch.setenv("SDL_VIDEO_EGL_DRIVER", str(tmp_path / "no-such-library"))
    status, errors = clip(saved(short_game(), tmp_path), 3, out / "duel.mp4")
    assert (status, "Filming needs OpenGL 3.3" in errors, list(out.iterdir())) == (1, True, [])


@pytest.mark.parametrize(
    ("source", "ply", "target", "status", "cause"),
    [
        ("game.fpschess", 2, "new.mp4", 1, "Ply 2 has no duel. These plies have one: 3."),
        ("game.fpschess", 0, "new.mp4", 2, "counting both sides' from 1"),
        ("game.fpschess", 3, "new.avi", 2, "must end in .mp4 or .gif"),
        ("game.fpschess", 3, "old.gif", 1, "already exists"),
        ("game.fpschess", 3, "nowhere/new.gif", 1, "there is no folder"),
        ("game.pgn", 1, "new.gif", 1, "is PGN, which holds no recordings"),
        ("cut.fpschess", 3, "new.gif", 1, "is cut off: 1 of its 1 duels cannot be shown"),
    ],
)
def test_a_call_that_cannot_be_met_names_its_cause(tmp_path, out, source, ply, target, status, cause):
    saved(short_game(), tmp_path)
    (tmp_path / "cut.fpschess").write_bytes(game_file(short_game())[:-20])
    (tmp_path / "game.pgn").write_text("1. e4 d5 2. exd5 *")
    (old := out / "old.gif").write_text("older")
    ending, errors = clip(tmp_path / source, ply, out / target)
    assert cause in errors
    assert (ending, list(out.iterdir()), old.read_text()) == (status, [old], "older")


def test_the_window_loads_pyav_only_to_film():
    check = "import sys, fpschess.cli.windowed, fpschess.cli.stored.clips; sys.exit('av' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", check], timeout=100) == 0
