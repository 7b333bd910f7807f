"""A real program in the spectators' benchmark, which obeys one word a line on its standard input.

python -m benchmarks.probes.room host moves|shots   "fair" or "unfair": whom it serves first
python -m benchmarks.probes.room watch PORT         "join" or "leave"
"""

import contextlib
import json
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from benchmarks.harness.rematching import OPTIONS, Rematcher
from benchmarks.harness.seats import Ears, launcher_in
from fpschess.match import events as e
from fpschess.match.referee.outbox import Outbox
from fpschess.players.duel_bot import DuelBot
from fpschess.players.unattended import Unattended
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.launcher import Launcher
from fpschess.wiring.runners.referee import RefereeRunner
from fpschess.wiring.runners.slow_lane import SlowLane
from netcode.link import Frame, Link
from signaling.addresses import Address
from simulator.duels import LEVEL

_SLOWNESS_S = 0.0005  # for each frame to a spectator, in the control


def _report(event: str, **fields: int) -> None:
    print(json.dumps({"event": event, **fields}), flush=True)


@contextlib.contextmanager
def _spectators_first() -> Iterator[None]:
    """The control. They came last, so theirs are the highest links."""
    carry_out = RefereeRunner.carry_out

    def newest_first(runner: RefereeRunner, outbox: Outbox) -> None:
        outbox.frames.sort(key=lambda each: -each[0])
        carry_out(runner, outbox)

    def at_once(lane: SlowLane, link: Link, frame: Frame) -> None:
        lane.flush(link)
        link.send(frame)
        time.sleep(_SLOWNESS_S)

    with (
        mock.patch.object(RefereeRunner, "carry_out", newest_first),
        mock.patch.object(SlowLane, "send", at_once),
    ):
        yield


def _host(launcher: Launcher, ears: Ears, measured: str) -> None:
    launcher.players += [Unattended(claims=False), Rematcher(), DuelBot(LEVEL, 0)]
    launcher.host(HostPlan(OPTIONS[measured], port=0, admits_spectators=True))
    _report("listening", port=ears.wait_for(e.Listening)[1].port)
    with contextlib.ExitStack() as control:
        for line in sys.stdin:
            control.close()
            if line.strip() == "unfair":
                control.enter_context(_spectators_first())
            _report("done")


def _watch(launcher: Launcher, ears: Ears, port: int) -> None:
    seen: list[e.Event] = []
    launcher.listeners.append(
        lambda event: seen.append(event) if isinstance(event, e.Move | e.Shot) else None
    )
    for line in sys.stdin:
        if line.strip() == "join":
            seen.clear()
            launcher.join(JoinPlan(Address("127.0.0.1", port), patience_s=1, watches=True))
            ears.wait_for(e.Connected)
        else:
            launcher.close()
        _report("done", seen=len(seen))


if __name__ == "__main__":
    with launcher_in(Path(os.environ["FPSCHESS_DATA_DIR"])) as opened:
        if sys.argv[1] == "host":
            _host(*opened, sys.argv[2])
        else:
            _watch(*opened, int(sys.argv[2]))
