"""From starting the program to its menu on the screen."""

import statistics
from argparse import Namespace
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.screens import desktop, probe

STARTS = 5


def measure(call: Namespace) -> Iterator[Figure]:
    with desktop():
        bare_s, ours_s = (
            statistics.median(probe(name)["start_s"] for _ in range(STARTS))
            for name in ("bare_window", "start_probe")
        )
    yield Figure(f"Start to menu, median of {STARTS}", ours_s, "s", None, 1, bare_s)
