"""The review's own process. It ends, with its engine, once the program that started it lets go."""

import contextlib
import logging
import os
import signal
import sys
import threading
import traceback
from multiprocessing.connection import Connection
from typing import NoReturn

import psutil

from fpschess.failure import FailureError
from fpschess.priority import stand_back
from fpschess.review.engines import Engine
from fpschess.review.game import review_game
from fpschess.store.replays import Replay

_REAPING_S = 1.0


def work(replay: Replay, engine: Engine | None, reports: Connection, lifeline: Connection) -> NoReturn:
    """It reports shares of progress, and then a Review or an exception."""
    _step_aside()
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    try:
        reports.send(review_game(replay, engine, reports.send))
    except FailureError as error:
        reports.send(FailureError(str(error)))
    except Exception:
        reports.send(RuntimeError(traceback.format_exc()))
    finally:
        _end()


def _step_aside() -> None:
    """A game may be running meanwhile. The engine inherits the priority and the process group."""
    stand_back()
    logging.disable()  # python-chess would print each odd line of an engine's
    if sys.platform != "win32":
        os.setpgid(0, 0)


def _end_with(lifeline: Connection) -> NoReturn:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    _end()


def _end() -> NoReturn:
    """An engine has nothing to save, and one that hangs would not hear `quit`."""
    try:
        children = psutil.Process().children(recursive=True)
        for child in children:
            with contextlib.suppress(psutil.Error):
                child.kill()
        psutil.wait_procs(children, _REAPING_S)
    finally:
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)  # what a dead engine had started is no child of ours
        os._exit(0)
