"""The real window in a real game against a headless bot, with the keys held and the mouse moving.

With the argument `duel` it leaves the board out.
"""

import contextlib
import json
import math
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pygame

from benchmarks.harness.programs import Program
from benchmarks.harness.resident import resident_mb
from benchmarks.harness.seats import launcher_in
from fpschess.match.events import Listening
from fpschess.match.messages import Brace, Move
from fpschess.match.options import Options
from fpschess.players.unattended import Unattended
from fpschess.store.keys import CODES
from fpschess.ui.app import App
from fpschess.ui.screens.connect.table import TableScreen, open_host
from fpschess.ui.window import Placing
from fpschess.wiring.host.hosting import HostPlan

OPTIONS = Options(fen="rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2", handicap=(500, 500))


class Stopwatch:
    def __init__(self, app: App) -> None:
        self._app = app
        self._flipping_s = 0.0
        flip = app.window.flip

        def timed_flip() -> None:
            start = time.thread_time()
            flip()
            self._flipping_s = time.thread_time() - start

        app.window.flip = timed_flip  # type: ignore[method-assign]

    def run(self, seconds: float, each_frame: Callable[[], object] = lambda: None) -> dict[str, object]:
        start, used = time.perf_counter(), time.process_time()
        frames_ms, cpu_ms = [], []
        while (began := time.perf_counter()) < start + seconds:
            each_frame()
            self._flipping_s, thread_s = 0.0, time.thread_time()
            self._app.step()
            cpu_ms.append((time.thread_time() - thread_s - self._flipping_s) * 1000)
            frames_ms.append((time.perf_counter() - max(began, self._app.now)) * 1000)
            self._app.pace()
        load = 100 * (time.process_time() - used) / seconds
        return {"fps": len(frames_ms) / seconds, "frames_ms": frames_ms, "cpu_ms": cpu_ms, "load": load}


def _key(kind: int, *names: str) -> None:
    for name in names:
        pygame.event.post(pygame.event.Event(kind, key=0, mod=0, scancode=CODES[name]))


def _sweep() -> None:
    pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, pos=(0, 0), rel=(4 * math.sin(time.time()), 0)))


def _measure_board(app: App, watch: Stopwatch) -> dict[str, object]:
    figures = dict[str, object]()
    figures["still"] = watch.run(5)
    app.launcher.settings.change("picture", flat_board=True)
    watch.run(1)
    figures["flat"] = watch.run(5)
    app.launcher.settings.change("picture", flat_board=False)
    watch.run(3)
    app.window.is_hidden = True
    figures["hidden"] = watch.run(3)
    app.window.is_hidden = False
    _key(pygame.KEYDOWN, "Left Ctrl", "Left")
    watch.run(0.5)
    figures["board"] = watch.run(5)
    _key(pygame.KEYUP, "Left Ctrl", "Left")
    watch.run(2)
    return figures


def _measure(app: App, screen: TableScreen) -> dict[str, object]:
    watch, app.window.is_focused = Stopwatch(app), True
    watch.run(3)
    figures = {} if "duel" in sys.argv else _measure_board(app, watch)
    screen.table.submit(Move(1, "e4d5"))
    screen.table.submit(Brace())
    figures["duel start"] = watch.run(3.5)
    _key(pygame.KEYDOWN, "A", "E")
    figures["duel"] = watch.run(10, _sweep)
    return figures | {"mb": resident_mb()}


def main() -> None:
    folder = Path(os.environ["FPSCHESS_DATA_DIR"])
    with (
        launcher_in(folder) as (launcher, ears),
        contextlib.closing(App(launcher, Placing(), lambda app: None)) as app,
    ):
        launcher.players.append(Unattended(claims=False))
        open_host(app, HostPlan(OPTIONS, port=0))
        screen = app.screen
        assert isinstance(screen, TableScreen)
        app.pads.open()
        app.speaker.open()
        address = f"127.0.0.1:{ears.wait_for(Listening)[1].port}"
        with Program(["join", address, "--headless", "--bot", 1, "--seed", 1], folder / "guest") as guest:
            guest.wait_for("started")
            print(json.dumps(_measure(app, screen)))


if __name__ == "__main__":
    main()
