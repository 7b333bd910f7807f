"""Has a game reviewed in another process, since a busy thread would starve the window and the network."""

import atexit
import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor

from fpschess.failure import FailureError
from fpschess.players.thinker import interrupts_held
from fpschess.review.engines import Engine
from fpschess.review.findings import Review
from fpschess.store.replays import Replay

_WAIT_S = 0.05
_STALL_S = 120.0
_ENDING_S = 5.0


class ReviewProcess:
    def __init__(self, replay: Replay, engine: Engine | None) -> None:
        from fpschess.review.worker import work  # the window's start should not wait for chess.engine

        self.progress = 0.0
        context = multiprocessing.get_context("spawn")
        self._reports, reports = context.Pipe(duplex=False)
        lifeline, self._lifeline = context.Pipe(duplex=False)
        self._process = context.Process(target=work, args=(replay, engine, reports, lifeline), daemon=True)
        # On the main thread, a KeyboardInterrupt could leave it half started.
        with reports, lifeline, ThreadPoolExecutor(1) as starter:
            starter.submit(self._start).result()
        self._heard_at = time.monotonic()

    def wait(self) -> Review | None:
        """For a moment only. None while the work goes on. Raises FailureError."""
        try:
            report = self._reports.recv() if self._reports.poll(_WAIT_S) else None
        except (EOFError, OSError):
            raise FailureError("The review's process ended before it was done.") from None
        if isinstance(report, Exception):
            raise report
        if isinstance(report, float):
            self.progress, self._heard_at = report, time.monotonic()
        elif report is None and time.monotonic() - self._heard_at > _STALL_S:
            raise FailureError(f"The review was given up: one move took over {_STALL_S:g} s.")
        return report if isinstance(report, Review) else None

    def close(self) -> None:
        atexit.unregister(self.close)
        self._lifeline.close()
        self._process.join(_ENDING_S)
        self._process.kill()

    def _start(self) -> None:
        with interrupts_held():
            self._process.start()
        atexit.register(self.close)  # multiprocessing would end it with no time to end its engine
