"""Standard output and error, either of which may be closed, full, or seen by nobody."""

import contextlib
import errno
import io
import os
import sys

from fpschess.failure import FailureError

NO_CONSOLE = "Started this way, FPS Chess has no console to print on. Run `fpschess` in a terminal instead."


class ReaderGoneError(Exception):
    """Whoever read our output has seen enough, as `head` does."""


def prepare() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a file or a pipe its local code page, which lacks most names' letters.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")


def is_missing() -> bool:
    """As for Windows's windowed program. Elsewhere the desktop entry or the app's Info.plist says so."""
    return (sys.platform == "win32" and sys.stderr is None) or bool(os.environ.get("FPSCHESS_NO_CONSOLE"))


def say(output: str | bytes) -> None:
    """A line of text, or bytes as they are. Raises FailureError or ReaderGoneError if it does not arrive."""
    if is_missing():
        raise FailureError(NO_CONSOLE)
    if sys.stdout is None:
        raise FailureError("Standard output is closed.")
    try:
        if isinstance(output, bytes):
            sys.stdout.buffer.write(output)
        else:
            sys.stdout.write(f"{output}\n")
        sys.stdout.flush()
    except OSError as error:
        _discard(sys.stdout.fileno())
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            raise ReaderGoneError from error
        raise FailureError(f"Standard output cannot be written: {error.strerror}.") from error


def warn(text: str, end: str = "\n") -> None:
    """A line on standard error, if that takes it: there is nowhere else to complain."""
    if sys.stderr is None:
        return
    try:
        with contextlib.suppress(RuntimeError):  # a signal's handler has interrupted another write
            sys.stderr.write(text + end)
            sys.stderr.flush()
    except OSError:
        _discard(sys.stderr.fileno())


def report(failure: str) -> None:
    """For the program's last words, which someone who has no console must see too."""
    warn(failure)
    if is_missing():
        import pygame

        with contextlib.suppress(pygame.error):  # there is no display either
            pygame.display.message_box("FPS Chess", failure, message_type="error")


def _discard(descriptor: int) -> None:
    """Python would try what is left in the buffer again as it exits, and print that it failed."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
