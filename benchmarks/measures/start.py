"""From starting the program to its menu on the screen."""

import statistics
from argparse import Namespace
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.harness.screens import desktop, probe

STARTS = 5


def measure(call: Namespace) -> Iterator[Figure]:
    with desktop():
        bare_s = statistics.median(probe("bare_window")["start_s"] for _ in range(STARTS))
        probe("start")  # fills Python's and the driver's caches, as a player's first run does
        starts = [probe("start") for _ in range(STARTS)]
    menu_s, scene_s = (statistics.median(each[key] for each in starts) for key in ("start_s", "scene_s"))
    yield Figure(f"Start to menu, median of {STARTS}", menu_s, "s", None, 1, bare_s)
    yield Figure("Start to the room behind it", scene_s, "s", baseline=bare_s)
