"""The host's share of wins with the same bot in both seats, and a control that shows the measure can fail."""

import math
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

from benchmarks.duels import PAWNS, fought, staged
from benchmarks.figures import Figure
from fpschess.match.umpire import Umpire
from netcode.authority import Authority
from netcode.packets import Sight
from netcode.simulated import Conditions

LINKS = [
    *(Conditions(round_trip_s, loss=loss) for round_trip_s in (0.0, 0.05, 0.15) for loss in (0.0, 0.1)),
    Conditions(0.15, jitter_s=0.03, loss=0.1),
]
CONTROL_LINKS = [Conditions(0.05), Conditions(0.15)]


class Naive(Authority[Any, Any]):
    """No rewind and no firing order: a shot is judged as it arrives, against where the target is then."""

    _now_tick = 0.0

    def receive(self, side: int, data: bytes, now: float, round_trip_s: float) -> Any:
        self._now_tick = self.schedule.tick_at(now)
        return super().receive(side, data, now, round_trip_s)

    def turn_of(self, tick: int, sent_tick: float) -> int:
        return max(tick, int(self._now_tick))

    def target_of(self, side: int, tick: int, sight: Sight | None) -> Any:
        return super().target_of(side, tick, None)


def host_wins(conditions: Conditions, is_control: bool, seed: int) -> bool:
    state = fought(staged(conditions, seed, PAWNS, Umpire(Naive if is_control else Authority)), seed).state
    return (state.plies[0].duel == "won") == (state.host_color == "white")


def measure(call: Namespace) -> Iterator[Figure]:
    tolerance = 3 * math.sqrt(2000 / call.duels)
    with ProcessPoolExecutor(call.jobs) as pool:

        def share(index: int, conditions: Conditions, is_control: bool) -> float:
            seeds = range(index * 1_000_000, index * 1_000_000 + call.duels)
            return (
                100
                * sum(pool.map(partial(host_wins, conditions, is_control), seeds, chunksize=8))
                / len(seeds)
            )

        for index, link in enumerate(LINKS):
            yield Figure(
                f"Host's wins, {_named(link)}", share(index, link, False), "%", 50 - tolerance, 50 + tolerance
            )
        for index, link in enumerate(CONTROL_LINKS):
            yield Figure(f"Control: host's wins, {_named(link)}", share(index, link, True), "%", at_least=60)


def _named(link: Conditions) -> str:
    jitter = f", {link.jitter_s * 1000:.0f} ms jitter" if link.jitter_s else ""
    return f"{link.round_trip_s * 1000:.0f} ms round trip, {link.loss:.0%} loss{jitter}"
