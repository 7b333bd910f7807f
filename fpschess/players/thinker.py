"""The process in which bots search for moves."""

import contextlib
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import resource_tracker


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
    # On the main thread, a KeyboardInterrupt could leave it half started, to end in a traceback.
    with ThreadPoolExecutor(1) as starter:
        started = starter.submit(_start, thinker).result()
    if waits:
        started.result()
    return thinker


def _start(thinker: Executor) -> Future[int]:
    with interrupts_held():
        return thinker.submit(int)


@contextlib.contextmanager
def interrupts_held() -> Iterator[None]:
    """A process started meanwhile inherits that, and so takes no Ctrl+C while it loads."""

    def hold(is_held: bool) -> None:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, is_held)
        else:
            signal.pthread_sigmask(signal.SIG_BLOCK if is_held else signal.SIG_UNBLOCK, [signal.SIGINT])

    if sys.platform != "win32":
        resource_tracker.ensure_running()  # started later, it would let the held interrupts through
    hold(True)
    try:
        yield
    finally:
        hold(False)


def _follow_parent() -> None:
    """Leaves Ctrl+C to the game, and ends with it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait_for_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait_for_parent, daemon=True).start()
