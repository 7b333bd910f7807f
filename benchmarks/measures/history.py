"""What 10,000 stored games cost the commands and the screens that read them, beside an empty store."""

import shutil
import statistics
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.harness.large_store import game_id, write_large_store
from benchmarks.harness.screens import desktop, probe
from fpschess.store.folders import Folders

GAMES = 10_000
RUNS = 5
SLACK_S = 0.5
FRAME_MS = 50

_ID = game_id(GAMES // 2 + 1)
_COMMANDS = (("history",), ("history", "--json"), ("export", _ID), ("replay", _ID, "--json"))


def measure(call: Namespace) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        empty, large, unmigrated = (Path(folder, name) for name in ("empty", "large", "unmigrated"))
        write_large_store(Folders.within(large).database, GAMES)
        shutil.copytree(large, unmigrated)
        _run(empty, "history")  # fills Python's caches
        yield Figure("The first `history`, which migrates from format 1", _run(large, "history")["s"], "s")
        for command in _COMMANDS:
            yield from _command_figures(command, empty, large)
        with desktop():
            yield from _screen_figures(empty, large, unmigrated)


def _run(folder: Path, *command: str) -> dict[str, float]:
    return probe("command", *command, "--data-dir", str(folder))


def _command_figures(command: tuple[str, ...], empty: Path, large: Path) -> Iterator[Figure]:
    pairs = [(_run(empty, *command), _run(large, *command)) for _ in range(RUNS)]
    assert not any(ours["status"] for _, ours in pairs), f"{command} failed"
    bare_s, ours_s, bare_mb, ours_mb = (
        statistics.median(pair[side][key] for pair in pairs) for key in ("s", "mb") for side in (0, 1)
    )
    name = " ".join(command).replace(_ID, "ID")
    yield Figure(f"`{name}`, median of {RUNS}", ours_s, "s", None, bare_s + SLACK_S, bare_s)
    yield Figure(f"`{name}`, most memory", ours_mb, "MB", baseline=bare_mb)


def _screen_figures(empty: Path, large: Path, unmigrated: Path) -> Iterator[Figure]:
    probe("history", str(empty), "empty")  # fills the driver's caches
    bare, ours = probe("history", str(empty), "empty"), probe("history", str(large), "large")
    for name in ("menu", "History", "Profile"):
        bare_s, bare_ms = bare[name]["s"], bare[name]["longest_ms"]
        yield Figure(f"Time to fill the {name} screen", ours[name]["s"], "s", None, bare_s + SLACK_S, bare_s)
        yield Figure(
            f"Longest frame of the {name} screen", ours[name]["longest_ms"], "ms", None, FRAME_MS, bare_ms
        )
    yield Figure("Memory of the window, after those", ours["mb"], "MB", baseline=bare["mb"])
    longest_ms = probe("history", str(unmigrated), "large")["menu"]["longest_ms"]
    yield Figure(
        "Longest frame of the menu during a migration",
        longest_ms,
        "ms",
        None,
        FRAME_MS,
        bare["menu"]["longest_ms"],
    )
