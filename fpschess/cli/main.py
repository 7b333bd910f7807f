"""The program's entry: reads the call, runs its command, and turns every failure into plain words."""

import contextlib
import importlib
import io
import logging
import logging.handlers
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence

from fpschess.cli.parser import build_parser
from fpschess.failure import FailureError, UsageError, unexpected
from fpschess.store.database import StoreError
from fpschess.store.folders import Folders

log = logging.getLogger(__name__)

_LOG_BYTES = 1_000_000
_MODULES = {
    "history": "archive",
    "export": "archive",
    "replay": "archive",
    "discover": "network",
    "doctor": "network",
}


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_process()
    call = build_parser().parse_args(arguments)
    folders = Folders.find(call.data_dir)
    _start_log(folders)
    try:
        return _run(call, folders)
    except UsageError as error:
        return _fail(str(error), status=2)
    except (FailureError, StoreError) as error:
        log.info("Failed", exc_info=True)
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail("Stopped.")
    except BrokenPipeError:  # whoever read our output has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        log.exception("Crashed")
        return _fail(unexpected(error, folders.log))


def _run(call: Namespace, folders: Folders) -> int:
    """Imports only the command's own module, so that --help and `history` wait for no network library."""
    name = call.command or "menu"
    status: int = getattr(importlib.import_module(f"fpschess.cli.{_MODULES.get(name, 'playing')}"), name)(
        call, folders
    )
    return status


def _fail(message: str, status: int = 1) -> int:
    print(message, file=sys.stderr)
    return status


def _prepare_process() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would go to standard output
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # numpy's idle threads spin, for no sum that needs them
    sys.setswitchinterval(0.001)  # so that a busy frame delays the network thread by 1 ms, not 5
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console's code page may lack a name's letters
            stream.reconfigure(errors="replace")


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
