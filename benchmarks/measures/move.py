"""From the guest's move to its confirmation in both seats, with both commits to disk on the way."""

import statistics
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure, percentile
from benchmarks.harness.positions import long_game
from benchmarks.harness.programs import Program
from benchmarks.harness.seats import launcher_in
from benchmarks.probes.bare_link import measure_bare
from fpschess.match import events as e
from fpschess.match.messages import Move
from fpschess.players.unattended import Unattended
from fpschess.wiring.guest.joining import JoinPlan
from signaling.addresses import Address

GAMES = 3
PAUSE_S = 0.03
HOSTING = ("host", "--headless", "--bind", "127.0.0.1", "--port", 0, "--duel", "off")


def measure(call: Namespace) -> Iterator[Figure]:
    times_ms: list[float] = []
    for seed in range(GAMES):
        with tempfile.TemporaryDirectory() as folder, Program(HOSTING, Path(folder)) as host:
            times_ms += timed_moves(long_game(seed), host)
    bare_ms = measure_bare(round_trips=len(times_ms), pause_s=PAUSE_S).round_trips_ms
    yield Figure(
        "Move confirmed in both seats, median",
        statistics.median(times_ms),
        "ms",
        baseline=statistics.median(bare_ms),
    )
    bare_p99 = percentile(bare_ms, 99)
    yield Figure(
        "Move confirmed in both seats, p99", percentile(times_ms, 99), "ms", None, bare_p99 + 5, bare_p99
    )


def timed_moves(moves: list[str], host: Program) -> Iterator[float]:
    with tempfile.TemporaryDirectory() as folder, launcher_in(Path(folder)) as (launcher, ears):
        launcher.players.append(Unattended(claims=False))
        table = launcher.join(
            JoinPlan(Address("127.0.0.1", host.wait_for("listening")["port"]), patience_s=1)
        )
        ears.wait_for(e.Started)
        for ply in range(2, len(moves) + 1, 2):
            host.type(moves[ply - 2])
            ears.wait_for(e.Move)
            time.sleep(PAUSE_S)
            sent = time.time()
            table.submit(Move(ply, moves[ply - 1]))
            yield (max(ears.wait_for(e.Move)[0], host.wait_for("move", ply)["t"]) - sent) * 1000
