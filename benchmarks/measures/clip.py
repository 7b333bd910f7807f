"""How large ten seconds of a clip get, and how long filming takes."""

import io
import itertools
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np

from assets.sounds import RATE
from benchmarks.figures import Figure
from fpschess.store.files.game_file import game_file
from fpschess.store.replays import Replay, followed_replay
from fpschess.ui.film import mp4
from fpschess.ui.film.studio import SIZE
from simulator.duels import champions, fought
from simulator.network import Conditions

LIMIT_MB, WINDOW_S = 8, 10
_SEEDS = range(24)
"""Four duels for each kind of piece."""


def measure(call: Namespace) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        source, video, gif = (Path(folder, f"duel.{suffix}") for suffix in ("fpschess", "mp4", "gif"))
        source.write_bytes(game_file(_busiest_duel()))
        filming_s, seconds = _filming_s(source, video), _seconds_of(video)
        yield Figure("Largest ten seconds of a busy first-person MP4", _peak_mb(video), "MB", None, LIMIT_MB)
        yield Figure(
            f"Filming its {seconds:.1f} s, beside encoding those frames alone",
            filming_s,
            "s",
            baseline=_bare_encoding_s(video),
        )
        yield Figure("Filming it as a GIF", _filming_s(source, gif), "s")
        yield Figure("Largest ten seconds of that GIF", _peak_mb(gif), "MB")
        _write_noise(video)
        yield Figure("Largest ten seconds of an MP4 of pure noise", _peak_mb(video), "MB", None, LIMIT_MB)


def _busiest_duel() -> Replay:
    """Of those that last ten seconds, the one with the most shots in each."""

    def recorded(seed: int) -> Replay:
        simulation = fought(champions(Conditions(), seed), seed)
        simulation.run_until(lambda: simulation.host.view.recording(1))
        return followed_replay(simulation.host.view, 0)

    def shots_per_s(game: Replay) -> float:
        return sum(each.shots for each in game.plies[0].tallies or ()) / game.recordings[1].seconds

    games = map(recorded, _SEEDS)
    return max((each for each in games if each.recordings[1].seconds >= WINDOW_S), key=shots_per_s)


def _filming_s(source: Path, target: Path) -> float:
    arguments = "clip", source, "1", target, "--data-dir", target.parent
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "fpschess", *arguments], capture_output=True, timeout=900, check=True
    )
    return time.perf_counter() - start


def _seconds_of(path: Path) -> float:
    with av.open(path) as film:
        return (film.duration or 0) / av.time_base


def _peak_mb(path: Path) -> float:
    """Picture and sound, with all of the file's index."""
    with av.open(path) as film:
        packets = [(each.dts * each.time_base, each.size) for each in film.demux() if each.dts is not None]
    index = path.stat().st_size - sum(size for _, size in packets)
    peak = max(sum(size for at, size in packets if 0 <= at - start < WINDOW_S) for start, _ in packets)
    return (index + peak) / 1e6


def _bare_encoding_s(path: Path) -> float:
    """PyAV alone, from pictures that need no drawing."""
    with av.open(path) as film:
        frames = list(film.decode(video=0))
    start = time.perf_counter()
    with av.open(io.BytesIO(), "w", "mp4") as container:
        video = container.add_stream("libx264", 1 / mp4.FRAME_S, mp4.X264_OPTIONS)
        video.width, video.height = SIZE
        for frame in (*frames, None):
            container.mux(video.encode(frame))
    return time.perf_counter() - start


def _write_noise(path: Path) -> None:
    """No picture is harder to pack, so only the cap on the bit rate holds it."""
    chance, count = np.random.default_rng(1), round((WINDOW_S + 2) / mp4.FRAME_S)
    pictures = [chance.integers(0, 256, (*SIZE[::-1], 3), np.uint8) for _ in range(20)]
    sounds = (chance.uniform(-1, 1, (2, round(RATE * mp4.FRAME_S))).astype(np.float32) for _ in range(count))
    with path.open("wb") as file:
        mp4.encode(file, zip(itertools.cycle(pictures), sounds), count)
