"""What Ctrl+C and a request to terminate do.

A KeyboardInterrupt in the middle of an import may be swallowed, or come out as another error. So it is
raised only while there is something to put away.
"""

import contextlib
import os
import signal
import sys
from collections.abc import Callable, Iterator

from fpschess.cli import console

STOPPED = "Stopped."


def stop_at_once() -> None:
    def stop() -> None:
        sys.stderr = sys.__stderr__  # it is redirected while the arguments are read
        console.warn(STOPPED)
        os._exit(1)

    _on_interrupt(stop)


@contextlib.contextmanager
def stopping_in_order() -> Iterator[None]:
    """Within it, they end in a KeyboardInterrupt, whatever a library has made of that on the way."""
    is_interrupted = False

    def interrupt() -> None:
        nonlocal is_interrupted
        is_interrupted = True
        sys.unraisablehook = lambda _: None  # what it leaves half made may fail in its `__del__`
        raise KeyboardInterrupt

    _on_interrupt(interrupt)
    try:
        yield
    except Exception as error:
        if is_interrupted:
            raise KeyboardInterrupt from error
        raise
    finally:
        stop_at_once()


def _on_interrupt(act: Callable[[], None]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is for a shell's background job
            signal.signal(number, lambda *_: act())
