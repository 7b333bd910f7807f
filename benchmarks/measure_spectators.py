"""The guest's latency with eight spectators, over that with none. All are real programs over WebRTC."""

import contextlib
import os
import statistics
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure, percentile
from benchmarks.measure_duel import real_duel
from benchmarks.measure_move import long_game, timed_moves
from benchmarks.programs import Audience, Program
from fpschess.match.room.spectators import MAX_SPECTATORS

ROUNDS = 3
LIMIT = 1.25


@contextlib.contextmanager
def crowd(port: int) -> Iterator[None]:
    """Real spectators have machines of their own, so here they get only the time that the players leave."""
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        arguments = ["join", f"127.0.0.1:{port}", "--watch", "--headless"]
        programs = []
        for _ in range(MAX_SPECTATORS):  # in turn: one address may have only four joins pending
            programs.append(program := stack.enter_context(Program(arguments, Path(folder))))
            program.wait_for("connected")
            if sys.platform == "linux":
                for thread in Path(f"/proc/{program.process.pid}/task").iterdir():
                    os.sched_setscheduler(int(thread.name), os.SCHED_IDLE, os.sched_param(0))
        yield
        if not all(program.named("move") or program.named("shot") for program in programs):
            raise SystemExit("A spectator saw nothing, so this measures nothing.")


def measure(call: Namespace) -> Iterator[Figure]:
    moves: list[list[float]] = [[], []]
    hits: list[list[float]] = [[], []]
    audiences: list[Audience] = [contextlib.nullcontext, crowd]
    for seed in range(ROUNDS):
        for index, audience in enumerate(audiences):
            moves[index] += timed_moves(long_game(seed), audience)
            for each in (2 * seed, 2 * seed + 1):
                hits[index] += real_duel(20, each, audience)[1]["delays_ms"]
    for name, (alone, watched) in (("Move confirmed", moves), ("Shot confirmed", hits)):
        name = f"{name} with {MAX_SPECTATORS} watching"
        for kind, summary in (("mean", statistics.mean), ("p95", lambda values: percentile(values, 95))):
            bare = summary(alone)
            yield Figure(
                f"{name}, {kind} of {len(watched)}", summary(watched), "ms", None, LIMIT * bare, bare
            )
