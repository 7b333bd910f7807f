"""How fresh and how quick a duel is on a clean real link, and how true on a bad simulated one."""

import itertools
import statistics
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Figure, percentile
from benchmarks.harness.programs import Event, Program
from benchmarks.harness.witness import Witness
from benchmarks.probes.bare_link import measure_bare
from fpschess.match import events as e
from fpschess.match.duels.timed import TimedStretch
from netcode.replica import Replica
from simulator.duels import by_side, staged
from simulator.network import Conditions

REAL_DUELS = 5
TARGETS_MS = {20: (70, 60), 60: (35, 25)}
BAD_LINK = Conditions(round_trip_s=0.1, loss=0.1)


class Truth(NamedTuple):
    seen_hits: int
    confirmed_hits: int
    unexplained_corrections: int
    missed_commands: int


def measure(call: Namespace) -> Iterator[Figure]:
    bare_ms = measure_bare(round_trips=200).round_trips_ms
    for rate, (age_ms, delay_ms) in TARGETS_MS.items():
        hosts, guests = zip(*(real_duel(rate, seed) for seed in range(REAL_DUELS)), strict=True)
        ages = [statistics.mean(age for each in seat for age in each["ages_ms"]) for seat in (hosts, guests)]
        for seat, age in zip(("host", "guest"), ages, strict=True):
            yield Figure(
                f"Age of the other fighter, {seat}, {rate} Hz",
                age,
                "ms",
                None,
                age_ms,
                statistics.mean(bare_ms) / 2,
            )
        yield Figure(f"Difference between the seats, {rate} Hz", abs(ages[0] - ages[1]), "ms", at_most=10)
        delays = [delay for each in (*hosts, *guests) for delay in each["delays_ms"]]
        name = f"Shot's tick to confirmation, p99 of {len(delays)}, {rate} Hz"
        yield Figure(name, percentile(delays, 99), "ms", None, delay_ms, percentile(bare_ms, 99))
    with ProcessPoolExecutor(call.jobs) as pool:
        total = Truth(*map(sum, zip(*pool.map(truth_of, range(call.duels), chunksize=8), strict=True)))
    share = 100 * total.confirmed_hits / total.seen_hits
    yield Figure(
        f"Hits on screen confirmed, of {total.seen_hits}, 100 ms and 10% loss", share, "%", at_least=99.5
    )
    yield Figure(
        "Corrections with no missed deadline, same link", total.unexplained_corrections, "", at_most=0
    )
    yield Figure("Commands that missed their deadline, same link", total.missed_commands, "")


def real_duel(rate: int, seed: int) -> tuple[Event, Event]:
    launch = sys.executable, "-m", "benchmarks.probes.duel"
    with (
        tempfile.TemporaryDirectory() as folder,
        Program(["host", rate, 2 * seed], Path(folder, "host"), launch=launch) as host,
        Program(
            ["join", host.wait_for("listening")["port"], 2 * seed + 1], Path(folder, "guest"), launch=launch
        ) as guest,
    ):
        return host.wait_for("measured", timeout_s=90), guest.wait_for("measured")


def truth_of(seed: int, conditions: Conditions = BAD_LINK) -> Truth:
    simulation = staged(conditions, seed)
    programs, witnesses = by_side(simulation), (Witness(2 * seed), Witness(2 * seed + 1))
    for program, witness in zip(programs, witnesses, strict=True):
        program.players = [witness]
    simulation.run_until(lambda: all(program.view.duel for program in programs))
    stretch = simulation.live.stretch
    replicas = [program.seat.mirror.replica for program in programs]
    assert isinstance(stretch, TimedStretch)
    simulation.run_until(lambda: simulation.host.view.entries)
    authority = stretch.authority
    deciding_tick = authority.schedule.countdown_ticks + authority.standing.world.age_ticks
    seen = confirmed = corrections = 0
    for color, witness, replica, missed in zip(
        ("white", "black"), witnesses, replicas, authority.missed_commands, strict=True
    ):
        assert isinstance(replica, Replica)
        pairs = itertools.pairwise(simulation.host.events)
        rulings = [
            isinstance(after, e.Hit)
            for event, after in pairs
            if isinstance(event, e.Shot) and event.by == color
        ]
        for shot, is_confirmed in itertools.zip_longest(witness.shots, rulings):
            if shot and shot.is_hit and shot.tick <= deciding_tick:
                seen, confirmed = seen + 1, confirmed + bool(is_confirmed)
        corrections += 0 if missed else replica.prediction.corrections
    return Truth(seen, confirmed, corrections, sum(authority.missed_commands))
