"""One real program in one duel over WebRTC. It prints what it drew, and when its shots were confirmed.

    python -m benchmarks.probes.duel host RATE SEED | join PORT SEED

Both probes run on one machine, so their own clock is the referee's, and ages need no estimate of it.
"""

import json
import os
import random
import sys
import time
from pathlib import Path

from msgspec.structs import replace

from battle.duel import TICKS_PER_S
from benchmarks.harness.seats import launcher_in
from benchmarks.harness.witness import Witness
from fpschess.match import events as e
from fpschess.players.unattended import Unattended
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.runtime import clock
from fpschess.wiring.table import Table
from signaling.addresses import Address
from simulator.duels import CAPTURE, PAWNS

_LIMIT_S = 60


def main(role: str, number: int, seed: int) -> None:
    witness, own_shot = Witness(seed), e.Shot("white" if role == "host" else "black")
    confirmed: list[float] = []
    with launcher_in(Path(os.environ["FPSCHESS_DATA_DIR"])) as (launcher, ears):
        launcher.seed = seed
        launcher.players += [Unattended(claims=False), witness]
        launcher.listeners.append(lambda event: confirmed.append(clock.now()) if event == own_shot else None)
        if role == "host":
            table = launcher.host(HostPlan(replace(PAWNS, rate=number, handicap=(400, 400)), port=0))
            print(json.dumps({"event": "listening", "port": ears.wait_for(e.Listening)[1].port}), flush=True)
            ears.wait_for(e.Started)
            table.submit(CAPTURE)
        else:
            table = launcher.join(JoinPlan(Address("127.0.0.1", number), patience_s=1))
        ears.wait_for(e.DuelStarted)
        ages_ms = _watch(table, random.Random(seed))
        delays_ms = [(at - shot.time) * 1000 for shot, at in zip(witness.shots, confirmed, strict=False)]
        print(json.dumps({"event": "measured", "ages_ms": ages_ms, "delays_ms": delays_ms}), flush=True)


def _watch(table: Table, chance: random.Random) -> list[float]:
    """Asks for frames at random moments, as a window would."""
    ages_ms, end = [], clock.now() + _LIMIT_S
    while (view := table.view) and view.duel and (now := clock.now()) < end:
        glimpse = view.duel.at(view.referee_time(now))
        if glimpse.countdown_s < 0:
            ages_ms.append((view.duel.schedule.tick_at(now) - glimpse.sight.other_tick) / TICKS_PER_S * 1000)
        time.sleep(chance.uniform(0.002, 0.03))
    return ages_ms


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
