"""What four duels at once cost their host and a player, and whether simulated parties end as they should.

The host is the real command, and sits out. The lone game is that party with two players, before and after.
Only the moments count in which a fight is on at every board.
"""

import contextlib
import itertools
import statistics
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.figures import Figure, percentile
from benchmarks.harness.programs import Program
from benchmarks.harness.rematching import ShotTimer
from benchmarks.harness.seats import launcher_in
from fpschess.match import events as e
from fpschess.match.party.state import MAX_BOARDS
from fpschess.players.unattended import Unattended
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.runtime import clock
from signaling.addresses import Address
from simulator.duels import LEVEL
from simulator.party.audit import audit

CORE_PERCENT, SLOWDOWN = 50, 1.5
LONE_S, PARTY_S = 40, 90

_HEADLESS = "--headless", "--bind", "127.0.0.1"
_LONG_FIGHTS = "--duels-only", 50, "--handicap", "500:500"
_SAMPLE_S = 0.5
_LEAST_SHOTS = 20

Span = tuple[float, float]


class Run(NamedTuple):
    core_percent: float
    shots_ms: list[float]


def measure(call: Namespace) -> Iterator[Figure]:
    for rate in (20, 60):
        before, party, after = (_run(boards, rate) for boards in (1, MAX_BOARDS, 1))
        yield from _figures(rate, party, before, after)
    seeds = range(max(1, call.matches // 4))
    with ProcessPoolExecutor(call.jobs) as pool:
        audits = list(pool.map(audit, seeds))
    yield Figure("Games in the simulated parties", sum(each.games for each in audits), "")
    yield Figure(
        "Crashes, departures, rests, removals and rulings in them", sum(each.mishaps for each in audits), ""
    )
    faults = [each.faults for each in audits if each.faults]
    first = f" (the first: {faults[0][0][:200]})" if faults else ""
    yield Figure(
        f"Simulated parties that hung or miscounted, of {len(seeds)}{first}", len(faults), "", at_most=0
    )


def _figures(rate: int, party: Run, before: Run, after: Run) -> Iterator[Figure]:
    alone, core = before.shots_ms + after.shots_ms, (before.core_percent + after.core_percent) / 2
    yield Figure(
        f"Host's network thread, four duels, {rate} Hz", party.core_percent, "%", None, CORE_PERCENT, core
    )
    mean = statistics.mean(party.shots_ms)
    yield Figure(
        f"Shot confirmed, mean of {len(party.shots_ms)}, {rate} Hz",
        mean,
        "ms",
        baseline=statistics.mean(alone),
    )
    yield Figure("Mean: four duels over one", mean / statistics.mean(alone), "times", at_most=SLOWDOWN)
    ratio = percentile(party.shots_ms, 95) / percentile(alone, 95)
    yield Figure("p95: four duels over one", ratio, "times", at_most=SLOWDOWN)
    yield Figure(
        "Noise, mean: one over one",
        statistics.mean(after.shots_ms) / statistics.mean(before.shots_ms),
        "times",
    )


def _run(boards: int, rate: int) -> Run:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        rules = "--party", "winner-stays", "--sit-out", "--boards", boards, "--players", 2 * boards
        host = stack.enter_context(
            Program(["host", *_HEADLESS, "--port", 0, "--rate", rate, *rules, *_LONG_FIGHTS], folder / "host")
        )
        address = Address("127.0.0.1", host.wait_for("listening")["port"])
        (launcher, ears), shots = stack.enter_context(launcher_in(folder / "timed")), ShotTimer()
        launcher.players += [Unattended(claims=False), shots]
        launcher.listeners.append(shots.hear)
        launcher.name = "Timed"
        launcher.join(JoinPlan(address, patience_s=1))
        ears.wait_for(e.Connected)
        others = []
        for number in range(2 * boards - 1):
            arguments = "join", address, *_HEADLESS, "--bot", LEVEL, "--seed", number
            others.append(stack.enter_context(Program(arguments, folder / str(number))))
            others[-1].wait_for("connected")
        for each in others[1:]:  # the first is the timed player's opponent
            each.yield_processor()
        ears.wait_for(e.Shot)
        used = _processor_times(host, PARTY_S if boards > 1 else LONE_S)
        return _while_all_fight([_fights(each) for each in others], used, shots)


def _processor_times(host: Program, seconds: float) -> list[tuple[float, float]]:
    """Of its busiest thread, each with its time."""
    process, samples = psutil.Process(host.process.pid), []
    for _ in range(round(seconds / _SAMPLE_S)):
        samples.append((time.time(), max(each.user_time + each.system_time for each in process.threads())))
        time.sleep(_SAMPLE_S)
    return samples


def _fights(player: Program) -> list[Span]:
    """From the first shot of each to its end."""
    events = [each for each in list(player.events) if each["event"] in ("shot", "duel_ended")]
    runs = [next(run)["t"] for _, run in itertools.groupby(events, lambda each: each["event"])]
    return list(zip(runs[::2], [*runs[1::2], time.time()], strict=False))


def _while_all_fight(fights: Sequence[list[Span]], used: list[tuple[float, float]], shots: ShotTimer) -> Run:
    def is_full(start: float, end: float) -> bool:
        return all(any(first <= start and end <= last for first, last in each) for each in fights)

    steps = [
        (end - start, after - before)
        for (start, before), (end, after) in itertools.pairwise(used)
        if is_full(start, end)
    ]
    offset_s = time.time() - clock.now()
    shots_ms = [delay for at, delay in shots.timed() if is_full(at + offset_s, at + offset_s)]
    if len(shots_ms) < _LEAST_SHOTS:
        raise SystemExit("The boards hardly ever fought at once, so this measures nothing.")
    return Run(100 * sum(each for _, each in steps) / sum(each for each, _ in steps), shots_ms)
