"""Whether any of a thousand simulated matches, with outages and killed programs, loses anything."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from benchmarks.figures import Figure
from simulator.soak import Soak, SoakError


def _play(seed: int) -> tuple[int, int, int]:
    """Whether it failed, its mishaps, and its duels."""
    try:
        soak = Soak(seed).run()
    except (SoakError, TimeoutError) as error:
        print(f"  match {seed}: {error}", file=sys.stderr)
        return 1, 0, 0
    return 0, soak.mishaps, sum(bool(ply.duel) for ply in soak.simulation.state.plies)


def measure(call: Namespace) -> Iterator[Figure]:
    with ProcessPoolExecutor(call.jobs) as pool:
        failed, mishaps, duels = map(
            sum, zip(*pool.map(_play, range(call.matches), chunksize=4), strict=True)
        )
    yield Figure(f"Matches that lost a move, disagreed or stuck, of {call.matches}", failed, "", at_most=0)
    yield Figure("Outages and killed programs in them", mishaps, "")
    yield Figure("Duels in them", duels, "")
