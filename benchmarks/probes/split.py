"""The duel of `frame` on a split screen, with two virtual pads that walk, turn and fire."""

import contextlib
import json
import math
import os
import sys
import time
from pathlib import Path

from msgspec.structs import replace

from benchmarks.harness.seats import launcher_in
from benchmarks.harness.virtual_pad import VirtualPad
from benchmarks.probes.frame import OPTIONS, Stopwatch
from fpschess.match.messages import Brace, Move
from fpschess.match.state import Company
from fpschess.ui.app import App
from fpschess.ui.screens.connect.table import TableScreen, open_local
from fpschess.ui.window import Placing
from fpschess.wiring.local import LocalPlan
from fpschess.wiring.table import Table


def _measure(app: App, table: Table, pads: list[VirtualPad]) -> dict[str, object]:
    def sweep() -> None:
        for pad in pads:
            pad.tilt(1, 0.7 * math.sin(time.time()), 0)

    watch, app.window.is_focused = Stopwatch(app), True
    watch.run(3)
    app.claims.held = dict(zip(table.views, app.pads, strict=True))
    table.submit(Move(1, "e4d5"))
    for member in table.views:
        table.submit(Brace(), member)
    start = watch.run(3.5)
    for pad in pads:
        pad.tilt(0, -1, 0)
        pad.hold("RT")
    duel = watch.run(10, sweep)
    views = table.views.values()
    assert all(each.timed_duel and each.timed_duel.own[-1].shots for each in views), "both must have fought"
    return {"duel start": start, "duel": duel}


def main() -> None:
    with (
        launcher_in(Path(os.environ["FPSCHESS_DATA_DIR"])) as (launcher, _),
        contextlib.closing(App(launcher, Placing(), lambda app: None)) as app,
    ):
        launcher.settings.change("picture", stacked=sys.argv[1] == "stacked")
        open_local(app, LocalPlan(replace(OPTIONS, rate=60), Company("couch")))
        screen = app.screen
        assert isinstance(screen, TableScreen)
        app.speaker.open()
        app.pads.open()
        app.claims.settle(app.pads)
        print(json.dumps(_measure(app, screen.table, [VirtualPad(), VirtualPad()])))


if __name__ == "__main__":
    main()
