"""The process in which bots search for moves."""

import contextlib
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor


def running_thinker(known: Executor | None, waits: bool) -> Executor:
    """That one, unless it has died.

    `waits` is for a program that will read standard input: on Windows, a process cannot start during a read.
    """
    with contextlib.suppress(BrokenExecutor):
        if known:
            known.submit(int)
            return known
    # Forking a program that has threads and a window is unsafe, and Windows cannot fork at all.
    thinker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_follow_parent)
    started = thinker.submit(int)
    if waits:
        started.result()
    return thinker


def _follow_parent() -> None:
    """Leaves Ctrl+C to the game, and ends with it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait_for_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait_for_parent, daemon=True).start()
