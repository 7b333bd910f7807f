"""The guest's latency with eight spectators, over that with none. All are real programs over WebRTC.

The same host and guest play on through short blocks, so that whatever else slows the machine slows each
kind of block alike. Two of a round's four blocks have no spectators, and their ratio is the noise. In one,
the control, the host serves the spectators first, and slowly.
"""

import contextlib
import random
import statistics
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Figure, percentile
from benchmarks.harness.programs import Event, Program
from benchmarks.harness.rematching import Rematcher, ShotTimer, time_moves
from benchmarks.harness.seats import launcher_in
from fpschess.match import events as e
from fpschess.match.room.spectators import MAX_SPECTATORS
from fpschess.players.unattended import Unattended
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.table import Table
from signaling.addresses import Address

SECONDS = {"moves": 75, "shots": 135}
BLOCK = 10
LIMIT = 1.25
MEAN_NOISE, P95_NOISE = 1.1, 1.2
"""Beyond these, the machine was too busy for the ratios to be held against the limit."""

_PROBE = sys.executable, "-m", "benchmarks.probes.room"
_SETTLE_S = 0.15

Block = list[float]


class Blocks(NamedTuple):
    alone: Block
    alone_again: Block
    watched: Block
    control: Block


def _order(programs: Sequence[Program], word: str) -> list[Event]:
    """To all at once. Returns their answers."""
    counts = [len(each.named("done")) + 1 for each in programs]
    for each in programs:
        each.type(word)
    return [each.wait_for("done", count) for each, count in zip(programs, counts, strict=True)]


class _Room(NamedTuple):
    host: Program
    crowd: list[Program]
    guest: Table
    time_block: Callable[[], Block]

    def round(self, chance: random.Random) -> Blocks:
        alone, watched = [self._block(0)], {}
        _order(self.crowd, "join")
        for way in chance.sample(("fair", "unfair"), 2):
            _order([self.host], way)
            watched[way] = self._block(MAX_SPECTATORS)
        _order([self.host], "fair")
        if not all(answer["seen"] for answer in _order(self.crowd, "leave")):
            raise SystemExit("A spectator saw nothing, so this measures nothing.")
        alone.append(self._block(0))
        first, second = chance.sample(alone, 2)
        return Blocks(first, second, watched["fair"], watched["unfair"])

    def _block(self, spectators: int) -> Block:
        time.sleep(_SETTLE_S)
        block, view = self.time_block(), self.guest.view
        if view is None or len(view.room.spectators) != spectators:
            raise SystemExit(f"The room did not have {spectators} spectators, so this measures nothing.")
        return block


@contextlib.contextmanager
def _room(measured: str, chance: random.Random) -> Iterator[_Room]:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        host = stack.enter_context(Program(["host", measured], folder / "host", launch=_PROBE))
        port = host.wait_for("listening")["port"]
        crowd = [
            stack.enter_context(Program(["watch", port], folder / str(number), launch=_PROBE))
            for number in range(MAX_SPECTATORS)
        ]
        for word in ("join", "leave"):  # the first time, they import WebRTC
            _order(crowd, word)
        for each in crowd:
            each.yield_processor()
        (launcher, ears), shots = stack.enter_context(launcher_in(folder / "guest")), ShotTimer()
        launcher.players += [Unattended(claims=False), Rematcher(moves=measured == "shots"), shots]
        launcher.listeners.append(shots.hear)
        guest = launcher.join(JoinPlan(Address("127.0.0.1", port), patience_s=1))
        ears.wait_for(e.Started)
        timer = shots.time_shots if measured == "shots" else partial(time_moves, guest, ears, chance)
        yield _Room(host, crowd, guest, partial(timer, BLOCK))


def measure(call: Namespace) -> Iterator[Figure]:
    for measured, name in (("moves", "Move confirmed"), ("shots", "Shot confirmed")):
        chance, rounds = random.Random(0), list[Blocks]()
        with _room(measured, chance) as room:
            end = time.monotonic() + SECONDS[measured]
            while time.monotonic() < end:
                rounds.append(room.round(chance))
        yield from figures(name, rounds)


def figures(name: str, rounds: Sequence[Blocks]) -> Iterator[Figure]:
    first, second, watched, control = zip(*rounds, strict=True)
    alone = [[*one, *other] for one, other in zip(first, second, strict=True)]
    yield Figure(
        f"{name} with {MAX_SPECTATORS} watching, mean of {len(_pooled(watched))}",
        statistics.mean(_pooled(watched)),
        "ms",
        baseline=statistics.mean(_pooled(alone)),
    )
    for kind, ratio, noise in (("mean", _mean_ratio, MEAN_NOISE), ("p95", _p95_ratio, P95_NOISE)):
        yield Figure(f"{name}, {kind}: watched over alone", ratio(watched, alone), "times", at_most=LIMIT)
        yield Figure(f"Noise, {kind}: alone over alone", ratio(first, second), "times", 1 / noise, noise)
        yield Figure(f"Control, {kind}: spectators first", ratio(control, alone), "times", at_least=LIMIT)


def _pooled(blocks: Sequence[Block]) -> Block:
    return [each for block in blocks for each in block]


def _mean_ratio(blocks: Sequence[Block], others: Sequence[Block]) -> float:
    """Within each round. The highest and the lowest fifth are left out, as stalls of the machine."""
    pairs = zip(blocks, others, strict=True)
    ratios = sorted(statistics.mean(block) / statistics.mean(other) for block, other in pairs)
    cut = len(ratios) // 5
    return statistics.geometric_mean(ratios[cut : len(ratios) - cut])


def _p95_ratio(blocks: Sequence[Block], others: Sequence[Block]) -> float:
    return percentile(_pooled(blocks), 95) / percentile(_pooled(others), 95)
