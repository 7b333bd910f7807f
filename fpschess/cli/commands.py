"""Reads the call, runs its command, and turns every failure into plain words and an exit status."""

import contextlib
import importlib
import io
import logging
import logging.handlers
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from fpschess.cli import console
from fpschess.cli.interrupts import STOPPED
from fpschess.cli.parser import build_parser
from fpschess.failure import FailureError, UsageError, unexpected
from fpschess.store.database import StoreError
from fpschess.store.folders import Folders

log = logging.getLogger(__name__)

_LOG_BYTES = 1_000_000
_MODULES = {
    "history": "stored.archive",
    "export": "stored.archive",
    "replay": "stored.archive",
    "clip": "stored.clips",
    "review": "stored.review",
    "discover": "network",
    "doctor": "network",
}


def carry_out(arguments: Sequence[str] | None) -> int:
    try:
        call = _read(arguments)
        return _run(call) if call else 0
    except (FailureError, StoreError) as error:
        console.report(str(error))
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        console.warn(STOPPED)
        return 1
    except console.ReaderGoneError:
        return 0


def _read(arguments: Sequence[str] | None) -> Namespace | None:
    """None once --help or --version has been answered. argparse would not notice that nobody sees it."""
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            return build_parser().parse_args(_with_command(sys.argv[1:] if arguments is None else arguments))
    except SystemExit as ending:
        if ending.code:
            raise UsageError(printed.getvalue().rstrip()) from None
    console.say(printed.getvalue().rstrip())
    return None


def _with_command(arguments: Sequence[str]) -> Sequence[str]:
    """A file that is dragged onto the program comes as its first argument. No command has a suffix."""
    with contextlib.suppress(OSError):
        if arguments and (first := Path(arguments[0])).suffix and first.is_file():
            return ["replay", *arguments]
    return arguments


def _run(call: Namespace) -> int:
    """Imports only the command's own module, so that --help and `history` wait for no network library."""
    folders, name = Folders.find(call.data_dir), call.command or "menu"
    _start_log(folders)
    try:
        module = importlib.import_module(f"fpschess.cli.{_MODULES.get(name, 'playing')}")
        return int(getattr(module, name)(call, folders))
    except (FailureError, StoreError, console.ReaderGoneError):
        log.info("Failed", exc_info=True)
        raise
    except Exception as error:
        log.exception("Crashed")
        raise FailureError(unexpected(error, folders.log)) from error


def _start_log(folders: Folders) -> None:
    handler: logging.Handler = logging.NullHandler()
    with contextlib.suppress(OSError):
        folders.data.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(
            folders.log, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8"
        )
    logging.raiseExceptions = False  # a full disk must not print tracebacks
    logging.basicConfig(
        level=logging.WARNING, handlers=[handler], format="%(asctime)s %(process)d %(name)s: %(message)s"
    )
    logging.getLogger("fpschess").setLevel(logging.INFO)
    logging.captureWarnings(True)
