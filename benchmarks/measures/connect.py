"""From pressing Join to `connected`, with the host in a process of its own."""

import asyncio
import statistics
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.harness.programs import Program
from benchmarks.harness.seats import launcher_in
from benchmarks.probes.bare_link import measure_bare
from fpschess.match.events import Connected
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.launcher import preload_network
from signaling.addresses import Address
from signaling.codes import Code
from signaling.discovery import Finder

JOINS, SEARCHES = 30, 10


def measure(call: Namespace) -> Iterator[Figure]:
    preload_network()  # as the menu does
    bare_ms = statistics.median(measure_bare(connects=JOINS).connects_ms)
    times_ms = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Program(["host", "--headless", "--bind", "127.0.0.1", "--port", 0], Path(folder, "host")) as host,
        launcher_in(Path(folder, "guest")) as (launcher, ears),
    ):
        address = Address("127.0.0.1", host.wait_for("listening")["port"])
        for _ in range(JOINS):
            pressed = time.time()
            table = launcher.join(JoinPlan(address, patience_s=1))
            times_ms.append((ears.wait_for(Connected)[0] - pressed) * 1000)
            table.close()
            time.sleep(0.05)
        code = Code(host.events[0]["code"])
        searches_ms = [_time_to_find(code) for _ in range(SEARCHES)]
    yield Figure(
        "Join pressed to connected, median",
        statistics.median(times_ms),
        "ms",
        None,
        min(250, 4 * bare_ms),
        bare_ms,
    )
    yield Figure(f"Join pressed to connected, slowest of {JOINS}", max(times_ms), "ms", at_most=250)
    yield Figure(f"Search begun to game listed, slowest of {SEARCHES}", max(searches_ms), "ms", at_most=1000)


def _time_to_find(code: Code) -> float:
    async def find() -> float:
        start, listed = time.perf_counter(), asyncio.Event()
        finder = asyncio.create_task(
            Finder(
                "127.0.0.1",
                lambda games: listed.set() if any(each.info.code == code for each in games) else None,
            ).run()
        )
        await asyncio.wait_for(listed.wait(), 30)
        found_ms = (time.perf_counter() - start) * 1000
        finder.cancel()
        await asyncio.wait([finder])
        return found_ms

    time.sleep(1.1)  # a host answers the same question at most once a second
    return asyncio.run(find())
