"""For a process that works beside the game, such as a review's or a film's."""

import contextlib
import os
import signal
import sys

import psutil

_NICENESS = 5


def stand_back() -> None:
    """Ctrl+C is the game's, and so is the processor whenever the game wants it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(OSError, psutil.Error):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            os.nice(_NICENESS)
