"""Whether any of a thousand whole games, with outages, killed programs and failing disks, loses anything."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from benchmarks.figures import Figure
from simulator.soak.ledger import SoakError
from simulator.soak.soak import SoakResult, Stage, soak

_WHEN: dict[Stage, str] = {
    "move": "between moves",
    "duel": "in a duel",
    "hit": "just after a hit",
    "last": "at the very end",
    "over": "at the very end",
}


def _play(seed: int) -> SoakResult | None:
    try:
        return soak(seed)
    except SoakError as error:
        print(f"  {error}", file=sys.stderr)
        return None


def _counts(result: SoakResult) -> Counter[str]:
    game = result.game
    assert game.outcome
    counts = Counter(
        {
            "Plies in them": len(game.plies),
            "Duels in them": sum(bool(ply.duel) for ply in game.plies),
            "Endings handed over in another room": result.handovers,
            f"Ended by: {game.outcome.reason}": 1,
        }
    )
    for (mishap, stage), count in result.mishaps.items():
        for name in ("Mishaps", f"Mishaps: {mishap}", f"Mishaps {_WHEN.get(stage, 'at the very start')}"):
            counts[name] += count
    return counts


def measure(call: Namespace) -> Iterator[Figure]:
    with ProcessPoolExecutor(call.jobs) as pool:
        results = list(pool.map(_play, range(call.matches), chunksize=4))
    name = f"Games that lost a move or a hit, disagreed or stuck, of {call.matches}"
    yield Figure(name, results.count(None), "", at_most=0)
    for name, count in sorted(sum(map(_counts, filter(None, results)), Counter[str]()).items()):
        yield Figure(name, count, "")
