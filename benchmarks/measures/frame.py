"""What a frame costs, what an idle window costs, and how much memory the game holds."""

import math
import statistics
from argparse import Namespace
from collections.abc import Iterator, Sequence

from benchmarks.figures import Figure, percentile
from benchmarks.harness.screens import desktop, probe

_LAYOUTS, _ROUNDS, _LEAST_SPLIT_SHARE = ("side by side", "stacked"), 5, 0.7


def slowest_fps(frames_ms: Sequence[float]) -> float:
    """The rate of the slowest hundredth of the frames, by their mean, so that one long hitch counts."""
    return 1000 / statistics.mean(sorted(frames_ms)[-math.ceil(len(frames_ms) / 100) :])


def _split(one_view_ms: float) -> Iterator[Figure]:
    """A shared machine's speed wanders, so the three take turns, and each has the median of its rounds."""
    rounds = [
        {"one": probe("frame", "duel"), **{layout: probe("split", layout) for layout in _LAYOUTS}}
        for _ in range(_ROUNDS)
    ]
    rates = {name: statistics.median(each[name]["duel"]["fps"] for each in rounds) for name in rounds[0]}
    for layout in _LAYOUTS:
        ours_ms = statistics.median(probe("split", layout, GALLIUM_NOOP="1")["duel"]["cpu_ms"])
        yield Figure(
            f"Our CPU time for a split frame, {layout}, median", ours_ms, "ms", None, 3.5, one_view_ms
        )
        least = round(_LEAST_SPLIT_SHARE * rates["one"], 1)
        yield Figure(f"Frames a second, {layout}", rates[layout], "fps", least, None, rates["one"])
        longest_ms = max(max(each[layout]["duel start"]["frames_ms"]) for each in rounds)
        yield Figure(f"Longest frame as a split duel starts, {layout}", longest_ms, "ms", at_most=50)


def measure(call: Namespace) -> Iterator[Figure]:
    with desktop():
        # Mesa's driver then takes every call and draws nothing, which leaves only our own work.
        bare_ms, ours_ms = (
            probe("bare_window", GALLIUM_NOOP="1")["cpu_ms"],
            probe("frame", GALLIUM_NOOP="1")["duel"]["cpu_ms"],
        )
        yield Figure(
            "Our CPU time for a duel's frame, median", statistics.median(ours_ms), "ms", None, 2, bare_ms
        )
        yield Figure("Our CPU time for a duel's frame, p99", percentile(ours_ms, 99), "ms", at_most=4)
        bare, game = probe("bare_window"), probe("frame")
        yield Figure("Frames a second in a duel", game["duel"]["fps"], "fps", 60, None, bare["fps"])
        yield Figure(
            "Frames a second in a duel, slowest 1%",
            slowest_fps(game["duel"]["frames_ms"]),
            "fps",
            at_least=40,
        )
        yield Figure(
            "Frames a second flying over the board", game["board"]["fps"], "fps", 45, None, bare["fps"]
        )
        yield Figure(
            "Longest frame as a duel starts",
            max(game["duel start"]["frames_ms"]),
            "ms",
            None,
            50,
            1000 / bare["fps"],
        )
        yield Figure("Share of one core, still board", game["still"]["load"], "%", at_most=10)
        yield Figure("Share of one core, still flat board", game["flat"]["load"], "%", at_most=10)
        yield Figure("Share of one core, hidden window", game["hidden"]["load"], "%", at_most=10)
        yield Figure("Memory, hosting, in a duel", game["mb"], "MB", None, 350, bare["mb"])
        yield from _split(statistics.median(ours_ms))
        sizes_mb = probe("memory")["mb"]
        yield Figure("Memory gained from duel 10 to duel 100", sizes_mb[-1] - sizes_mb[9], "MB", at_most=5)
